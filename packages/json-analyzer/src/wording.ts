import { plural } from '@assay/support/text';

/** 80412 is "80,412". */
export function grouped(count: number): string {
  return plural(count, '', '').trimEnd();
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** Past this column the line alone would not find the place, as in a minified file. */
const FAR_COLUMN = 200;

export function place({ line, column = 0 }: { line: number; column?: number }): string {
  return `line ${grouped(line)}${column > FAR_COLUMN ? `, column ${grouped(column)}` : ''}`;
}
