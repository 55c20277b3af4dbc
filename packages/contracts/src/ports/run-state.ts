import type { StepStatus } from '../step-status.js';

/** One phase of one run, in its `pipeline-state.json`. */
export interface PhaseAddress {
  statePath: string;
  runId: string;
  index: number;
}

export type PhaseOutcome =
  | { status: 'completed'; outputs: Record<string, unknown>[] }
  | { status: 'blocked'; error: string };

/** Why a step may not use a state file, and the status that it ends with. */
export interface StateProblem {
  status: Extract<StepStatus, 'NEEDS_CONTEXT' | 'BLOCKED'>;
  message: string;
}

/** How a step saves its outcome without knowing how state is locked or stored. */
export interface RunStatePort {
  /** Finds a state file that is absent, corrupt or of another run. Writes nothing. */
  check(phase: PhaseAddress): Promise<StateProblem | undefined>;
  /** Durable once it resolves. If it rejects, the old state is whole. */
  record(phase: PhaseAddress, outcome: PhaseOutcome): Promise<void>;
}
