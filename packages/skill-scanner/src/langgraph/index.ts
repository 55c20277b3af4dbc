import {
  Annotation,
  END,
  START,
  StateGraph,
  UntrackedValueChannel,
  type CompiledStateGraph,
  type LangGraphRunnableConfig,
} from '@langchain/langgraph';
import type { ScanOptions } from '../run/options.js';
import { GraphRun } from './graph-run.js';
import { ScanState } from './state.js';

type State = typeof ScanState.State & { run: GraphRun };

/** The stages of `scan` as a graph. `options` hold for every run, under what its input sets. */
export function createGraph(options: ScanOptions = {}): CompiledScan {
  // Parsed files and open clients cannot be saved in a checkpoint, so they travel untracked.
  const state = Annotation.Root({
    ...ScanState.spec,
    run: () => new UntrackedValueChannel<GraphRun>(),
  });
  return new StateGraph({ state, input: ScanState, output: ScanState })
    .addNode(
      'resolve_input',
      async (input: State, { signal }: LangGraphRunnableConfig) => {
        const run = await GraphRun.start(input, { ...options, signal: signal ?? options.signal });
        return { run, ...run.resolved() };
      },
      { input: state },
    )
    .addNode('build_context', ({ run }: State) => run.buildContext(), { input: state })
    .addNode('analyzers', ({ run }: State) => run.analyze(), { input: state })
    .addNode('meta_analyzer', ({ run }: State) => run.refine(), { input: state })
    .addNode('report', ({ run }: State) => run.report(), { input: state })
    .addEdge(START, 'resolve_input')
    .addEdge('resolve_input', 'build_context')
    .addEdge('build_context', 'analyzers')
    .addEdge('analyzers', 'meta_analyzer')
    .addEdge('meta_analyzer', 'report')
    .addEdge('report', END)
    .compile() as unknown as CompiledScan;
}

/** The graph as callers see it, without the untracked key. */
type CompiledScan = CompiledStateGraph<
  typeof ScanState.State,
  typeof ScanState.Update,
  string,
  typeof ScanState.spec,
  typeof ScanState.spec
>;

export const graph: CompiledScan = createGraph();
