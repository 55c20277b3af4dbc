export type { FileTree, TreeEntry } from './file-tree.js';
export type { RunOptions } from './run-options.js';
