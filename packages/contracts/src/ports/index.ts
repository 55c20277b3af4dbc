export type { FileTree, TreeEntry } from './file-tree.js';
export type { RunOptions } from './run-options.js';
export type { PhaseAddress, PhaseOutcome, RunStatePort, StateProblem } from './run-state.js';
