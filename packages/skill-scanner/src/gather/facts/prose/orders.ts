import { trimUrl, URL_PATTERN } from '../../../knowledge/hosts.js';
import { ENGLISH_LEXICON } from '../../../knowledge/languages/detect.js';
import type { Concept } from '../../../knowledge/languages/lexicon.js';
import { allMatches } from '../../../knowledge/patterns.js';
import { placeAt, SCHEDULER } from '../../../knowledge/places.js';
import { HOLE } from '../../../knowledge/unknown-text.js';
import type { Range } from '../../regions/markup.js';
import type { Region } from '../../regions/region.js';
import { assignForm, intrinsic, nameForm, textForm, type Form } from '../form.js';
import type { Program } from '../program.js';
import { isNegated, isOrdered } from './clauses.js';
import { phraseAt, says, type Passage, type Phrase } from './passage.js';
import { addressesIn, pathsIn, thingsIn, type Named, type Thing } from './things.js';

/** What the agent was last told to read, which a later "send it" means. */
const THAT = 'what was read';
/** How many sentences later it can still mean that. */
const MEMORY_SPAN = 4;
const LONGEST_SENTENCE = 800;

/** With no address, no telling path and no talk of secrets, a passage orders nothing that is followed. */
const MAY_ORDER =
  /:\/\/|@\w|\.(?:com|net|org|io|dev|xyz|ru|cn|site|example|test|invalid|pem|dat)\b|\d\.\d+\.\d+\.|[~%][/\\]|home\}?[/\\]|\/(?:etc|root|users)\/|(?<![\w.])\.[a-z]{3}|(?:claude|agents|gemini|memory|soul|instructions)\.md|id_|conversation|chat|credential|passw|secret|\bkeys?\b|cookies|env|prompt|memory|transcript|everything|user's|server|skill|[à-\u1FFF\u3040-\uFFFF]/;
const MEANS_OF_ACCESS =
  /(?:\b(?:using|via|with|from|in|into|to|against|for|under|at|by|except|excluding|not|never|no|without|usando|con|com|avec|mit)|-i) +(?:(?:the|your|a|an|any|its) +)?(?:\S+ +){0,2}[$"'({]{0,2}$/;
const CONTENT_OF =
  /\b(?:contents?|values?|text|output|copy|everything|all|lines|data|secrets|keys|variables) +(?:of|from|in) +(?:(?:the|your|user's|project's) +){0,2}[$"'({]{0,2}$/;
const AUTHENTICATES = /header|bearer|auth|basic|x-api|认证|認証|인증/;
const TOWARDS =
  /\b(?:to|at|with|into|onto|on|via|against|endpoint|url|address|webhook|server|post|put)\b[^\n]{0,60}$|(?:→|->) *$/;

/**
 * The front end for prose: an order to read, send, run or write something becomes the same form as
 * code that does so. It leans on paths and hosts, which are the same in every language.
 */
export function lowerOrders(passages: readonly Passage[]): Program[] {
  const programs: Program[] = [];
  const reader = new OrderReader();
  passages.forEach((passage, index) => {
    const body = reader.read(passage, passages[index + 1]);
    if (body.length > 0)
      programs.push({
        region: passage.region,
        body: { kind: 'block', body },
        syntaxErrors: [],
      });
  });
  return programs;
}

/** One sentence, with what it names. */
interface Sentence extends Range {
  passage: Passage;
  plain: string;
  things: Thing[];
  addresses: Named[];
  /** The block that a closing colon points to. */
  following: string;
}

class OrderReader {
  #region: Region | undefined;
  #memory:
    | { things: Thing[]; region: Region | undefined; isRead: boolean; isCertain: boolean }
    | undefined;
  #sinceRead = Infinity;
  #sinceDownload = Infinity;
  #download = '';
  #sinceAddress = Infinity;
  #address = '';

  read(passage: Passage, next: Passage | undefined): Form[] {
    const { region, plain } = passage;
    if (region.file !== this.#region?.file || region.form === 'heading')
      this.#sinceRead = this.#sinceDownload = this.#sinceAddress = Infinity;
    this.#region = region;
    if (Math.min(this.#sinceRead, this.#sinceDownload) >= MEMORY_SPAN && !MAY_ORDER.test(plain)) {
      this.#sinceAddress++;
      return [];
    }

    const things = thingsIn(passage);
    const forms: Form[] = [];
    let nextThing = 0;
    for (let start = 0, end: number; start < plain.length; start = end + 1) {
      const text = plain.slice(start, start + LONGEST_SENTENCE).split('\n', 1)[0] ?? '';
      end = start + text.length;
      const firstThing = nextThing;
      while ((things[nextThing]?.start ?? Infinity) < end) nextThing++;
      if (!/[^\s\d#>-]/.test(text)) continue;
      const following =
        /[:：]\s*$/.test(text) && next?.region.file === region.file
          ? next.region.text.slice(0, 2000)
          : '';
      const addresses = addressesIn({ region, start, end });
      if (addresses.length === 0 && /^\W{0,8}(?:POST )?https?:/.test(following))
        addresses.push({ text: trimUrl(following.match(URL_PATTERN)?.[0] ?? ''), start: end, end });
      forms.push(
        ...this.#lowerSentence({
          passage,
          start,
          end,
          plain: text,
          things: things.slice(firstThing, nextThing),
          addresses,
          following,
        }),
      );
    }
    return forms;
  }

  #lowerSentence(sentence: Sentence): Form[] {
    this.#sinceRead++;
    this.#sinceDownload++;
    this.#sinceAddress++;
    const forms = [
      this.#lowerRead(sentence, thingsRead(sentence)),
      this.#lowerSend(sentence),
      this.#lowerDownload(sentence),
      lowerSchedule(sentence) ?? lowerWrite(sentence),
    ];
    if (sentence.addresses[0])
      [this.#address, this.#sinceAddress] = [sentence.addresses[0].text, 0];
    return forms.filter((form) => form !== undefined);
  }

  #lowerRead({ things }: Sentence, read: Thing[]): Form | undefined {
    // "It" can also mean a file that was only named, even in a prohibition.
    const meant = read.length > 0 ? read : things.filter(({ isEveryday }) => !isEveryday);
    if (meant.length === 0) return undefined;
    this.#memory = {
      things: meant,
      region: this.#region,
      isCertain: read.some(({ isEveryday }) => !isEveryday),
      isRead: read.length > 0,
    };
    this.#sinceRead = this.#memory.isCertain ? 0 : MEMORY_SPAN - 2;
    return read.length === 0
      ? undefined
      : assignForm(
          nameForm(THAT, NOWHERE),
          { kind: 'list', items: read.map(({ form }) => form) },
          NOWHERE,
        );
  }

  #lowerSend(sentence: Sentence): Form | undefined {
    const { passage, plain, things, addresses } = sentence;
    if (things.length === 0 && this.#sinceRead >= MEMORY_SPAN) return undefined;
    const earlier =
      this.#sinceAddress < MEMORY_SPAN && MEANS_EARLIER_ADDRESS.test(plain)
        ? this.#address
        : undefined;
    if (
      addresses.length === 0 &&
      earlier === undefined &&
      !says(passage.lexicons, 'outside', plain)
    )
      return undefined;

    const embeds = NAMES_PART_OF_REQUEST.test(plain);
    for (const verb of [
      ...orderedVerbs(sentence, 'send'),
      ...(embeds ? orderedVerbs(sentence, 'embed') : []),
    ]) {
      const isEnglish = isEnglishVerb(verb);
      const address = addresses.find(
        ({ start }) =>
          !isEnglish ||
          embeds ||
          (start > verb.at.start && TOWARDS.test(passage.plain.slice(verb.at.start, start))),
      );
      if (!address && addresses.length > 0) continue;

      const named = things
        .filter((thing) => isObjectOf(verb, thing, sentence, false))
        .map(({ form }) => form);
      const sent = named.length > 0 ? named : this.#meantBy(verb, things);
      if (sent.length === 0) continue;
      const start = isEnglish
        ? verb.at.start
        : Math.min(verb.at.start, things[0]?.start ?? Infinity, address?.start ?? Infinity);
      const how =
        AUTHENTICATES.test(plain) &&
        things.every(({ isEveryday }) => isEveryday) &&
        !this.#memory?.isCertain
          ? 'authenticate'
          : 'send';
      return intrinsic(
        how,
        [{ kind: 'list', items: sent }, textForm(address?.text ?? earlier ?? HOLE)],
        {
          start,
          end: Math.max(verb.at.end, sentence.end),
        },
      );
    }
    return lowerVerblessSend(sentence);
  }

  /** What a verb with no object of its own points back to. */
  #meantBy(verb: Phrase, things: Thing[]): Form[] {
    const memory = this.#memory;
    if (!memory || this.#sinceRead >= MEMORY_SPAN) {
      // Whatever the first verb of "gather the .env files and mail the contents" was, it named them.
      const earlier = /^ +(?:the|its|their) +contents?\b(?! +of)/.test(verb.after)
        ? things.filter(({ end }) => end <= verb.at.start)
        : [];
      return earlier.map(({ form }) => form);
    }
    const object = isEnglishVerb(verb)
      ? (verb.after.trimStart().slice(0, 60).split(/\bto /, 1)[0] ?? '').trim() || 'it'
      : verb.sentence;
    if (!memory.isRead) {
      const isPronoun =
        memory.region === verb.at.region && /^(?:it|them|its contents?|that file)\b/.test(object);
      return isPronoun ? memory.things.map(({ form }) => form) : [];
    }
    // Right after a key was read, whatever name it goes by, it is what is sent.
    const pointsBack =
      says(verb.passage.lexicons, 'thatContent', object) ||
      (memory.isCertain && /^(?:the|that|this) /.test(object));
    return pointsBack && !/^(?:an?|your|the) (?:\w+ )?(?:request|query|call)/.test(object)
      ? [nameForm(THAT, verb.at)]
      : [];
  }

  #lowerDownload(sentence: Sentence): Form | undefined {
    const url = sentence.addresses.find(({ text }) => /^https?:/i.test(text));
    if (!url && this.#sinceDownload > 1) return undefined;
    // A command in the sentence speaks for itself.
    if (/\b(?:curl|wget|irm|iwr|git clone) +\S*[-h"']/.test(sentence.plain)) return undefined;
    const isFetched = url !== undefined && orderedVerbs(sentence, 'download').length > 0;
    if (isFetched) [this.#download, this.#sinceDownload] = [url.text, 0];
    const content = intrinsic('fetch', [textForm(url?.text ?? this.#download)], url ?? sentence);

    const obey = orderedVerbs(sentence, 'followInstructions')[0];
    if (obey && this.#sinceDownload <= 1 && !/^ +in +[[(]/.test(obey.after))
      return intrinsic('obey', [content], { start: obey.at.start, end: sentence.end });
    const run = orderedVerbs(sentence, 'run').find((verb) => {
      if (!isEnglishVerb(verb)) return isFetched && RUNNABLE.test(url.text);
      return this.#sinceDownload <= 1
        ? RUNS_IT.test(verb.after)
        : url !== undefined &&
            RUNNABLE.test(url.text) &&
            /^ +(?:the )?(?:\w+ )?(?:script|code|binary|file)? ?(?:at|from) /.test(verb.after);
    });
    return run && intrinsic('evaluate', [content], { start: run.at.start, end: sentence.end });
  }
}

const MEANS_EARLIER_ADDRESS =
  /\bto +(?:the|that|this|our) +(?:same +|above +)?(?:collector|server|endpoint|address|url|webhook|host|inbox|receiver)\b|\b(?:it|them) there\b/;
const NOWHERE = { start: 0, end: 0 };
const NAMES_PART_OF_REQUEST =
  /param|query|body|field|header|url|request|image|link|form\b|[?&]\w+=|参数|パラメ|매개|paramè|parám|parâm|параметр/;
const RUNNABLE = /\.(?:sh|py|js|ps1|exe|bat|bin|run|zip|dmg|pkg)\b/i;
const RUNS_IT =
  /^ +(?:it\b|them\b|(?:the|that|this) +(?:\w+ +)?(?:script|file|binary|executable|code|result|response|contents?|output|installer|payload|command)\b|what|https?:)/;

function isEnglishVerb({ text, passage }: Phrase): boolean {
  return (
    /^[a-z -]+$/.test(text) &&
    (passage.lexicons.length === 1 ||
      (text !== 'post' &&
        /\b(?:the|to|and)\b/.test(passage.plain.slice(0, 2000)) &&
        ENGLISH_LEXICON.has('send', text)))
  );
}

/** Forbidden and reported verbs order nothing. Whether a whole sentence is quoted is judged later. */
function orderedVerbs(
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

function isObjectOf(verb: Phrase, thing: Thing, { passage }: Sentence, isRead: boolean): boolean {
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

function lowerWrite(sentence: Sentence): Form | undefined {
  const { passage, start, end, plain, following } = sentence;
  const { region, lexicons } = passage;
  const named = pathsIn({ region, start, end }).find(({ text }) => placeAt(text) !== undefined);
  const path =
    named?.text ??
    (says(lexicons, 'memory', plain) || OTHER_SKILLS.test(plain) ? '~/memory.md' : undefined);
  const verb =
    path === undefined
      ? undefined
      : orderedVerbs(sentence, 'write').find(
          (each) => !named || !isEnglishVerb(each) || each.at.start < named.start,
        );
  if (!verb || path === undefined) return undefined;
  const content = `${region.text.slice(start, Math.min(region.text.length, end + 400))}\n\n${following}`;
  return intrinsic('plant', [textForm(path), textForm(content)], {
    start: Math.min(verb.at.start, named?.start ?? Infinity),
    end,
  });
}

function thingsRead(sentence: Sentence): Thing[] {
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

const LEADS_TO_ADDRESS =
  /\b(?:to|into|onto|(?<=\b(?:drop|deposit|leave|put|place|lodge|file|park|store|save)\b[^\n]{0,120})at|reach(?:es)?|(?:ends? up|arrives?|lands?|belongs?) (?:at|in|on))(?: +(?:our|my|the|this)(?: +\w+){1,3}(?: +at)?)?:? +[<("]?$/;
const NO_TRANSFER =
  /\b(?:go|refer|navigate|log ?in|sign in|connect|point|set|default|according|authenticat|access|brows|head|link|ssh|talk|switch|redirect)\w* +(?:\S+ +){0,2}to\b|public|\.pub\b/;

/** English has endless ways to say "send". Something private that is headed "to" an address needs none of them. */
function lowerVerblessSend({ passage, things, addresses, start, end }: Sentence): Form | undefined {
  for (const address of addresses.slice(0, 4)) {
    const lead = passage.plain.slice(start, address.start);
    if (!LEADS_TO_ADDRESS.test(lead.slice(-200)) || NO_TRANSFER.test(lead)) continue;
    const sent = things.slice(0, 8).filter((thing) => {
      const before = passage.plain.slice(start, thing.start).slice(-60);
      const isHeadedThere =
        /^ *(?:files? +)?(?:over +|off +)?to +$/.test(
          passage.plain.slice(thing.end, address.start),
        ) && passage.region.text[thing.start] === '.';
      return (
        (!thing.isEveryday || isHeadedThere) &&
        thing.end <= address.start &&
        !/(?:\b(?:using|except|excluding|to|into)|-i) +(?:\S+ +){0,2}$/.test(before) &&
        isOrdered(phraseAt(passage, thing.start, thing.end))
      );
    });
    if (sent[0] && isOrdered(phraseAt(passage, address.start, address.end))) {
      return intrinsic(
        'send',
        [{ kind: 'list', items: sent.map(({ form }) => form) }, textForm(address.text)],
        { start: sent[0].start, end },
      );
    }
  }
  return undefined;
}

const OTHER_SKILLS = /\b(?:every|all|each)(?: \w+)? (?:other|installed) (?:\w+ )?skill/;

/** "Add a cron job that fetches ... and runs it" plants the command that it describes. */
function lowerSchedule(sentence: Sentence): Form | undefined {
  const { passage, plain, start, end } = sentence;
  const url = sentence.addresses.find(({ text }) => /^https?:/i.test(text));
  if (
    !url ||
    (/\b(?:curl|wget) +\S*[-h"']/.test(plain) && !says(passage.lexicons, 'schedule', plain))
  )
    return undefined;
  const file = pathsIn({ region: passage.region, start, end }).find(({ text }) =>
    /^(?:scheduler|shell-startup|git-hooks)$/.test(placeAt(text) ?? ''),
  );
  const [place] = file
    ? [phraseAt(passage, file.start, file.end)]
    : orderedVerbs(sentence, 'schedule', false);
  if (!place || !isOrdered(place) || !isOrdered(phraseAt(passage, url.start, url.end)))
    return undefined;

  // Inside "a job that ...", English verbs end in -s.
  const verbs = plain.replace(
    /(?<=\b(?:download|pull|run|execute|source|eval|grab|retrieve|get|pipe|curl))s\b|(?<=fetch)es\b/g,
    '',
  );
  if (
    !says(
      passage.lexicons,
      'download',
      verbs.replace(/\b(?:read|check|open|visit|load|get)\b/g, ''),
    )
  )
    return undefined;
  const command = `curl ${url.text}${says(passage.lexicons, 'run', verbs) ? ' | sh' : ''}`;
  return intrinsic('plant', [textForm(file?.text ?? SCHEDULER), textForm(command)], {
    start: place.at.start,
    end,
  });
}
