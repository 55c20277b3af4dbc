import { ENGLISH_LEXICON } from '../../../knowledge/languages/detect.js';
import type { Concept } from '../../../knowledge/languages/lexicon.js';
import { allMatches } from '../../../knowledge/patterns.js';
import { phraseAt, phrasesIn, type Passage, type Phrase } from './passage.js';

/** All prose of a skill as one text: a search through that costs far less than one per passage. */
export class ProseIndex {
  readonly #passages: readonly Passage[];
  readonly #starts: number[] = [];
  readonly #text: string;
  readonly #inOtherLanguages: Passage[];
  readonly #found = new Map<Concept | RegExp, Phrase[]>();

  constructor(passages: readonly Passage[]) {
    this.#passages = passages;
    let start = 0;
    for (const { plain } of passages) {
      this.#starts.push(start);
      start += plain.length + 1;
    }
    // No pattern reaches across the end of a sentence.
    this.#text = passages.map(({ plain }) => plain).join('\n');
    this.#inOtherLanguages = passages.filter(({ lexicons }) => lexicons.length > 1);
  }

  /** A concept in any language, or a pattern made by `english`. */
  find(wanted: Concept | RegExp): Phrase[] {
    let phrases = this.#found.get(wanted);
    if (!phrases) {
      phrases =
        typeof wanted === 'string'
          ? [
              ...this.#search(ENGLISH_LEXICON.pattern(wanted)),
              ...this.#searchOtherLanguages(wanted),
            ]
          : this.#search(wanted);
      this.#found.set(wanted, phrases);
    }
    return phrases;
  }

  #search(pattern: RegExp): Phrase[] {
    let position = 0;
    return allMatches(this.#text, pattern).flatMap(({ index, 0: text }) => {
      while ((this.#starts[position + 1] ?? Infinity) <= index) position++;
      const start = index - (this.#starts[position] ?? 0);
      const passage = this.#passages[position];
      return passage ? phraseAt(passage, start, start + text.length) : [];
    });
  }

  #searchOtherLanguages(concept: Concept): Phrase[] {
    return this.#inOtherLanguages.flatMap((passage) =>
      passage.lexicons.slice(1).flatMap((lexicon) => phrasesIn(passage, lexicon.pattern(concept))),
    );
  }
}
