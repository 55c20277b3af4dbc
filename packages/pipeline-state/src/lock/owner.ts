import { execFile } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { readFile, readlink } from 'node:fs/promises';
import { hostname } from 'node:os';
import { promisify } from 'node:util';
import { errorCode } from '@assay/support/files';

/**
 * An owner is named `<pid>-<birth>-<machine>-<random>`. All is in the name, because a name comes
 * into being whole and a file's content does not.
 */
const OWNER_NAME = /^([1-9]\d*)-(\w+)-(\w+)-\w+$/;
const UNKNOWN = 'unknown';

export interface Owner {
  /** Absent if the name is not one of ours. */
  pid?: number;
  /** `unreachable` is on another machine or in another container, and may well be alive. */
  liveness: 'alive' | 'dead' | 'unreachable';
}

let self: Promise<{ birth: string; machine: string }> | undefined;

function describeSelf(): NonNullable<typeof self> {
  return (self ??= (async () => {
    const namespace = await readlink('/proc/self/ns/pid').catch(() => '');
    const machineId = await readFile('/etc/machine-id', 'utf8').catch(() => '');
    const birth = (await birthOf(process.pid)) ?? UNKNOWN;
    return { birth, machine: digest(hostname() + machineId + namespace) };
  })());
}

export async function newOwnerName(): Promise<string> {
  const { birth, machine } = await describeSelf();
  return `${process.pid}-${birth}-${machine}-${randomBytes(6).toString('hex')}`;
}

/** In doubt an owner is not dead: waiting is a nuisance, but taking a held lock loses data. */
export async function examineOwner(name: string): Promise<Owner> {
  const [, id, birth, machine] = OWNER_NAME.exec(name) ?? [];
  if (id === undefined) return { liveness: 'unreachable' };
  const pid = Number(id);
  if (machine !== (await describeSelf()).machine) return { pid, liveness: 'unreachable' };
  if (!exists(pid)) return { pid, liveness: 'dead' };

  // The id may have gone to another process since, but that one was born at another time.
  const actual = await birthOf(pid);
  const isSame = actual === birth || actual === UNKNOWN || birth === UNKNOWN;
  return { pid, liveness: actual !== undefined && isSame ? 'alive' : 'dead' };
}

function exists(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** A token for when the process started. Nothing for a zombie, which has an id but has ended. */
async function birthOf(pid: number): Promise<string | undefined> {
  try {
    const { state, start } = await (PROBES[process.platform] ?? askPs)(pid);
    if (/^[ZX]/.test(state)) return undefined;
    return start ? digest(start) : UNKNOWN;
  } catch {
    return UNKNOWN;
  }
}

type Probe = (pid: number) => Promise<{ state: string; start: string }>;
const run = promisify(execFile);

const askProc: Probe = async (pid) => {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8');
  const boot = await readFile('/proc/sys/kernel/random/boot_id', 'utf8');
  // Fields 3 and 22 of proc(5). The name before them may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0] ?? '', start: `${boot}${fields[19]}` };
};

const askPs: Probe = async (pid) => {
  const env = { LC_ALL: 'C', TZ: 'UTC' };
  const { stdout } = await run('/bin/ps', ['-o', 'state=', '-o', 'lstart=', '-p', `${pid}`], {
    env,
  });
  const [state = '', ...start] = stdout.trim().split(/\s+/);
  return { state, start: start.join(' ') };
};

const askPowerShell: Probe = async (pid) => {
  const script = `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`;
  const { stdout } = await run('powershell.exe', ['-NoProfile', '-Command', script], {
    windowsHide: true,
  });
  return { state: '', start: stdout.trim() };
};

const PROBES: Partial<Record<NodeJS.Platform, Probe>> = { linux: askProc, win32: askPowerShell };

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
}
