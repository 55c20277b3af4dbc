/** A long alternation, written one group of alternatives to a line. */
export function anyOf(alternatives: readonly (string | RegExp)[], flags = ''): RegExp {
  const sources = alternatives.map((each) => (typeof each === 'string' ? each : each.source));
  return new RegExp(sources.join('|'), flags);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A table whose keys may each hold several names, separated by spaces. */
export function tableOf<Entry>(rows: Record<string, Entry>): ReadonlyMap<string, Entry> {
  return new Map(
    Object.entries(rows).flatMap(([names, entry]) =>
      [...wordSet(names)].map((name) => [name, entry] as const),
    ),
  );
}

/** Like `matchAll`, which copies its pattern on each call and so costs more than searching a short text. */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (match[0] === '') pattern.lastIndex++;
  }
  return matches;
}
