import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as TreeSitter from 'web-tree-sitter';

// Node has it, but its types come only with the DOM's.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  RuntimeError: ErrorConstructor;
};

export type Grammar =
  | 'c-sharp'
  | 'go'
  | 'java'
  | 'javascript'
  | 'perl'
  | 'php'
  | 'powershell'
  | 'python'
  | 'ruby'
  | 'rust'
  | 'tsx'
  | 'typescript';

/** Gives the thread's one parser for a grammar, which loads on first use. */
export type Parsers = (grammar: Grammar) => TreeSitter.Parser;

let starting: Promise<Parsers> | undefined;
let current: Parsers | undefined;
let hasCrashed = false;

/** For callers that learn which grammar they need in the middle of synchronous work. */
export async function loadParsers(): Promise<Parsers> {
  current = await (starting ??= startRuntime());
  return (grammar) => {
    if (!current) throw new UnparsableError('The parser crashed on an earlier text.');
    return current(grammar);
  };
}

/** The text was given up on. After a crash, `loadParsers` starts a new runtime. */
export class UnparsableError extends Error {}

export async function loadParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  return (await loadParsers())(grammar);
}

/**
 * Trees live in wasm memory, which no garbage collector frees, so none may outlive `read`.
 * Throws `UnparsableError` for text that would take more than linear work.
 */
export function withTree<Result>(
  parser: TreeSitter.Parser,
  text: string,
  read: (tree: TreeSitter.Tree) => Result,
): Result {
  const tree = parseWithinBudget(parser, text);

  try {
    return read(tree);
  } finally {
    tree.delete();
  }
}

const CHUNK_LENGTH = 4096;
/** Real code is read about twice. Thousands of unclosed comments make a lexer start over at each. */
const MOST_READINGS = 32;
const SMALLEST_STEP = 32;

function parseWithinBudget(parser: TreeSitter.Parser, text: string): TreeSitter.Tree {
  let budget = (text.length + CHUNK_LENGTH * 8) * MOST_READINGS;
  let previous = 0;
  const readChunk = (start: number): string => {
    if (budget < 0) return '';
    const chunk = text.slice(start, start + CHUNK_LENGTH);
    // Perl's lexer asks for the same place again and again, so only moving on counts in full.
    budget -= Math.max(SMALLEST_STEP, Math.min(CHUNK_LENGTH, start - previous));
    previous = start;
    return chunk;
  };
  try {
    const tree = parser.parse(readChunk);
    if (tree && budget >= 0) {
      // The text of a node is read through the same function, later.
      budget = Infinity;
      return tree;
    }
    tree?.delete();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    [starting, current, hasCrashed] = [undefined, undefined, true];
  }
  throw new UnparsableError('The text takes too much work to parse.');
}

/** The library keeps one wasm instance for good, so a new instance needs a new copy of the library. */
function reloadLibrary(): typeof TreeSitter {
  const load = createRequire(import.meta.url);
  delete load.cache[load.resolve('web-tree-sitter')];
  return load('web-tree-sitter') as typeof TreeSitter;
}

async function startRuntime(): Promise<Parsers> {
  const { Language, Parser } = hasCrashed ? reloadLibrary() : await import('web-tree-sitter');
  await Parser.init({ printErr: () => undefined });
  const loaded = new Map<Grammar, TreeSitter.Parser>();
  return (grammar) => {
    let parser = loaded.get(grammar);
    if (!parser) {
      const compiled = compileUnoptimised(readFileSync(grammarPath(grammar)));
      loaded.set(grammar, (parser = new Parser().setLanguage(Language.loadSync(compiled))));
    }
    return parser;
  };
}

/**
 * Optimising a grammar's lexer takes V8 seconds, which exit waits for, and in Node 24 gigabytes.
 * A module keeps the tiering that it was compiled with, so all other WebAssembly is still optimised.
 */
function compileUnoptimised(bytes: Uint8Array): object {
  // The second flag stays. It bears only on modules that were compiled with the first.
  // Loaded only here, since a hook that needs no grammar has no time for it.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering');
  }
}

/** A build has its grammars beside it; the source finds them in the package they are copied from. */
function grammarPath(grammar: Grammar): string {
  const file = `tree-sitter-${grammar}.wasm`;
  const shipped = fileURLToPath(new URL(`./grammars/${file}`, import.meta.url));
  if (existsSync(shipped)) return shipped;
  const folder = grammar === 'perl' ? 'tree-sitter-wasm/perl' : '@vscode/tree-sitter-wasm/wasm';
  return createRequire(import.meta.url).resolve(`${folder}/${file}`);
}
