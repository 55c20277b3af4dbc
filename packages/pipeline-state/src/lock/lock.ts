// A lock is a folder that holds one file, named for its owner. It is built aside and renamed into
// place, which succeeds only while no owner's file is there. A dead owner is cleared by removing
// that file by its unique name, so a slow contender cannot remove a later owner by mistake.
import { mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AssayError } from '@assay/contracts';
import { errorCode } from '@assay/support/files';
import { examineOwner, newOwnerName, type Owner } from './owner.js';

export interface LockOptions {
  /** What the lock guards, for the error when it stays held. */
  what: string;
  /** How long one and the same live owner is waited for. */
  patienceMs: number;
}

/** Windows answers EPERM to a rename onto any folder, even an empty one. */
const TAKEN = new Set(['ENOTEMPTY', 'EEXIST', ...(process.platform === 'win32' ? ['EPERM'] : [])]);
const LONGEST_PAUSE_MS = 25;
/** For a rename that is refused though no owner shows. */
const OWNERLESS_PATIENCE_MS = 5000;

export async function withLock<Result>(
  path: string,
  options: LockOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  const name = await newOwnerName();
  const candidate = `${path}.${name}`;
  await mkdir(candidate);
  try {
    await writeFile(join(candidate, name), '');
    await acquire(candidate, path, options);
  } catch (error) {
    await rm(candidate, { recursive: true, force: true });
    throw error;
  }
  try {
    await removeDeadCandidates(path);
    return await work();
  } finally {
    await clear(path, name);
  }
}

/** Whether an owner that may be alive holds the lock. Changes nothing. */
export async function isHeld(path: string): Promise<boolean> {
  const owners = await Promise.all((await ownerNames(path)).map(examineOwner));
  return owners.some(({ liveness }) => liveness !== 'dead');
}

async function acquire(candidate: string, path: string, options: LockOptions): Promise<void> {
  let awaited = { name: '', since: performance.now() };
  for (;;) {
    try {
      return await rename(candidate, path);
    } catch (error) {
      if (!TAKEN.has(errorCode(error) ?? '')) throw error;
      const [name = ''] = await ownerNames(path);
      if (name !== awaited.name) awaited = { name, since: performance.now() };
      const waited = performance.now() - awaited.since;
      if (name === '') {
        if (waited > OWNERLESS_PATIENCE_MS) throw error;
        await removeIfEmpty(path);
        continue;
      }
      const owner = await examineOwner(name);
      if (owner.liveness === 'dead') await clear(path, name);
      else if (waited >= options.patienceMs) throw stillHeld(path, owner, options.what);
      else await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  }
}

async function ownerNames(path: string): Promise<string[]> {
  return readdir(path).catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT') return [];
    throw error;
  });
}

async function clear(path: string, name: string): Promise<void> {
  await rm(join(path, name), { force: true });
  await removeIfEmpty(path);
}

async function removeIfEmpty(path: string): Promise<void> {
  await rmdir(path).catch(() => undefined);
}

/** A process that is killed while it waits leaves its candidate behind. */
async function removeDeadCandidates(path: string): Promise<void> {
  const prefix = `${basename(path)}.`;
  for (const entry of await readdir(dirname(path))) {
    if (!entry.startsWith(prefix)) continue;
    const { liveness } = await examineOwner(entry.slice(prefix.length));
    if (liveness === 'dead') await rm(join(dirname(path), entry), { recursive: true, force: true });
  }
}

function stillHeld(path: string, { pid, liveness }: Owner, what: string): AssayError {
  if (liveness === 'alive') {
    return new AssayError('environment', `${what} is in use by process ${pid}.`, {
      hint: 'Wait for that process to end, or stop it.',
    });
  }
  return new AssayError('environment', `${what} is locked from another machine or container.`, {
    hint: `If nothing there uses it any more, delete ${path}.`,
  });
}
