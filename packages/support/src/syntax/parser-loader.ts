import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as TreeSitter from 'web-tree-sitter';

// Node has it, but its types come only with the DOM's.
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

export type Grammar =
  | 'bash'
  | 'c-sharp'
  | 'go'
  | 'java'
  | 'javascript'
  | 'php'
  | 'powershell'
  | 'python'
  | 'ruby'
  | 'rust'
  | 'tsx'
  | 'typescript';

/** Gives the thread's one parser for a grammar, which loads on first use. */
export type Parsers = (grammar: Grammar) => TreeSitter.Parser;

let parsers: Promise<Parsers> | undefined;

/** For callers that learn which grammar they need in the middle of synchronous work. */
export function loadParsers(): Promise<Parsers> {
  return (parsers ??= startRuntime());
}

export async function loadParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  return (await loadParsers())(grammar);
}

/** Trees live in wasm memory, which no garbage collector frees, so none may outlive `read`. */
export function withTree<Result>(
  parser: TreeSitter.Parser,
  text: string,
  read: (tree: TreeSitter.Tree) => Result,
): Result {
  const tree = parser.parse(text);
  if (!tree) throw new Error('The parser has no grammar.');
  try {
    return read(tree);
  } finally {
    tree.delete();
  }
}

async function startRuntime(): Promise<Parsers> {
  const { Language, Parser } = await import('web-tree-sitter');
  await Parser.init();
  const loaded = new Map<Grammar, TreeSitter.Parser>();
  return (grammar) => {
    let parser = loaded.get(grammar);
    if (!parser) {
      const compiled = new WebAssembly.Module(readFileSync(grammarPath(grammar)));
      loaded.set(grammar, (parser = new Parser().setLanguage(Language.loadSync(compiled))));
    }
    return parser;
  };
}

/** A build has its grammars beside it; the source finds them in the package they are copied from. */
function grammarPath(grammar: Grammar): string {
  const file = `tree-sitter-${grammar}.wasm`;
  const shipped = fileURLToPath(new URL(`./grammars/${file}`, import.meta.url));
  if (existsSync(shipped)) return shipped;
  return createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/${file}`);
}
