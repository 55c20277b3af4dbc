// What the three steps share: their inputs, their files, and ending in exactly one status.
import { readFile, realpath, stat, unlink } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  AssayError,
  type PhaseAddress,
  type RunStatePort,
  type StepStatus,
} from '@assay/contracts';
import { describeCause, writeFileAtomic } from '@assay/support/files';
import { decodeText } from '@assay/support/text';

/** A step's inputs under the protocol's names, such as `input_path`. */
export type DispatchContext = Readonly<Record<string, unknown>>;

export interface StepOptions {
  state: RunStatePort;
  signal?: AbortSignal;
}

export interface StepEnd {
  status: StepStatus;
  /** What the step did, or why it stopped. */
  message: string;
  outputs: Record<string, unknown>[];
}

/** The step lacks something that its caller has to supply. */
export class MissingContext extends AssayError {
  constructor(message: string) {
    super('usage', message);
  }
}

export function requireText(context: DispatchContext, name: string): string {
  const value = context[name];
  if (typeof value === 'string' && value !== '') return value;
  throw new MissingContext(`The context has no text for ${name}.`);
}

/** Only an abort gets past this, since that is no end of the step's own. */
export function endOf(error: unknown, signal?: AbortSignal): StepEnd {
  signal?.throwIfAborted();
  const message =
    error instanceof AssayError
      ? [error.message, error.hint].filter(Boolean).join('\n')
      : `The step failed: ${describeCause(error)}`;
  return {
    status: error instanceof MissingContext ? 'NEEDS_CONTEXT' : 'BLOCKED',
    message,
    outputs: [],
  };
}

/** Does the work of the phase at `index`, and saves how it ended before that is given back. */
export async function runPhase(
  index: number,
  context: DispatchContext,
  { state, signal }: StepOptions,
  work: () => Promise<StepEnd>,
): Promise<StepEnd> {
  try {
    const statePath = requireText(context, 'state_path');
    const phase: PhaseAddress = { statePath, runId: requireText(context, 'run_id'), index };
    const problem = await state.check(phase);
    if (problem) return { ...problem, outputs: [] };

    const end = await work().catch((error: unknown) => endOf(error, signal));
    await state.record(
      phase,
      end.status === 'DONE' || end.status === 'DONE_WITH_CONCERNS'
        ? { status: 'completed', outputs: end.outputs }
        : { status: 'blocked', error: end.message },
    );
    return end;
  } catch (error) {
    return endOf(error, signal);
  }
}

/** The path of the output named `name`, once it is known to be none of the step's other files. */
export async function outputPath(context: DispatchContext, name: string): Promise<string> {
  const identify = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));
  const path = requireText(context, name);
  for (const other of ['input_path', 'state_path', 'findings_path']) {
    // One context may serve all three steps, and then names the findings twice.
    if (other === 'findings_path' && name === 'findings_output_path') continue;
    const otherPath = context[other];
    if (typeof otherPath === 'string' && (await identify(otherPath)) === (await identify(path))) {
      throw new AssayError('usage', `${name} is the same file as ${other}: ${path}.`);
    }
  }
  return path;
}

export async function writeOutput(path: string, content: string): Promise<void> {
  await writeFileAtomic(path, content).catch(cannotWrite(path));
}

export async function removeOutput(path: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isFile()) await unlink(path).catch(cannotWrite(path));
}

const cannotWrite =
  (path: string) =>
  (cause: unknown): never => {
    throw new AssayError('environment', `Cannot write ${path}: ${describeCause(cause)}.`, {
      cause,
    });
  };

export async function readFindings(context: DispatchContext): Promise<unknown> {
  const path = requireText(context, 'findings_path');
  try {
    return JSON.parse(decodeText(await readFile(path)).text);
  } catch (cause) {
    throw new AssayError('input', `Cannot read the findings ${path}: ${describeCause(cause)}.`, {
      cause,
    });
  }
}
