import { dirname, join, relative, resolve, sep } from 'node:path';
import {
  PIPELINE_NAME,
  runAnalyzer,
  runReporter,
  runReviewer,
  type DispatchContext,
} from '@assay/json-analyzer';
import { definePipeline, runStateFile, type StepContext } from '@assay/pipeline-state';
import manifest from '../../../package.json' with { type: 'json' };

export type QualityParams = { input_path: string };

const FINDINGS = 'findings.json';
const REPORT = 'report.md';

/** Plugs the JSON analyzer's three steps into the general runner. */
export const qualityPipeline = definePipeline<QualityParams>({
  id: PIPELINE_NAME,
  version: manifest.version,
  steps: [
    {
      id: 'analyzer',
      name: 'analyze',
      details: { agent: 'assay pipeline step analyzer' },
      inputs: (context) => ({ files: [inputOf(context)].filter((path) => path !== undefined) }),
      creates: [FINDINGS],
      run: (context) =>
        inputOf(context)
          ? runAnalyzer(dispatch(context), { state: runStateFile, signal: context.signal })
          : {
              status: 'NEEDS_CONTEXT',
              message: 'The run does not name its input. Give it with --input.',
            },
    },
    {
      id: 'reviewer',
      name: 'review',
      details: { agent: 'assay pipeline step reviewer', reviewer_isolation: 'structural' },
      inputs: () => ({ files: [FINDINGS] }),
      run: (context) => runReviewer(dispatch(context)),
    },
    {
      id: 'reporter',
      name: 'report',
      details: { agent: 'assay pipeline step reporter' },
      creates: [REPORT],
      async run(context) {
        const { verdict, reviewer_notes } = await reviewOf(context);
        return runReporter(
          { ...dispatch(context), reviewer_verdict: verdict, reviewer_notes },
          { state: runStateFile, signal: context.signal },
        );
      },
    },
  ],
});

/** An input beside or below the root is stored relative to it, so that a project can move. */
export function paramsFor(root: string, input: string): QualityParams {
  const isInProject = input.startsWith(join(dirname(root), sep));
  return { input_path: isInProject ? relative(root, input) : input };
}

function inputOf({ root, params }: StepContext<QualityParams>): string | undefined {
  return typeof params.input_path === 'string' ? resolve(root, params.input_path) : undefined;
}

function dispatch(context: StepContext<QualityParams>): DispatchContext {
  const { folder, statePath, runId, root } = context;
  return {
    input_path: inputOf(context),
    findings_output_path: join(folder, FINDINGS),
    findings_path: join(folder, FINDINGS),
    report_output_path: join(folder, REPORT),
    state_path: statePath,
    run_id: runId,
    root,
  };
}

/** The other dialect stores only paths as outputs, so there the review has to be had again. */
async function reviewOf(context: StepContext<QualityParams>): Promise<Record<string, unknown>> {
  const [stored] = context.outputs.reviewer ?? [];
  if (typeof stored === 'object' && stored && 'verdict' in stored) return stored;
  return (await runReviewer(dispatch(context))).outputs[0] ?? {};
}
