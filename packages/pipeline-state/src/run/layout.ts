import { randomBytes } from 'node:crypto';
import { join, resolve } from 'node:path';
import { AssayError } from '@assay/contracts';

export const STATE_FILE = 'pipeline-state.json';

export interface RunPaths {
  root: string;
  runId: string;
  folder: string;
  statePath: string;
  /** Held for as long as a process works on the run. */
  lockPath: string;
}

export function runsFolder(root: string): string {
  return resolve(root, 'runs');
}

/** One folder name on any platform. `edit-*` folders are something else to the other dialect. */
export function isRunId(name: string): boolean {
  return /^(?!edit-)\w[\w.-]{0,127}$/.test(name);
}

export function runPaths(root: string, runId: string): RunPaths {
  if (!isRunId(runId)) {
    throw new AssayError('usage', `"${runId}" cannot be a run id.`, {
      hint: 'Use up to 128 letters, digits, ".", "_" and "-", not starting with ".", "-" or "edit-".',
    });
  }
  const folder = join(runsFolder(root), runId);
  const [statePath, lockPath] = [join(folder, STATE_FILE), join(folder, 'run.lock')];
  return { root: resolve(root), runId, folder, statePath, lockPath };
}

/** Like `20260301T091500Z-3fa9c1`. */
export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  return `${time}-${randomBytes(3).toString('hex')}`;
}
