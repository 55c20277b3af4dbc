import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { AssayError, type StepStatus } from '@assay/contracts';
import { runAnalyzer, runReporter, runReviewer, type DispatchContext } from '@assay/json-analyzer';
import {
  inspectRun,
  resumeRun,
  RunNotFoundError,
  runStateFile,
  startRun,
  type StartOptions,
} from '@assay/pipeline-state';
import { describeCause } from '@assay/support/files';
import { decodeText } from '@assay/support/text';
import { EXIT, type Io } from '../../io.js';
import { writeReport, type OutputFlags } from '../../output.js';
import { printProgress, renderRun, safeLines } from './pipeline-view.js';
import { paramsFor, qualityPipeline, type QualityParams } from './quality-pipeline.js';

const STEPS = { analyzer: runAnalyzer, reviewer: runReviewer, reporter: runReporter };
export type StepName = keyof typeof STEPS;

export type RunFlags = { root: string; runId?: string };
export type ResumeFlags = { root: string; input?: string };
export type StatusFlags = { root: string } & OutputFlags<'terminal' | 'json'>;
export type StepFlags = { context: string };

class UnusableContext extends AssayError {}

export function run(io: Io, file: string, flags: RunFlags): Promise<void> {
  const options = runOptions(io, flags.root, file);
  return endWithStatus(io, () => startRun(qualityPipeline, { ...options, runId: flags.runId }));
}

export function resume(io: Io, runId: string | undefined, flags: ResumeFlags): Promise<void> {
  const options = runOptions(io, flags.root, flags.input);
  return endWithStatus(io, () => resumeRun(qualityPipeline, { ...options, runId }));
}

function runOptions(
  io: Io,
  rootFlag: string,
  input: string | undefined,
): StartOptions<QualityParams> {
  const root = resolve(io.cwd, rootFlag);
  const params = input === undefined ? undefined : paramsFor(root, resolve(io.cwd, input));
  return { root, params, signal: io.signal, onProgress: printProgress(io) };
}

export async function status(io: Io, runId: string | undefined, flags: StatusFlags): Promise<void> {
  const view = await inspectRun({ root: resolve(io.cwd, flags.root), runId });
  await writeReport(io, flags.output, ({ color }) =>
    flags.format === 'json' ? `${JSON.stringify(view, null, 2)}\n` : renderRun(view, color),
  );
}

export function step(io: Io, name: StepName, flags: StepFlags): Promise<void> {
  return endWithStatus(io, async () => {
    const context = await readContext(resolve(io.cwd, flags.context));
    const end = await STEPS[name](context, { state: runStateFile, signal: io.signal });
    // The reviewer's block is its result, whatever the verdict.
    const stream = succeeded(end.status) || name === 'reviewer' ? io.stdout : io.stderr;
    stream.write(safeLines(end.message));
    return end;
  });
}

/** Callers read the last line of stdout, so an error ends in a status too. Only Ctrl-C does not. */
async function endWithStatus(io: Io, work: () => Promise<{ status: StepStatus }>): Promise<void> {
  try {
    const end = await work();
    io.stdout.write(`${end.status}\n`);
    io.setExitCode(succeeded(end.status) ? EXIT.passed : EXIT.couldNotRun);
  } catch (error) {
    const isLacking = error instanceof RunNotFoundError || error instanceof UnusableContext;
    if (!io.signal.aborted) {
      // After the error's own message, for those who read both streams as one.
      setImmediate(() => io.stdout.write(isLacking ? 'NEEDS_CONTEXT\n' : 'BLOCKED\n'));
    }
    throw error;
  }
}

function succeeded(status: StepStatus): boolean {
  return status === 'DONE' || status === 'DONE_WITH_CONCERNS';
}

async function readContext(path: string): Promise<DispatchContext> {
  try {
    const context: unknown = JSON.parse(decodeText(await readFile(path)).text);
    if (typeof context === 'object' && context && !Array.isArray(context)) return { ...context };
    throw new Error('it is not an object');
  } catch (cause) {
    throw new UnusableContext(
      'usage',
      `Cannot read the context ${path}: ${describeCause(cause)}.`,
      {
        hint: "Give a JSON object of the step's inputs, such as input_path and state_path.",
        cause,
      },
    );
  }
}
