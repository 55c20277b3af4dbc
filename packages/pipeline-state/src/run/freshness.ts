import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { errorCode } from '@assay/support/files';
import type { Step, StepContext } from '../pipeline.js';
import { isFinished, type StoredPhase } from '../state/format.js';

export type RunReason = 'unfinished' | 'input-changed' | 'output-gone';

/** Why the step has to run, or nothing if its last result still stands. */
export function reasonToRun(
  phase: StoredPhase,
  inputs: string,
  step: Step,
  folder: string,
): RunReason | undefined {
  // A phase that another tool finished has no checkpoint, and is taken at its word. A checkpoint
  // without a status means that the step saved its own outcome, and the runner never saw it end.
  const { checkpoint } = phase;
  if (!isFinished(phase) || (checkpoint && !checkpoint.status)) return 'unfinished';
  if (checkpoint && checkpoint.inputs !== inputs) return 'input-changed';
  return absentOutput(step, folder) === undefined ? undefined : 'output-gone';
}

export function absentOutput({ creates = [] }: Step, folder: string): string | undefined {
  return creates.map((file) => resolve(folder, file)).find((path) => !existsSync(path));
}

/** By content, not by time stamps, which a checkout changes and a quick edit may not. */
export async function digestInputs(step: Step, context: StepContext): Promise<string> {
  const { files = [], values } = (await step.inputs?.(context)) ?? {};
  const digests: string[] = [];
  for (const file of files) {
    digests.push(await digestFile(resolve(context.folder, file), context.signal));
  }
  return createHash('sha256')
    .update(JSON.stringify([context.params, values, digests]))
    .digest('hex');
}

/** A file that cannot be read has a digest too. It is for the step to say what is wrong. */
async function digestFile(path: string, signal: AbortSignal | undefined): Promise<string> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) return 'not a file';
    const hash = createHash('sha256');
    const buffer = Buffer.allocUnsafe(Math.min(stats.size + 1, 1024 * 1024));
    const file = await open(path);
    try {
      for (;;) {
        signal?.throwIfAborted();
        const { bytesRead } = await file.read(buffer);
        if (bytesRead === 0) return hash.digest('hex');
        hash.update(buffer.subarray(0, bytesRead));
      }
    } finally {
      await file.close();
    }
  } catch (error) {
    signal?.throwIfAborted();
    return errorCode(error) ?? 'unreadable';
  }
}
