/** `plural(1, 'file')` is "1 file", `plural(1200, 'entry', 'entries')` is "1,200 entries". */
export function plural(count: number, one: string, many = `${one}s`): string {
  // Not toLocaleString: its first call loads ICU data, which costs a tenth of a cold start.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;
}

/** Cuts to `length` code units with an ellipsis, never inside a surrogate pair. */
export function truncate(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Code-unit order: unlike `localeCompare`, the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
