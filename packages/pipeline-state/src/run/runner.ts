import { AssayError, stepStatusSchema, type RunOptions, type StepStatus } from '@assay/contracts';
import type { Params, Pipeline, Step, StepContext, StepResult } from '../pipeline.js';
import {
  isFinished,
  STATE_VERSION,
  statusOf,
  type PhaseStatus,
  type StoredPhase,
  type StoredState,
} from '../state/format.js';
import { updateState } from '../state/store.js';
import { absentOutput, digestInputs, reasonToRun, type RunReason } from './freshness.js';
import { viewOf, type RunView } from './inspect.js';
import type { RunPaths } from './layout.js';
import { alignPhases, dependsOn } from './phases.js';

export type RunEvent =
  | { type: 'run-opened'; runId: string; folder: string }
  | { type: 'step-started'; stepId: string; reason: RunReason }
  | { type: 'step-ended'; stepId: string; status: PhaseStatus; message?: string }
  /** Its earlier result stands. */
  | { type: 'step-kept'; stepId: string; status: PhaseStatus; message?: string };

export interface RunResult {
  /** That of the first blocked step. Otherwise with concerns if any step had them. */
  status: StepStatus;
  run: RunView;
}

const PHASE_STATUS: Record<StepStatus, PhaseStatus> = {
  DONE: 'completed',
  DONE_WITH_CONCERNS: 'completed_with_concerns',
  NEEDS_CONTEXT: 'blocked',
  BLOCKED: 'blocked',
};

/** Takes a run as far as it can go. Its caller holds the run's lock. */
export class Runner {
  readonly #pipeline: Pipeline;
  readonly #paths: RunPaths;
  readonly #options: RunOptions<RunEvent>;
  readonly #params: Params;
  #state: StoredState;
  #hasSaved = false;

  constructor(
    pipeline: Pipeline,
    paths: RunPaths,
    state: StoredState,
    options: RunOptions<RunEvent> & { params?: Params },
  ) {
    this.#pipeline = pipeline;
    this.#paths = paths;
    this.#options = options;
    // Through JSON, so that steps see the same parameters now as after a resume.
    this.#params = JSON.parse(JSON.stringify({ ...state.params, ...options.params })) as Params;
    this.#state = state;
    alignPhases(state, pipeline);
  }

  async run(): Promise<RunResult> {
    const { runId, folder } = this.#paths;
    const { steps } = this.#pipeline;
    this.#options.onProgress?.({ type: 'run-opened', runId, folder });

    const unfinished: Step[] = [];
    let blockedStatus: StepStatus | undefined;
    for (const [index, step] of steps.entries()) {
      const isHeldBack = unfinished.some((earlier) => dependsOn(step, earlier));
      const status = isHeldBack ? undefined : await this.#bringUpToDate(step, index);
      if (status === undefined || PHASE_STATUS[status] === 'blocked') {
        unfinished.push(step);
        blockedStatus ??= status;
      }
    }

    const hasConcerns = this.#state.phases.some(
      (phase) => statusOf(phase) === 'completed_with_concerns',
    );
    const status = blockedStatus ?? (hasConcerns ? 'DONE_WITH_CONCERNS' : 'DONE');
    // A finished run with nothing to redo stays as it is, byte for byte.
    if (this.#hasSaved || !isFinished(this.#state)) {
      await this.#save((state) => {
        state.status = PHASE_STATUS[status];
        state.current_phase = unfinished[0] ? steps.indexOf(unfinished[0]) : steps.length - 1;
        if (!blockedStatus) state.completed_at = new Date().toISOString();
      });
    }
    return { status, run: viewOf(this.#paths, this.#state, true) };
  }

  async #bringUpToDate(step: Step, index: number): Promise<StepStatus> {
    const { signal, onProgress } = this.#options;
    signal?.throwIfAborted();
    const context = this.#contextFor(index);
    const phase = phaseAt(this.#state, index);
    const digest = await digestInputs(step, context).catch((error: unknown) =>
      blocked(error, signal),
    );
    const inputs = typeof digest === 'string' ? digest : '';
    const reason = reasonToRun(phase, inputs, step, context.folder);
    if (reason === undefined) {
      const status = statusOf(phase);
      onProgress?.({
        type: 'step-kept',
        stepId: step.id,
        status,
        message: phase.checkpoint?.message,
      });
      return status === 'completed' ? 'DONE' : 'DONE_WITH_CONCERNS';
    }

    await this.#save((state) => this.#begin(state, step, index, inputs));
    onProgress?.({ type: 'step-started', stepId: step.id, reason });
    const result = typeof digest === 'string' ? await execute(step, context) : digest;
    const { message, outputs = [] } = result;
    const status = PHASE_STATUS[result.status];
    const isBlocked = status === 'blocked';
    await this.#save((state) => {
      Object.assign(phaseAt(state, index), {
        status,
        outputs,
        error: isBlocked ? (message ?? result.status) : null,
        checkpoint: { inputs, status: result.status, ...(!isBlocked && { message }) },
      });
    });
    onProgress?.({ type: 'step-ended', stepId: step.id, status, message });
    return result.status;
  }

  /** One write also resets all that builds on the step, so no crash can leave a stale result. */
  #begin(state: StoredState, step: Step, index: number, inputs: string): void {
    state.status = 'running';
    state.current_phase = index;
    delete state.completed_at;
    const stale: Step[] = [];
    for (const [position, other] of this.#pipeline.steps.entries()) {
      if (other !== step && !stale.some((earlier) => dependsOn(other, earlier))) continue;
      stale.push(other);
      const phase = Object.assign(phaseAt(state, position), {
        status: 'pending',
        outputs: [],
        error: null,
      });
      delete phase.checkpoint;
    }
    Object.assign(phaseAt(state, index), { status: 'running', checkpoint: { inputs } });
  }

  #contextFor(index: number): StepContext {
    const { root, runId, folder, statePath } = this.#paths;
    const outputs = this.#pipeline.steps
      .slice(0, index)
      .map(({ id }, position) => [id, phaseAt(this.#state, position).outputs ?? []] as const);
    return {
      params: this.#params,
      root,
      runId: this.#state.run_id ?? runId,
      folder,
      statePath,
      outputs: Object.fromEntries(outputs),
      signal: this.#options.signal,
    };
  }

  /** Changes the file as it is now, since a step or another process may have written to it. */
  async #save(change: (state: StoredState) => void): Promise<void> {
    const saved = await updateState(this.#paths.statePath, (state) => {
      state.state_version = STATE_VERSION;
      state.params = this.#params;
      alignPhases(state, this.#pipeline);
      change(state);
    });
    this.#state = JSON.parse(JSON.stringify(saved)) as StoredState;
    this.#hasSaved = true;
  }
}

async function execute(step: Step, context: StepContext): Promise<StepResult> {
  try {
    const result = await step.run(context);
    if (!stepStatusSchema.safeParse(result?.status).success) {
      return { status: 'BLOCKED', message: `Step ${step.id} gave no terminal status.` };
    }
    if (PHASE_STATUS[result.status] === 'blocked') return result;
    const absent = absentOutput(step, context.folder);
    if (absent === undefined) return result;
    return {
      status: 'BLOCKED',
      message: `Step ${step.id} succeeded, but did not write ${absent}.`,
    };
  } catch (error) {
    return blocked(error, context.signal);
  }
}

/** An abort is no failure of the step: it leaves the run as a crash would, ready to resume. */
function blocked(error: unknown, signal: AbortSignal | undefined): StepResult {
  signal?.throwIfAborted();
  const hint = error instanceof AssayError && error.hint ? `\n${error.hint}` : '';
  return {
    status: 'BLOCKED',
    message: (error instanceof Error ? error.message : String(error)) + hint,
  };
}

function phaseAt({ phases }: StoredState, index: number): StoredPhase {
  const phase = phases[index];
  if (!phase) throw new RangeError(`The state has no phase ${index}.`);
  return phase;
}
