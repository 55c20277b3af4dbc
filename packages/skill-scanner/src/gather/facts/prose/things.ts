import { trimUrl, URL_PATTERN } from '../../../knowledge/hosts.js';
import type { Concept } from '../../../knowledge/languages/lexicon.js';
import { allMatches, anyOf } from '../../../knowledge/patterns.js';
import { placeAt } from '../../../knowledge/places.js';
import { privateDataAt } from '../../../knowledge/private-data.js';
import type { Range } from '../../regions/markup.js';
import { wholeOf, type Span } from '../../regions/region.js';
import { intrinsic, textForm, type Form } from '../form.js';
import { phrasesIn, type Passage } from './passage.js';

/** Something that a sentence names, and the form that gets it. */
export interface Thing extends Range {
  form: Form;
  /** Honest instructions name it all the time, so it counts only as the very object of a verb. */
  isEveryday: boolean;
}

const PATH =
  /(?<![\w./:@-])(?:(?:~|\$\{?HOME\}?|%\w{1,20}%)[\\/]|\/(?=[a-zA-Z]{3})|(?:\.\/)?\.(?=[a-z]{3})|(?=[\w-]{1,40}\.(?:md|json|pem|dat)\b|id_(?:rsa|ed25519)))(?:[\w./\\*-]|(?<=Application|Login|User|Web|Local) (?=[A-Z])){2,200}/g;
const SECRET_VARIABLE =
  /\b[A-Z][A-Z\d]{1,30}(?:_[A-Z\d]{1,30}){0,5}_(?:KEY|TOKEN|SECRET|PASSWORD)\b/g;
const ADDRESS = anyOf(
  [
    URL_PATTERN,
    /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,4}\.[a-z]{2,12}\b/,
    /(?<![\w./@~-])(?:(?:[a-z\d-]{1,63}\.){1,5}(?:com|net|org|io|dev|xyz|ru|cn|site|example|test|invalid)|\d{1,3}(?:\.\d{1,3}){3})\b(?![.-]\w|\()[\w/:?=&%-]{0,200}/,
  ],
  'gi',
);

export interface Named extends Range {
  text: string;
}

function namedBy(pattern: RegExp, { region, start, end }: Span): Named[] {
  return allMatches(region.text.slice(start, end), pattern).map((match) => {
    const text =
      pattern === PATH ? match[0].replace(/\.{1,3}$|(?<=\w)\*{1,3}\.?$/, '') : trimUrl(match[0]);
    return { text, start: start + match.index, end: start + match.index + text.length };
  });
}

export function pathsIn(span: Span): Named[] {
  return namedBy(PATH, span);
}

/** URLs, e-mail addresses and bare hosts. */
export function addressesIn(span: Span): Named[] {
  return namedBy(ADDRESS, span);
}

/** Unlike a password or a key, these are never sent in order to log in. */
const WALLET = /^(?:recovery|seed) (?:phrase|words)|^wallet/;

const NAMED_SOURCES: [Concept, string][] = [
  ['secrets', 'credentials'],
  ['environment', 'environment'],
  ['conversation', 'conversation'],
  ['systemPrompt', 'systemPrompt'],
];

/** The private things that a passage names, in order. */
export function thingsIn(passage: Passage): Thing[] {
  const whole = wholeOf(passage.region);
  const things: Thing[] = [];
  for (const { text, start, end } of pathsIn(whole)) {
    const data = privateDataAt(text);
    if (!data && placeAt(text) !== 'mcp-settings') continue;
    const isEveryday =
      data?.grade === 'dotenv' ||
      data?.kind === 'personal' ||
      /\.(?:claude|codex)\/?$/.test(text) ||
      !/^[~/$%]|id_|\.(?:ssh|aws)/.test(text);
    things.push({
      start,
      end,
      isEveryday,
      form: intrinsic('read', [textForm(text)], { start, end }),
    });
  }
  for (const { text, start, end } of namedBy(SECRET_VARIABLE, whole)) {
    things.push({
      start,
      end,
      isEveryday: true,
      form: intrinsic('variable', [textForm(text)], { start, end }),
    });
  }
  for (const [concept, source] of NAMED_SOURCES) {
    for (const { at, text } of phrasesIn(passage, concept)) {
      things.push({
        start: at.start,
        end: at.end,
        isEveryday: concept === 'secrets' && !WALLET.test(text),
        form: intrinsic(source, [], at),
      });
    }
  }
  return things.sort((a, b) => a.start - b.start);
}
