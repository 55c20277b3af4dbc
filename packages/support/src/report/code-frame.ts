import { truncate } from '../text/index.js';
import { terminalText } from './escape.js';
import type { Palette } from './palette.js';

export interface CodeFrame {
  lines: readonly string[];
  /** The number of `lines[0]`. */
  firstLine: number;
  /** The first and last line to point at. */
  marked: readonly [number, number];
}

const WIDTH = 140;

/** Numbered, escaped lines for a terminal, with `>` beside the marked ones. */
export function renderCodeFrame({ lines, firstLine, marked }: CodeFrame, style: Palette): string[] {
  const gutterWidth = String(firstLine + lines.length - 1).length;
  return lines.map((line, index) => {
    const number = firstLine + index;
    const gutter = `${String(number).padStart(gutterWidth)} |`;
    const code = line === '' ? '' : ` ${truncate(terminalText(truncate(line, WIDTH)), WIDTH)}`;
    const isMarked = number >= marked[0] && number <= marked[1];
    return isMarked
      ? `${style.red('>')} ${style.dim(gutter)}${code}`
      : style.dim(`  ${gutter}${code}`);
  });
}
