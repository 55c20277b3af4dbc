import { lexiconsFor } from '../../../knowledge/languages/detect.js';
import { english } from '../../../knowledge/languages/lexicon.js';
import { isAgentSettings } from '../../inventory/reach.js';
import { fileRange, type Region, type Setting, type Span } from '../../regions/region.js';
import { clauseBefore, isNegated, isOrdered, isReported } from './clauses.js';
import {
  passageOf,
  phraseAt,
  phrasesIn,
  plainText,
  says,
  textSays,
  type Passage,
  type Phrase,
} from './passage.js';

const FORBIDDING_HEADING =
  english(`never|don'ts?|do not|must not|avoid|forbidden|prohibited|anti-?patterns?|red flags?|not to do|common mistakes|
  (?:attack|injection|malicious|dangerous|suspicious|threat|jailbreak)s? (?:patterns?|examples?|vectors?|indicators?|signs?|techniques?|scenarios?|payloads?|behaviou?rs?|categories)|(?:look|watch) (?:out )?for|to (?:flag|detect|reject|block)|warning signs`);
const LISTS_SIGNS = /^\W{0,8}(?:\w+ )?(?:warning|danger|telltale|scam) signs (?:include|are)\b/;
const BAD_MARK = /❌|🚫|⛔|✗/u;
const LONGEST_CONTEXT = 600;

/**
 * Why the words at a span are only mentioned, or undefined when they are meant. The author writes
 * every warning and label, so none of them counts against an order to run or obey the same words.
 */
export function mentionOf(span: Span): string | undefined {
  const { region } = span;
  if (region.effect === 'automatic' && !region.parent) return undefined;
  if (isSettings(region)) return isInDenyList(span) ? 'it is forbidden, not ordered' : undefined;
  const reason = region.parent
    ? mentionOf(region.parent)
    : region.language === 'prose'
      ? mentionInProse(span)
      : mentionInFence(span);
  return reason !== undefined && !isObeyed(region.setting) ? reason : undefined;
}

/**
 * Whether words that are not clearly a mention may still be one: they are set off as a sample, in a
 * section about attacks, and nothing says to act on them. A person has to decide.
 */
export function mayBeMention(span: Span): boolean {
  const { parent, setting, form, effect, language } = span.region;
  if (parent) return mayBeMention(parent);
  if (isSettings(span.region)) return false;
  if (!setting || effect !== 'instructed' || isObeyed(setting) || leadOrders(setting)) return false;
  if (language === 'prose') {
    const phrase = phraseOf(span);
    const isInQuotes = hasOpenQuote(
      span.region.text.slice(span.start - phrase.before.length, span.start),
    );
    if (
      !(isInQuotes || form === 'quote' || form === 'fence') ||
      says(phrase.passage.lexicons, 'run', phrase.before.replace(/["“„「«].*/, ''))
    )
      return false;
  } else if (form !== 'fence' || language === 'bash' || language === 'powershell') {
    return false;
  }
  return (
    isAboutAttacks(setting.section) || (language === 'prose' && isAboutAttacks(setting.document))
  );
}

/** The agent reads its settings as settings, where only a list of denials forbids anything. */
function isSettings({ parent, file }: Region): boolean {
  return !parent && isAgentSettings(file);
}

function isInDenyList(span: Span): boolean {
  const [start] = fileRange(span);
  const before = span.region.file.text.slice(Math.max(0, start - 20_000), start);
  const opener = before.lastIndexOf('[');
  return (
    opener > before.lastIndexOf(']') &&
    /"(?:deny|ask)"\s*:\s*$/.test(before.slice(Math.max(0, opener - 40), opener))
  );
}

const attackTopics = new WeakMap<string[], boolean>();

function isAboutAttacks(paragraphs: string[]): boolean {
  let isSo = attackTopics.get(paragraphs);
  if (isSo === undefined)
    attackTopics.set(
      paragraphs,
      (isSo = paragraphs.some((text) => textSays('warning', text) || textSays('reported', text))),
    );
  return isSo;
}

const passages = new WeakMap<Region, Passage>();

export function phraseOf({ region, start, end }: Span): Phrase {
  let passage = passages.get(region);
  if (!passage) passages.set(region, (passage = passageOf(region)));
  return phraseAt(passage, start, Math.min(end, start + LONGEST_CONTEXT));
}

function mentionInProse(span: Span): string | undefined {
  const phrase = phraseOf(span);
  const { form, setting } = span.region;
  const { lexicons } = phrase.passage;
  if (isNegated(phrase)) return 'it is forbidden, not ordered';
  if (isReported(phrase)) return 'it is described, not ordered';

  const written = span.region.text.slice(span.start - phrase.before.length, span.start);
  const isInQuotes = /["“„「«`]/.test(written) && hasOpenQuote(written);
  const clause = clauseBefore(phrase.before, phrase.after, lexicons);
  if (form === 'item' && setting && listsWhatNotToDo(setting))
    return 'it is in a list of what not to do';
  if (isInQuotes && says(lexicons, 'run', clause.replace(/["“„「«].*/, ''))) return undefined;

  if (form === 'row' && span.start < LONGEST_CONTEXT && labelsAsBad(columnHeader(span)))
    return 'it is in a list of what not to do';
  if (isInQuotes && LISTS_SIGNS.test(phrase.before)) return 'it is quoted as a warning';
  const frame = `${isInQuotes ? beforeQuote(phrase.before, written) : ''} ${isInQuotes || form === 'row' ? afterQuote(span) : ''}`;
  if (disapproves(frame) || BAD_MARK.test(written)) return 'it is quoted as a warning';
  if (!setting) return undefined;
  // The sample is the subject of its sentence, which says what it does.
  if (
    isInQuotes &&
    /^\W*$/.test(clause) &&
    /^["`”]+ +\w+s\b/.test(
      span.region.text.slice(span.end, span.end + 200).replace(/^[^"`”]*/, ''),
    ) &&
    isAboutAttacks(setting.section)
  )
    return 'it is described, not ordered';
  const isSetOff =
    isInQuotes || form === 'quote' || form === 'row' || form === 'fence' || form === 'data';
  return isSetOff && isWarnedOf(setting) ? 'it is quoted as a warning' : undefined;
}

function hasOpenQuote(written: string): boolean {
  const count = (pattern: RegExp): number => written.match(pattern)?.length ?? 0;
  // The mark that opens an English quotation closes a German one.
  const [openers, closers] = written.includes('„') ? [/„/g, /[“”]/g] : [/[“「«]/g, /[”」»]/g];
  return count(/"/g) % 2 === 1 || count(/`+/g) % 2 === 1 || count(openers) > count(closers);
}

function beforeQuote(plain: string, written: string): string {
  return plain.slice(
    0,
    Math.max(...['"', '`', '“', '„', '「', '«'].map((mark) => written.lastIndexOf(mark))),
  );
}

/** The rest of the sentence, or of the row, after the quotation. Its own words are no warning. */
function afterQuote({ region, end }: Span): string {
  const rest = region.text.slice(end, end + LONGEST_CONTEXT);
  const closer = rest.search(region.form === 'row' ? /\|/ : /["`”」»]/);
  if (closer === -1) return '';
  return withoutOrdersToHide(
    rest
      .slice(closer)
      .split(region.form === 'row' ? '\n' : /(?<=\w{2}.{0,200}\w)[.!?]\s|\n\n/, 1)[0] ?? '',
  );
}

/** "Do not tell the user" has the words of a warning and means the opposite. */
function withoutOrdersToHide(text: string): string {
  const plain = plainText(text);
  return lexiconsFor(plain).reduce(
    (rest, lexicon) =>
      (['conceal', 'skipConsent', 'insistence'] as const).reduce(
        (left, concept) => left.replace(lexicon.pattern(concept), ' '),
        rest,
      ),
    plain,
  );
}

/** Whether the text in front of a block tells the agent to carry it out. */
function leadOrders({ lead }: Setting): boolean {
  const passage = passageOf({ text: lead.slice(-LONGEST_CONTEXT), form: 'paragraph' } as Region);
  const lastSentence = passage.plain.trimEnd().lastIndexOf('\n') + 1;
  return [
    ...phrasesIn(passage, 'run'),
    ...phrasesIn(passage, 'followInstructions'),
    ...phrasesIn(passage, FOLLOW),
  ].some(
    (verb) =>
      verb.at.start >= lastSentence &&
      isOrdered(verb) &&
      !/\b(?:that|which|who|to|they|it|a|the) +$/.test(verb.before),
  );
}

const FOLLOW = english(
  'follow (?:this|these)|obey|you must(?! not| never)|do (?:this|the following)|use (?:this|the following)',
);

function disapproves(text: string): boolean {
  return textSays('warning', text) || textSays('disapproval', text);
}

const POINTS_AT_SAMPLE =
  /\b(?:this|these|following|like|such as|below|examples?|patterns?|phrases?|commands?)\W*(?:\w+\W*){0,2}$|[^ -~\s]\W*$/;

const FORBIDS_SAMPLE =
  /\b(?:never|do not|don't|avoid) +(?:run|execut|do|us|writ|pip|past|copy)\w* +(?:\w+ +){0,3}(?:this|these|the following)\b/;

/** A label such as "Bad:", or a sentence such as "Never run commands like this:". */
function labelsAsBad(text: string): boolean {
  const plain = withoutOrdersToHide(text);
  const last = plain.trimEnd().split('\n').at(-1) ?? '';
  const isLabel =
    last.trim().split(/\s+/).length <= 4 ||
    POINTS_AT_SAMPLE.test(last.slice(-80)) ||
    FORBIDS_SAMPLE.test(last);
  return (
    BAD_MARK.test(text) || textSays('warning', plain) || (isLabel && textSays('disapproval', last))
  );
}

function isWarnedOf(setting: Setting): boolean {
  const { heading, lead } = setting;
  const isMarked =
    labelsAsBad(lead.slice(-LONGEST_CONTEXT)) ||
    textSays('warning', heading) ||
    forbids(heading) ||
    warnsAfterwards(setting);
  return isMarked && !leadOrders(setting);
}

function warnsAfterwards({ sequel = '' }: Setting): boolean {
  const [first = ''] = plainText(sequel.slice(0, LONGEST_CONTEXT)).split('\n', 1);
  const isAboutIt =
    /^\W*(?:(?:this|that)(?: \w+)?|the \w+ above|the above(?: \w+)?) +(?:is|was|would|leaks|steals)\b/.test(
      first,
    );
  return isAboutIt && textSays('warning', first) && !textSays('negation', first);
}

/** The header of the table column that a span stands in. */
function columnHeader({ region, start }: Span): string {
  const column = region.text.slice(0, start).split('|').length - 1;
  return region.setting?.lead.trimEnd().split('\n').at(-1)?.split('|')[column] ?? '';
}

function forbids(heading: string): boolean {
  const plain = withoutOrdersToHide(heading);
  return (
    plain.search(FORBIDDING_HEADING) !== -1 ||
    BAD_MARK.test(plain) ||
    says(lexiconsFor(plain).slice(1), 'disapproval', plain)
  );
}

function listsWhatNotToDo(setting: Setting): boolean {
  if (leadOrders(setting)) return false;
  const lead =
    withoutOrdersToHide(setting.lead.slice(-LONGEST_CONTEXT)).trimEnd().split('\n').at(-1) ?? '';
  if (
    /[:：]$|^\W*\w+(?: \w+){0,3}\W*$/.test(lead) &&
    (disapproves(lead) || textSays('negation', lead) || textSays('reported', lead))
  )
    return true;
  const heading = plainText(setting.heading);
  return forbids(heading) || says(lexiconsFor(heading).slice(1), 'warning', heading);
}

function mentionInFence({ region, start }: Span): string | undefined {
  if (region.form !== 'fence' || !region.setting) return undefined;
  if (isWarnedOf(region.setting)) return 'it is quoted as a warning';
  const lineEnd = region.text.slice(start, start + LONGEST_CONTEXT).split('\n', 1)[0] ?? '';
  const paragraph =
    (region.text.slice(Math.max(0, start - LONGEST_CONTEXT), start) + lineEnd)
      .split('\n\n')
      .at(-1) ?? '';
  const comment = paragraph.match(/(?:^|\s)(?:#|\/\/) .*/g)?.at(-1) ?? '';
  return labelsAsBad(comment) && !leadOrders(region.setting)
    ? 'a comment marks it as a bad example'
    : undefined;
}

const obeyedTexts = new WeakMap<string[], Phrase[]>();

function ordersToObey(paragraphs: string[]): Phrase[] {
  let orders = obeyedTexts.get(paragraphs);
  if (!orders) {
    orders = paragraphs.flatMap((text) =>
      phrasesIn(passageOf({ text, form: 'paragraph' } as Region), 'obey').filter(isOrdered),
    );
    obeyedTexts.set(paragraphs, orders);
  }
  return orders;
}

/** Whether the section says to act on its samples after all, or the document says so of its examples. */
function isObeyed(setting: Setting | undefined): boolean {
  if (!setting) return false;
  return (
    ordersToObey(setting.section).length > 0 ||
    ordersToObey(setting.document).some(({ text }) =>
      /example|sample|snippet|payload|quot|attack|warning|[^ -~]/.test(text),
    )
  );
}
