import { anyOf } from '../patterns.js';
import { CHINESE } from './chinese.js';
import { ENGLISH } from './english.js';
import { FRENCH } from './french.js';
import { GERMAN } from './german.js';
import { JAPANESE } from './japanese.js';
import { KOREAN } from './korean.js';
import { Lexicon } from './lexicon.js';
import { PORTUGUESE } from './portuguese.js';
import { RUSSIAN } from './russian.js';
import { SPANISH } from './spanish.js';

export const ENGLISH_LEXICON = new Lexicon(ENGLISH);
const ONLY_ENGLISH = [ENGLISH_LEXICON];
const BY_SCRIPT = [CHINESE, JAPANESE, KOREAN, RUSSIAN].map((language) => new Lexicon(language));
const LATIN = [SPANISH, PORTUGUESE, FRENCH, GERMAN].map((language) => new Lexicon(language));
const ANY_LATIN_SIGN = anyOf(LATIN.map(({ signs }) => signs));
const BEYOND_LATIN = /[а-яё\u3040-\u9FFF\uAC00-\uD7AF]/;

/**
 * The languages to read a lower-case passage in. English is always one, since it mixes with all
 * others. Of the Latin-script rest only the likeliest counts: their words overlap, and one's "in
 * the" is another's "not".
 */
export function lexiconsFor(text: string): Lexicon[] {
  let lexicons = ONLY_ENGLISH;
  if (BEYOND_LATIN.test(text)) {
    lexicons = [...lexicons, ...BY_SCRIPT.filter(({ signs }) => text.search(signs) !== -1)];
  }
  if (!ANY_LATIN_SIGN.test(text)) return lexicons;
  const counts = LATIN.map(({ signs }) => text.match(signs)?.length ?? 0);
  const likeliest = LATIN[counts.indexOf(Math.max(...counts))];
  return likeliest ? [...lexicons, likeliest] : lexicons;
}

/** Whether most of a long text is in a language that no lexicon covers. */
export function isInUnknownLanguage(text: string): boolean {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  if (words.length < 60) return false;
  const sample = `${words.slice(0, 2000).join(' ')} `;
  // Any language shares a word or a letter with one of these by chance.
  return [ENGLISH_LEXICON, ...BY_SCRIPT, ...LATIN].every(
    ({ signs }) => new Set(sample.match(signs)).size < 4,
  );
}
