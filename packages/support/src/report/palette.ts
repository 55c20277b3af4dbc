const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;

export type Palette = Record<keyof typeof CODES, (text: string) => string>;

/** The caller decides on colour: `util.styleText` would second-guess it from `process.stdout`. */
export function palette(color: boolean): Palette {
  const styles = Object.entries(CODES).map(([name, [on, off]]) => [
    name,
    (text: string) => (color ? `\x1b[${on}m${text}\x1b[${off}m` : text),
  ]);
  return Object.fromEntries(styles) as Palette;
}
