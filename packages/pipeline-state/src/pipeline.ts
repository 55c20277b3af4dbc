import { AssayError, type StepStatus } from '@assay/contracts';

/** A run's parameters. They are stored as JSON, so that a resume needs only the run's id. */
export type Params = Record<string, unknown>;

export interface StepContext<P extends Params = Params> {
  /** Partial, because another tool may have begun the run. */
  params: Partial<P>;
  root: string;
  runId: string;
  /** The run's own folder, for the files that steps write. */
  folder: string;
  statePath: string;
  /** What each earlier step gave, by its id. */
  outputs: Record<string, unknown[]>;
  signal: AbortSignal | undefined;
}

export interface StepResult {
  status: StepStatus;
  /** What was done, or why the step stopped. */
  message?: string;
  /** Stored as JSON. Keep them small: hand over paths, not content. */
  outputs?: unknown[];
}

interface StepInputs {
  /** Compared by content. Relative to the run's folder, or absolute. */
  files?: readonly string[];
  /** Compared as JSON: settings, a commit id, a digest of your own. */
  values?: unknown;
}

export interface Step<P extends Params = Params> {
  id: string;
  /** The phase's name in the state file. By default the id. */
  name?: string;
  /** Earlier steps whose work this one builds on. By default all of them. */
  dependsOn?: readonly string[];
  /** A finished step is redone when these change. The run's parameters always count. */
  inputs?(context: StepContext<P>): StepInputs | Promise<StepInputs>;
  /** Files that it must leave behind, or be redone. Relative to the run's folder, or absolute. */
  creates?: readonly string[];
  /** More fields for its phase in the state file. */
  details?: Record<string, unknown>;
  /** May be cut short at any point and called again. An error that it throws blocks the step. */
  run(context: StepContext<P>): StepResult | Promise<StepResult>;
}

export interface Pipeline<P extends Params = Params> {
  /** Lower-case letters, digits and hyphens; 48 at most. */
  id: string;
  version?: string;
  /** Run in this order. A blocked step holds back only those that depend on it. */
  steps: readonly Step<P>[];
}

/** Checks the definition, so that a mistake in it shows before any run has begun. */
export function definePipeline<P extends Params = Params>(pipeline: Pipeline<P>): Pipeline<P> {
  const invalid = (reason: string): AssayError =>
    new AssayError('usage', `The pipeline "${pipeline.id}" ${reason}.`);
  if (!/^[a-z\d-]{1,48}$/.test(pipeline.id)) {
    throw invalid('needs an id of at most 48 lower-case letters, digits and hyphens');
  }
  if (pipeline.steps.length === 0) throw invalid('has no steps');
  const earlier = new Set<string>();
  for (const { id, dependsOn = [] } of pipeline.steps) {
    if (earlier.has(id)) throw invalid(`has two steps named "${id}"`);
    const unknown = dependsOn.find((dependency) => !earlier.has(dependency));
    if (unknown !== undefined) throw invalid(`has no step "${unknown}" before "${id}"`);
    earlier.add(id);
  }
  return pipeline;
}
