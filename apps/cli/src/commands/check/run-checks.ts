import { createHash } from 'node:crypto';
import { lstat, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AssayError } from '@assay/contracts';
import {
  definePipeline,
  inspectRun,
  listRuns,
  resumeRun,
  startRun,
  type Pipeline,
  type RunEvent,
  type Step,
} from '@assay/pipeline-state';
import { describeCause, errorCode, writeFileAtomic } from '@assay/support/files';
import manifest from '../../../package.json' with { type: 'json' };
import type { Check, CheckResult } from './checks.js';

const KEPT_RUNS = 5;

export interface RunChecksOptions {
  resume?: boolean;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  onProgress(event: RunEvent): void;
}

export type FinishedCheck = CheckResult & Pick<Check, 'subject'>;

/** Each check is a step of its own: one that cannot run holds back no other. */
export async function runChecks(
  project: string,
  checks: Check[],
  { resume, env, signal, onProgress }: RunChecksOptions,
): Promise<FinishedCheck[]> {
  const root = await prepareStateFolder(project);
  const steps = checks.map((check) => toStep(check, env));
  const pipeline = definePipeline({ id: 'assay-check', version: manifest.version, steps });
  const earlier = await listRuns(root, pipeline);
  const begin = resume && earlier.length > 0 ? resumeRun : startRun;
  const { run } = await begin(pipeline, { root, signal, onProgress });
  await removeRuns(root, earlier.slice(KEPT_RUNS - 1), pipeline);

  const finished: FinishedCheck[] = [];
  for (const [index, check] of checks.entries()) {
    const { status, message = 'It did not finish.' } = run.phases[index] ?? {};
    const result = status?.startsWith('completed')
      ? (JSON.parse(await readFile(join(run.folder, resultFile(check)), 'utf8')) as CheckResult)
      : couldNotRun(check, message);
    finished.push({ ...result, subject: check.subject });
  }
  return finished;
}

function toStep(check: Check, env: NodeJS.ProcessEnv): Step {
  return {
    id: check.id,
    dependsOn: [],
    inputs: async () => ({ values: [manifest.version, await check.inputs()] }),
    creates: [resultFile(check)],
    async run({ folder, signal }) {
      const result = await check.run({ folder, env, signal });
      await writeFileAtomic(join(folder, resultFile(check)), JSON.stringify(result));
      const { outcome, coverage, summary } = result.report;
      const isClean = outcome !== 'failed' && coverage.complete;
      return { status: isClean ? 'DONE' : 'DONE_WITH_CONCERNS', message: summary };
    },
  };
}

function kindOf({ id }: Check): string {
  return id.replace(/:.*/s, '');
}

function resultFile(check: Check): string {
  return `${kindOf(check)}-${createHash('sha256').update(check.id).digest('hex').slice(0, 16)}.json`;
}

function couldNotRun(check: Check, reason: string): CheckResult {
  const message = reason.replace(/\s*\n\s*/g, ' ');
  return {
    report: {
      ...{ version: 1, check: kindOf(check), outcome: 'not-run', summary: message, findings: [] },
      coverage: {
        complete: false,
        gaps: [{ reason: 'could_not_run', message, path: check.subject }],
      },
    },
  };
}

async function prepareStateFolder(project: string): Promise<string> {
  const root = join(project, '.assay');
  try {
    for (const folder of [root, join(root, 'runs')]) {
      // A link in the project could lead a write anywhere.
      const entry = await lstat(folder).catch(() => undefined);
      if (entry?.isSymbolicLink()) throw new Error(`${folder} is a link`);
      await mkdir(folder, { recursive: true });
    }
    await writeFile(join(root, '.gitignore'), '*\n', { flag: 'wx' }).catch((error: unknown) => {
      if (errorCode(error) !== 'EEXIST') throw error;
    });
    return root;
  } catch (cause) {
    throw new AssayError('environment', `Cannot write to ${root}: ${describeCause(cause)}.`, {
      hint: 'assay check keeps its runs there, so it has to be a writable folder.',
      cause,
    });
  }
}

/** A run that is under way, or cannot be read and so may be another pipeline's, stays. */
async function removeRuns(root: string, runIds: string[], { id }: Pipeline): Promise<void> {
  for (const runId of runIds) {
    const run = await inspectRun({ root, runId }).catch(() => undefined);
    if (run?.pipeline !== id || run.status === 'running') continue;
    await rm(run.folder, { recursive: true, force: true });
  }
}
