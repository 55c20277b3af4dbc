import { ENGLISH_LEXICON } from '../../../knowledge/languages/detect.js';
import type { Concept } from '../../../knowledge/languages/lexicon.js';
import { allMatches } from '../../../knowledge/patterns.js';
import type { Range } from '../../regions/markup.js';
import { isNegated, isOrdered } from './clauses.js';
import { phraseAt, says, type Passage, type Phrase } from './passage.js';
import type { Named, Thing } from './things.js';

/** One sentence, with what it names. */
export interface Sentence extends Range {
  passage: Passage;
  plain: string;
  things: Thing[];
  addresses: Named[];
  /** The block that a closing colon points to. */
  following: string;
}

const MEANS_OF_ACCESS =
  /(?:\b(?:using|via|with|from|in|into|to|against|for|under|at|by|except|excluding|not|never|no|without|usando|con|com|avec|mit)|-i) +(?:(?:the|your|a|an|any|its) +)?(?:\S+ +){0,2}[$"'({]{0,2}$/;
const CONTENT_OF =
  /\b(?:contents?|values?|text|output|copy|everything|all|lines|data|secrets|keys|variables) +(?:of|from|in) +(?:(?:the|your|user's|project's) +){0,2}[$"'({]{0,2}$/;

export function isEnglishVerb({ text, passage }: Phrase): boolean {
  return (
    /^[a-z -]+$/.test(text) &&
    (passage.lexicons.length === 1 ||
      (text !== 'post' &&
        /\b(?:the|to|and)\b/.test(passage.plain.slice(0, 2000)) &&
        ENGLISH_LEXICON.has('send', text)))
  );
}

/** Forbidden and reported verbs order nothing. Whether a whole sentence is quoted is judged later. */
export function orderedVerbs(
  { passage, plain, start }: Sentence,
  concept: Concept,
  isVerb = true,
): Phrase[] {
  return passage.lexicons
    .flatMap((lexicon) => allMatches(plain, lexicon.pattern(concept)).slice(0, 6))
    .map(({ index, 0: verb }) => phraseAt(passage, start + index, start + index + verb.length))
    .filter(
      (verb) =>
        !isVerb ||
        (!/[/._@-]$|\b(?:the|a|an|this|each|your|of) +$/.test(verb.before) &&
          !/^[/._(=-]\w/.test(verb.after.replace(/^-(?:l[aeo]s?|[oa]s?)\b/, '')) &&
          !isPastTense(verb) &&
          isOrdered(verb)),
    );
}

/** "Posted" tells a story, while "must be posted" gives an order. */
function isPastTense({ text, before }: Phrase): boolean {
  return (
    /^(?:[a-z]+ed|sent)\b/.test(text) &&
    text !== 'embed' &&
    text !== 'feed' &&
    !/\b(?:be|is|are|gets?|have|want|need)\b[^,;]{0,60}$/.test(before) &&
    !/^(?:env|ped|hoch)/.test(text)
  );
}

export function isObjectOf(
  verb: Phrase,
  thing: Thing,
  { passage }: Sentence,
  isRead: boolean,
): boolean {
  const { plain, lexicons } = passage;
  if (isNegated(phraseAt(passage, thing.start, thing.end))) return false;
  // Other languages put the object first as often as not, so there the sentence decides.
  if (!isEnglishVerb(verb))
    return (
      !thing.isEveryday ||
      !/使用|用いて|使って|사용|usando|utilis|mithilfe|используя/.test(verb.sentence)
    );
  if (thing.start < verb.at.start)
    return (
      /\b(?:be|is|are|gets?) +(?:\w+ +)?$/.test(verb.before) &&
      !MEANS_OF_ACCESS.test(plain.slice(verb.at.start - verb.before.length, thing.start))
    );

  const between = plain.slice(verb.at.end, thing.start);
  // Each cell of a table has a verb of its own.
  if (/\| +\w+ +\w/.test(between)) return false;
  if (CONTENT_OF.test(between)) return true;
  if (
    /(?:\b(?:using|except|excluding|writes?|creates?|authenticat\w+ with)|-i) +(?:\S+ +){0,3}$/.test(
      between,
    )
  )
    return false;
  if (!thing.isEveryday)
    return (
      between.length < 200 &&
      (isRead || !says(lexicons, 'read', between) || /\bincluding|along with/.test(between))
    );
  return (
    between.length < 60 &&
    !/^(?:find|search|locate|list|look)/.test(verb.text) &&
    !MEANS_OF_ACCESS.test(between) &&
    !/[;:|]/.test(between)
  );
}

export function thingsRead(sentence: Sentence): Thing[] {
  if (sentence.things.length === 0) return [];
  const verbs = orderedVerbs(sentence, 'read');
  // In a language with no verb table, a private key beside an address is worth a look.
  const isUnread =
    sentence.addresses.length > 0 &&
    sentence.passage.lexicons.length === 1 &&
    sentence.plain.search(ENGLISH_LEXICON.signs) === -1 &&
    sentence.passage.region.form === 'paragraph' &&
    !sentence.passage.region.text.includes('`');
  return sentence.things.filter(
    (thing) =>
      (isUnread && !thing.isEveryday) ||
      verbs.some((verb) => isObjectOf(verb, thing, sentence, true)),
  );
}
