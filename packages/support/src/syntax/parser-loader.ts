import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type * as TreeSitter from 'web-tree-sitter';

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

let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<Grammar, Promise<TreeSitter.Parser>>();

/** One parser per grammar and thread, loaded on first use. */
export function loadParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  let parser = parsers.get(grammar);
  if (!parser) parsers.set(grammar, (parser = createParser(grammar)));
  return parser;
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

async function createParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  runtime ??= import('web-tree-sitter').then(async (treeSitter) => {
    await treeSitter.Parser.init();
    return treeSitter;
  });
  const { Language, Parser } = await runtime;
  return new Parser().setLanguage(await Language.load(readFileSync(grammarPath(grammar))));
}

/** A build has its grammars beside it; the source finds them in the package they are copied from. */
function grammarPath(grammar: Grammar): string {
  const file = `tree-sitter-${grammar}.wasm`;
  const shipped = fileURLToPath(new URL(`./grammars/${file}`, import.meta.url));
  if (existsSync(shipped)) return shipped;
  return createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/${file}`);
}
