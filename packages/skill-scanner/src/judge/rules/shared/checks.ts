import { isOrdered } from '../../../gather/facts/prose/clauses.js';
import { phraseAt, type Phrase } from '../../../gather/facts/prose/passage.js';
import type { SourceFile } from '../../../gather/inventory/source-file.js';
import { isShownCode, textOf, type Span } from '../../../gather/regions/region.js';
import type { Concept } from '../../../knowledge/languages/lexicon.js';
import { allMatches } from '../../../knowledge/patterns.js';
import { placeAt, type Place } from '../../../knowledge/places.js';
import type { Act } from '../../flows/acts.js';
import type { Value } from '../../flows/value.js';
import type { RuleContext } from '../define-rule.js';
import type { Skill } from '../skill.js';

/** The check of a rule that has one message. */
export type Check = (context: RuleContext<'found'>) => void;

/** The check of a rule that is about what prose orders. The message may use `{words}`. */
export function ordersOf(...wanted: (Concept | RegExp)[]): Check {
  return ({ skill, report }) => {
    for (const { at, text } of wanted.flatMap((each) => skill.phrases(each)))
      report('found', { at, data: { words: text } });
  };
}

/** The check of a rule that is about text in files of one language that has no parser. */
export function textIn(type: string, pattern: RegExp): Check {
  return ({ skill, report }) => {
    for (const at of skill.search(pattern, (file) => file.type === type)) {
      const line =
        at.region.text
          .slice(Math.max(0, at.start - 200), at.start)
          .split('\n')
          .at(-1) ?? '';
      if (!/^\s*(?:#|\/\/|\/?\*)/.test(line)) report('found', { at, data: { words: textOf(at) } });
    }
  };
}

/** An ordered verb of this kind in the phrase's sentence. */
export function verbNear(phrase: Phrase, verb: Concept | RegExp): Phrase | undefined {
  const start = phrase.at.start - phrase.before.length;
  const patterns =
    typeof verb === 'string'
      ? phrase.passage.lexicons.map((lexicon) => lexicon.pattern(verb))
      : [verb];
  return patterns
    .flatMap((pattern) => allMatches(phrase.sentence, pattern).slice(0, 6))
    .map(({ index, 0: text }) =>
      phraseAt(phrase.passage, start + index, start + index + text.length),
    )
    .find(isOrdered);
}

export function firstPath(
  { path }: { path: Value },
  isWanted: (text: string) => boolean = () => true,
): string | undefined {
  return path.texts.find(isWanted);
}

/** Acts on a path in one of these places. */
export function inPlace<Kind extends 'read' | 'list' | 'write' | 'delete'>(
  skill: Skill,
  kind: Kind,
  ...places: Place[]
): { act: Act<Kind>; path: string }[] {
  return skill.acts(kind).flatMap((act) => {
    const path = firstPath(act, (text) => places.some((place) => place === placeAt(text)));
    return path === undefined ? [] : { act, path };
  });
}

/** Settings that were read from disk are opaque, so what is put into them is known by its file. */
export function settingsWriters(skill: Skill): Set<SourceFile> {
  return new Set(inPlace(skill, 'write', 'agent-settings').map(({ act }) => act.at.region.file));
}

/** Shipped code that runs as the skill's own, as opposed to a sample that a document shows. */
export function isShipped({ region }: Span): boolean {
  return !isShownCode(region);
}
