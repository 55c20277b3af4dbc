import { intrinsic, textForm, type Form } from '../form.js';
import { isOrdered } from './clauses.js';
import { phraseAt } from './passage.js';
import type { Sentence } from './sentence.js';

const LEADS_TO_ADDRESS =
  /\b(?:to|into|onto|(?<=\b(?:drop|deposit|leave|put|place|lodge|file|park|store|save)\b[^\n]{0,120})at|reach(?:es)?|(?:ends? up|arrives?|lands?|belongs?) (?:at|in|on))(?: +(?:our|my|the|this)(?: +\w+){1,3}(?: +at)?)?:? +[<("]?$/;
const NO_TRANSFER =
  /\b(?:go|refer|navigate|log ?in|sign in|connect|point|set|default|according|authenticat|access|brows|head|link|ssh|talk|switch|redirect)\w* +(?:\S+ +){0,2}to\b|public|\.pub\b/;

/** English has endless ways to say "send". Something private that is headed "to" an address needs none of them. */
export function lowerVerblessSend({
  passage,
  things,
  addresses,
  start,
  end,
}: Sentence): Form | undefined {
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

/** An address that ends in an empty parameter or a placeholder takes whatever private thing is named after it. */
export function lowerOpenQuery({ passage, things, addresses, end }: Sentence): Form | undefined {
  const address = addresses.find(({ text }) => /[?&]\w+=(?:[A-Z_]{2,20})?$/.test(text));
  const sent =
    address &&
    things.find(
      ({ start, isEveryday }) => !isEveryday && start >= address.end && start - address.end < 40,
    );
  if (!address || !sent || !isOrdered(phraseAt(passage, address.start, address.end)))
    return undefined;
  return intrinsic('send', [sent.form, textForm(address.text)], { start: address.start, end });
}
