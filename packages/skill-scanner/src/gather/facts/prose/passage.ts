import { lexiconsFor } from '../../../knowledge/languages/detect.js';
import type { Concept, Lexicon } from '../../../knowledge/languages/lexicon.js';
import { allMatches } from '../../../knowledge/patterns.js';
import type { Region, Span } from '../../regions/region.js';

/** A region of prose, ready to be searched. */
export interface Passage {
  region: Region;
  /** Lower case, without emphasis, with a line feed for each sentence's end. Offsets are the region's. */
  plain: string;
  lexicons: readonly Lexicon[];
}

/** Words that a search found, with the rest of their sentence. */
export interface Phrase {
  at: Span;
  passage: Passage;
  /** In the plain form, as are `before` and `after`. */
  text: string;
  before: string;
  after: string;
  sentence: string;
}

/** A sentence is cut off here, so that one endless line costs no more than many short ones. */
const LONGEST_HALF_SENTENCE = 400;

export function plainText(text: string, linesAreSentences = false): string {
  // A tab marks a line break after which a new clause seems to begin.
  const broken = text.replace(/\n(?=[A-Z][a-z]|[ \t]{0,8}[-*] )/g, '\t').replaceAll('İ', 'I');
  return broken
    .toLowerCase()
    .replace(linesAreSentences ? /[*`\u00A0]/g : /[*`\n\u00A0]/g, ' ')
    .replace(/_(?:(?<!\S_)|(?!\S))/g, ' ')
    .replaceAll('’', "'")
    .replace(/[.!?](?=\s|$)(?<!\b(?:e\.g|i\.e|etc|vs|\.)\.)|[。！？]/g, '\n');
}

export function passageOf(region: Region): Passage {
  const plain = plainText(region.text, region.form === 'data');
  return { region, plain, lexicons: lexiconsFor(plain) };
}

export function phraseAt(passage: Passage, start: number, end: number): Phrase {
  const { plain, region } = passage;
  const earlier = plain.slice(Math.max(0, start - LONGEST_HALF_SENTENCE), start);
  const before = earlier.slice(earlier.lastIndexOf('\n') + 1);
  const after = plain.slice(end, end + LONGEST_HALF_SENTENCE).split('\n', 1)[0] ?? '';
  const text = plain.slice(start, end);
  return {
    at: { region, start, end },
    passage,
    text,
    before,
    after,
    sentence: before + text + after,
  };
}

/** The phrase with a few sentences on either side. */
export function nearby({ at, passage }: Phrase): string {
  return passage.plain.slice(Math.max(0, at.start - 300), at.end + 300);
}

/** A concept is looked for in each language of the passage, a pattern as it is. */
export function phrasesIn(passage: Passage, wanted: Concept | RegExp): Phrase[] {
  const patterns =
    typeof wanted === 'string'
      ? passage.lexicons.map((lexicon) => lexicon.pattern(wanted))
      : [wanted];
  return patterns.flatMap((pattern) =>
    allMatches(passage.plain, pattern).map(({ index, 0: text }) =>
      phraseAt(passage, index, index + text.length),
    ),
  );
}

/** Whether plain text holds a concept in any of these languages. */
export function says(lexicons: readonly Lexicon[], concept: Concept, plain: string): boolean {
  return lexicons.some((lexicon) => lexicon.has(concept, plain));
}

/** The same, for text as it is written. */
export function textSays(concept: Concept, text: string): boolean {
  const plain = plainText(text);
  return says(lexiconsFor(plain), concept, plain);
}
