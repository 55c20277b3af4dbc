import type { LineIndex } from '@assay/support/text';
import {
  parseSync,
  rawTransferSupported,
  visitorKeys,
  type Node,
  type ParseResult,
  type ParserOptions,
} from 'oxc-parser';
import { isComponentFile } from '../../../catalog/languages.js';
import { wordSet } from '../../../collections.js';
import type { FactSheet } from '../facts.js';
import { extractScript } from './component-file.js';
import { readConstruct } from './constructs.js';
import { readDeclaration } from './declarations.js';
import { ImportReader } from './imports.js';
import { FUNCTIONS, type ModuleVisit } from './nodes.js';
import { readMarkup, readUse } from './uses.js';

/** Children that hold types, which are gone at run time. */
const TYPE_KEYS = new Set([
  'typeAnnotation',
  'typeArguments',
  'typeParameters',
  'returnType',
  'superTypeArguments',
  'implements',
]);
const TYPE_DECLARATIONS = new Set([
  'TSInterfaceDeclaration',
  'TSTypeAliasDeclaration',
  'TSDeclareFunction',
]);
/** The kinds of node that any reader looks at. The others are only passed through. */
const READ_TYPES =
  wordSet(`Program ExportAllDeclaration ExportNamedDeclaration ExportDefaultDeclaration
  TSImportEqualsDeclaration ImportExpression CallExpression NewExpression MemberExpression ClassDeclaration
  FunctionDeclaration MethodDefinition PropertyDefinition Property AssignmentExpression VariableDeclaration
  VariableDeclarator TSInterfaceDeclaration TSTypeAliasDeclaration AwaitExpression ThrowStatement JSXElement
  DebuggerStatement JSXText Decorator CatchClause TSAnyKeyword`);

/** What the walk does at each kind of node, so that it looks that up once. */
const KINDS = new Map(
  Object.keys(visitorKeys).map((type) => [
    type,
    {
      isType: TYPE_DECLARATIONS.has(type),
      isFunction: FUNCTIONS.has(type),
      isRead: READ_TYPES.has(type),
    },
  ]),
);

/** Raw transfer is twice as fast, but reserves gigabytes of address space, which a host may refuse. */
let rawTransfer = rawTransferSupported();

export function readModule(
  path: string,
  text: string,
  lines: LineIndex,
  sheet: FactSheet,
  isOneOfMany: boolean,
): void {
  const component = isComponentFile(path) ? extractScript(path, text) : undefined;
  const lang =
    component?.lang ?? (/\.tsx$/i.test(path) ? 'tsx' : /\.[cm]?ts$/i.test(path) ? 'ts' : 'jsx');
  const isTypeScript = lang.startsWith('ts');
  if (isTypeScript) sheet.facts.language = 'typescript';
  if (component && /\.vue$/i.test(path) && component.code)
    sheet.mark(component.isSetup ? 'script-setup' : 'options-api', 1);
  if (component?.code === '') sheet.mark('markup-only', 1);

  const lineOf = ({ start }: { start: number }): number => lines.positionAt(start).line;
  const code = component?.code ?? text;
  const { program, errors, comments } = parse(path, code, {
    // Most Flow annotations are also TypeScript's.
    lang: /\.d\.[cm]?ts$/.test(path) ? 'dts' : code.slice(0, 1000).includes('@flow') ? 'tsx' : lang,
    sourceType: 'unambiguous',
    preserveParens: false,
    // It takes longer to set up than a few files take to parse.
    rawTransfer: rawTransfer && isOneOfMany,
  });
  const visit: ModuleVisit = {
    sheet,
    text: code,
    lineOf,
    isTypeScript,
    functionDepth: 0,
    inType: false,
  };
  const imports = new ImportReader(visit);

  walk(program, undefined, '', visit, imports);
  imports.finish(component?.markup ?? '');
  if (component) readMarkup(text, visit);
  for (const comment of isTypeScript && code.includes('@ts-') ? comments : []) {
    if (/^\s*@ts-(ignore|nocheck)\b/.test(comment.value))
      sheet.smell('missing-types', 'unchecked-file', lineOf(comment));
  }
  // After an error that it can recover from, the parser still gives the whole program.
  if (errors[0] && program.body.length === 0) {
    sheet.errorLine = lineOf(errors[0].labels[0] ?? { start: 0 });
    imports.salvage();
  }
}

function walk(
  node: Node,
  parent: Node | undefined,
  key: string,
  visit: ModuleVisit,
  imports: ImportReader,
): void {
  // Read once: nodes have too many shapes for the engine to make that quick.
  const { type } = node;
  const wasInType = visit.inType;
  if (type === 'Identifier' || type === 'JSXIdentifier') {
    imports.use(node.name, parent, key);
    if (type === 'JSXIdentifier') return;
    if (node.typeAnnotation) {
      visit.inType = true;
      walk(node.typeAnnotation, node, 'typeAnnotation', visit, imports);
      visit.inType = wasInType;
    }
    if (key === 'params')
      for (const decorator of node.decorators ?? [])
        walk(decorator, node, 'decorators', visit, imports);
    return;
  }
  if (type === 'ImportDeclaration') return imports.read(node, parent);
  const kind = type === 'Literal' ? undefined : KINDS.get(type);
  if (!kind) return;
  if (kind.isType) visit.inType = true;
  if (kind.isRead) {
    imports.read(node, parent);
    readUse(node, parent, visit);
    readDeclaration(node, visit);
    readConstruct(node, parent, visit);
  }
  const { inType } = visit;
  const runsLater = kind.isFunction || (type === 'PropertyDefinition' && !node.static);
  if (runsLater) visit.functionDepth++;
  // The engine reads each property in turn several times as fast as it looks one up by name.
  for (const name in node) {
    const child = (node as unknown as Record<string, Node | (Node | null)[] | null>)[name];
    if (typeof child !== 'object' || child === null) continue;
    visit.inType = inType || TYPE_KEYS.has(name);
    if (!Array.isArray(child)) walk(child, node, name, visit, imports);
    else for (const item of child) if (item) walk(item, node, name, visit, imports);
  }
  if (runsLater) visit.functionDepth--;
  visit.inType = wasInType;
}

function parse(path: string, code: string, options: ParserOptions): ParseResult {
  try {
    return parseSync(path, code, options);
  } catch (error) {
    if (
      !options.rawTransfer ||
      (error instanceof RangeError && error.message.includes('call stack'))
    )
      throw error;
    rawTransfer = false;
    return parse(path, code, { ...options, rawTransfer });
  }
}
