import type { ArrowFunctionExpression, Function as FunctionNode, Node } from 'oxc-parser';
import type { FactSheet } from '../facts.js';

/** Where the walk of one module stands. */
export interface ModuleVisit {
  sheet: FactSheet;
  text: string;
  lineOf: (node: { start: number }) => number;
  isTypeScript: boolean;
  functionDepth: number;
  inType: boolean;
}

export type AnyFunction = FunctionNode | ArrowFunctionExpression;

export const FUNCTIONS: ReadonlySet<string> = new Set([
  'ArrowFunctionExpression',
  'FunctionExpression',
  'FunctionDeclaration',
]);

export function isFunction(node: Node | null | undefined): node is AnyFunction {
  return FUNCTIONS.has(node?.type ?? '');
}

/** `c` for `c`, `a.b.c` and `a.c()`. */
export function lastName(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier' || node?.type === 'PrivateIdentifier') return node.name;
  if (node?.type === 'MemberExpression' && !node.computed) return node.property.name;
  return node?.type === 'CallExpression' ? lastName(node.callee) : undefined;
}

/** The value of a plain string or number. */
export function literalOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'TSAsExpression') return literalOf(node.expression);
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0]?.value.raw;
  if (node?.type !== 'Literal') return undefined;
  return typeof node.value === 'string' || typeof node.value === 'number'
    ? String(node.value)
    : undefined;
}

export function sourceOf(node: Node, { text }: ModuleVisit): string {
  return text.slice(node.start, node.end);
}
