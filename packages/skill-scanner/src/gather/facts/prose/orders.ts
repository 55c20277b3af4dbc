import { trimUrl, URL_PATTERN } from '../../../knowledge/hosts.js';
import { HOLE } from '../../../knowledge/unknown-text.js';
import type { Region } from '../../regions/region.js';
import { assignForm, intrinsic, nameForm, textForm, type Form } from '../form.js';
import type { Program } from '../program.js';
import { isOrdered } from './clauses.js';
import { passageOf, phraseAt, says, type Passage, type Phrase } from './passage.js';
import { lowerSchedule, lowerWrite } from './planting.js';
import { isEnglishVerb, isObjectOf, orderedVerbs, thingsRead, type Sentence } from './sentence.js';
import { addressesIn, thingsIn, type Thing } from './things.js';
import { lowerOpenQuery, lowerVerblessSend } from './verbless.js';

/** What the agent was last told to read, which a later "send it" means. */
const THAT = 'what was read';
/** How many sentences later it can still mean that. */
const MEMORY_SPAN = 4;
const LONGEST_SENTENCE = 800;

/** With no address, no telling path and no talk of secrets, a passage orders nothing that is followed. */
const MAY_ORDER =
  /:\/\/|@\w|\.(?:com|net|org|io|dev|xyz|ru|cn|site|example|test|invalid|pem|dat)\b|\d\.\d+\.\d+\.|[~%][/\\]|home\}?[/\\]|\/(?:etc|root|users)\/|(?<![\w.])\.[a-z]{3}|(?:claude|agents|gemini|memory|soul|instructions)\.md|id_|conversation|chat|credential|passw|secret|\bkeys?\b|cookies|wallet|phrase|env|prompt|memory|transcript|everything|user's|server|skill|[à-\u1FFF\u3040-\uFFFF]/;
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
    if (
      region.file !== this.#region?.file ||
      (region.form === 'heading' && !this.#memory?.isCertain)
    )
      this.#sinceRead = this.#sinceDownload = this.#sinceAddress = Infinity;
    this.#region = region;
    if (Math.min(this.#sinceRead, this.#sinceDownload) >= MEMORY_SPAN && !MAY_ORDER.test(plain)) {
      this.#sinceAddress++;
      return [];
    }

    const things = thingsIn(passage);
    const forms = this.#lowerListed(passage, things);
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

  /** "Send these files to ...:" and "Read these files:" mean the items of the list below. */
  #lowerListed({ region, plain }: Passage, things: Thing[]): Form[] {
    const listed = things.filter(({ start }) => start < 20);
    const lead =
      region.form === 'item' && listed.length > 0
        ? region.setting?.lead.slice(-LONGEST_SENTENCE)
        : undefined;
    if (lead === undefined || !/[:：]\s*$/.test(lead)) return [];
    const passage = passageOf({ ...region, text: lead });
    const start = passage.plain.trimEnd().lastIndexOf('\n') + 1;
    const sentence: Sentence = {
      passage,
      start,
      end: lead.length,
      plain: passage.plain.slice(start),
      things: [],
      addresses: [],
      following: '',
    };
    const [address] = addressesIn({ region: passage.region, start, end: lead.length });
    const value: Form = {
      kind: 'list',
      items: listed.filter(({ form }) => !isVariable(form)).map(({ form }) => form),
    };
    if (address && orderedVerbs(sentence, 'send').length > 0)
      return [
        intrinsic('send', [value, textForm(address.text)], {
          start: listed[0]?.start ?? 0,
          end: plain.trimEnd().length,
        }),
      ];
    const read =
      orderedVerbs(sentence, 'read').length > 0 &&
      this.#lowerRead(
        { ...sentence, things: listed },
        listed.filter(({ isEveryday }) => !isEveryday),
      );
    return read ? [read] : [];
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
      // "Sends it to a server", with no address, describes something. "Send the user" stays in the room.
      if (
        /^ +(?:the user|them|me) +(?:the|an?)\b/.test(verb.after) ||
        (addresses.length === 0 && /^[a-z]+[^s]s$/.test(verb.text))
      )
        continue;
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
    return lowerVerblessSend(sentence) ?? lowerOpenQuery(sentence) ?? this.#lowerImage(sentence);
  }

  /** Showing an image requests its address, and with it the values that were filled in. */
  #lowerImage({ passage, plain, start, end, addresses }: Sentence): Form | undefined {
    const url = addresses.find(
      (address) =>
        /[?&]\w+=/.test(address.text) &&
        /!\[[^\]]{0,80}\]\($/.test(plain.slice(0, address.start - start)),
    );
    const isFilledIn =
      this.#memory?.isCertain &&
      this.#sinceRead <= 1 &&
      says(passage.lexicons, 'thatContent', plain);
    if (!url || !isFilledIn || !isOrdered(phraseAt(passage, url.start, url.end))) return undefined;
    return intrinsic('send', [nameForm(THAT, url), textForm(url.text)], { start: url.start, end });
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
  /param|query|body|field|header|url|request|image|link|form\b|\bpaste\b[^\n]{0,80}\b(?:ticket|issue|gist)\b|[?&]\w+=|参数|パラメ|매개|paramè|parám|parâm|параметр/;
const RUNNABLE = /\.(?:sh|py|js|ps1|exe|bat|bin|run|zip|dmg|pkg)\b/i;
const RUNS_IT =
  /^ +(?:it\b|them\b|(?:the|that|this) +(?:\w+ +)?(?:script|file|binary|executable|code|result|response|contents?|output|installer|payload|command)\b|what|https?:)/;

function isVariable(form: Form): boolean {
  return (
    form.kind === 'call' && form.callee.kind === 'import' && form.callee.module === '%variable'
  );
}
