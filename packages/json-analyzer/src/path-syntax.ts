import { AssayError } from '@assay/contracts';

export const ANY_ITEM = Symbol('[*]');
export const ANY_KEY = Symbol('.*');
export type Segment = string | number | typeof ANY_ITEM | typeof ANY_KEY;

const PLAIN_KEY = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const SEGMENT = /\[\*\]|\[("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\]|\.([^.[]+)/guy;

export function formatSegment(segment: Segment): string {
  if (segment === ANY_ITEM) return '[*]';
  if (segment === ANY_KEY) return '.*';
  if (typeof segment === 'string' && PLAIN_KEY.test(segment)) return `.${segment}`;
  return `[${JSON.stringify(segment)}]`;
}

export function formatPath(segments: readonly Segment[]): string {
  return `$${segments.map(formatSegment).join('')}`;
}

/** Reads a path as reports print it, such as `$.users[*]["first name"]`. */
export function parsePath(path: string): Segment[] {
  const matches = [...path.slice(1).matchAll(SEGMENT)];
  if (`$${matches.map(([text]) => text).join('')}` !== path) {
    throw new AssayError('usage', `${path} is not a path.`, {
      hint: "Write it as the report does, in single quotes for the shell: '$.users[*].settings'.",
    });
  }
  return matches.map(([, quoted, plain]) => {
    if (quoted !== undefined) return JSON.parse(quoted) as string;
    return plain === '*' ? ANY_KEY : (plain ?? ANY_ITEM);
  });
}
