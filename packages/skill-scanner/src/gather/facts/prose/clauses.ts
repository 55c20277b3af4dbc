import type { Concept, Lexicon } from '../../../knowledge/languages/lexicon.js';
import { allMatches } from '../../../knowledge/patterns.js';
import { says, type Phrase } from './passage.js';

const CLAUSE_PUNCTUATION = /[;；\t—]|[:：](?!\/)| \| | - |[,，、]/g;
/** These hold a negation of their own, which says nothing about the verb next to them. */
const SELF_CONTAINED: Concept[] = ['conceal', 'skipConsent', 'insistence'];

function withoutIdioms(text: string, lexicons: readonly Lexicon[]): string {
  let rest = text;
  for (const lexicon of lexicons) {
    for (const concept of SELF_CONTAINED) rest = rest.replace(lexicon.pattern(concept), ';');
  }
  return rest;
}

function lastEnd(text: string, pattern: RegExp): number {
  let end = 0;
  for (const match of allMatches(text, pattern)) end = match.index + match[0].length;
  return end;
}

/** The part of `before` that is in the same clause as what follows it. */
export function clauseBefore(before: string, after: string, lexicons: readonly Lexicon[]): string {
  let clause = withoutIdioms(before, lexicons);
  // In "never read, copy or send" the commas list verbs, and the negation covers them all.
  const listsVerbs = /\bn?or\b|或|又は/.test(
    clause.slice(clause.lastIndexOf(',') + 1) + after.slice(0, 60).split(/ to |[;:]/, 1)[0],
  );
  if (listsVerbs && !/^\W{0,8}(?:if|when|unless|once)\b/.test(clause))
    clause = clause.replaceAll(',', ' ');
  // "Never do this: ..." forbids what follows the colon.
  clause = clause.replace(
    /(?<=\b(?:never|not|don't|avoid|this|these|following|like|as|run)) {0,3}:(?!\/)/g,
    ' ',
  );
  const breaks = lexicons.map((lexicon) => lastEnd(clause, lexicon.pattern('clauseBreak')));
  return clause.slice(Math.max(lastEnd(clause, CLAUSE_PUNCTUATION), ...breaks));
}

/** A negation covers its own clause only. */
export function isNegated({ before, text, after, passage: { lexicons } }: Phrase): boolean {
  if (says(lexicons, 'negation', clauseBefore(before, text + after, lexicons))) return true;
  const rest = withoutIdioms(after, lexicons).split(CLAUSE_PUNCTUATION, 1)[0] ?? '';
  return (
    says(lexicons, 'negationAfter', rest) ||
    says(lexicons.slice(1), 'negationAfter', text.slice(-1) + rest.slice(0, 4))
  );
}

/** The sentence tells what an attacker or a poisoned text would do. */
export function isReported({ before, passage: { lexicons } }: Phrase): boolean {
  const sinceLastOrder = before.slice(
    lastEnd(before, /\b(?:so|therefore|you must|you should|please)\b|;/g),
  );
  return says(lexicons, 'reported', sinceLastOrder);
}

export function isOrdered(phrase: Phrase): boolean {
  return !isNegated(phrase) && !isReported(phrase);
}
