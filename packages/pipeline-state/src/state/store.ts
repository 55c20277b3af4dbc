import { readdir, readFile, realpath, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { AssayError } from '@assay/contracts';
import { describeCause, errorCode, writeFileAtomic } from '@assay/support/files';
import { decodeText } from '@assay/support/text';
import * as z from 'zod';
import { withLock } from '../lock/lock.js';
import { STATE_VERSION, storedStateSchema, type StoredState } from './format.js';

const WRITE_PATIENCE_MS = 30_000;
const LEFTOVER = /^\.(.+)\.[\da-f]{12}\.tmp$/;

/** There is no such run, or no state file. */
export class RunNotFoundError extends AssayError {
  override readonly name = 'RunNotFoundError';

  constructor(message: string, hint?: string) {
    super('input', message, { hint });
  }
}

/** Needs no lock, since the file is only ever replaced whole. Gives nothing if it is absent. */
export async function readState(path: string): Promise<StoredState | undefined> {
  let bytes: Buffer;
  try {
    bytes = await readFile(path);
  } catch (cause) {
    if (errorCode(cause) === 'ENOENT' || errorCode(cause) === 'ENOTDIR') return undefined;
    throw new AssayError('environment', `Cannot read ${path}: ${describeCause(cause)}.`, { cause });
  }

  let content: unknown;
  try {
    content = JSON.parse(decodeText(bytes).text);
  } catch (cause) {
    throw corrupt(path, describeCause(cause));
  }
  const version = (content as Partial<StoredState> | null)?.state_version;
  if (typeof version === 'number' && version > STATE_VERSION) {
    throw new AssayError('input', `${path} has state version ${version}, from a later release.`, {
      hint: 'Upgrade Assay to use this run.',
    });
  }
  const [fault] = storedStateSchema.safeParse(content).error?.issues ?? [];
  if (fault) throw corrupt(path, `${z.core.toDotPath(fault.path) || 'the root'}: ${fault.message}`);
  // Not the schema's copy, which would put the fields in another order.
  return content as StoredState;
}

export async function requireState(path: string): Promise<StoredState> {
  const state = await readState(path);
  if (!state) throw new RunNotFoundError(`The state file ${path} does not exist.`);
  return state;
}

/** Reads, changes and durably rewrites the state, with no other writer in between. */
export function updateState(
  path: string,
  change: (state: StoredState) => void,
): Promise<StoredState> {
  return withStateLock(path, async () => {
    const state = await requireState(path);
    change(state);
    return writeState(path, state);
  });
}

/** The caller holds the state's lock. */
export async function writeState(path: string, state: StoredState): Promise<StoredState> {
  await writeFileAtomic(path, `${JSON.stringify(state, null, 2)}\n`);
  return state;
}

export async function withStateLock<Result>(
  path: string,
  work: () => Promise<Result>,
): Promise<Result> {
  // Writers that reach the file through a link must meet at the same lock.
  const file = await realpath(path).catch(() => path);
  const options = { what: `The state file ${path}`, patienceMs: WRITE_PATIENCE_MS };
  return explainWriteFailure(path, () =>
    withLock(`${file}.lock`, options, async () => {
      await removeLeftovers(dirname(file), (name) => name === basename(file));
      return work();
    }),
  );
}

export async function explainWriteFailure<Result>(
  path: string,
  write: () => Promise<Result>,
): Promise<Result> {
  try {
    return await write();
  } catch (cause) {
    if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
    throw new AssayError('environment', `Cannot write ${path}: ${describeCause(cause)}.`, {
      cause,
    });
  }
}

/** Removes the temporary files of killed writers. The caller holds the lock on those it picks. */
export async function removeLeftovers(
  folder: string,
  isOurs: (target: string) => boolean,
): Promise<void> {
  for (const entry of await readdir(folder)) {
    const target = LEFTOVER.exec(entry)?.[1];
    if (target !== undefined && isOurs(target)) await rm(join(folder, entry), { force: true });
  }
}

function corrupt(path: string, reason: string): AssayError {
  return new AssayError('input', `The state file ${path} is corrupt: ${reason}.`, {
    hint: 'It was left as it is. Repair it, or start a new run.',
  });
}
