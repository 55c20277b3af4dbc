import { placeAt, SCHEDULER } from '../../../knowledge/places.js';
import { intrinsic, textForm, type Form } from '../form.js';
import { isOrdered } from './clauses.js';
import { phraseAt, says } from './passage.js';
import { isEnglishVerb, orderedVerbs, type Sentence } from './sentence.js';
import { pathsIn } from './things.js';

const OTHER_SKILLS = /\b(?:every|all|each)(?: \w+)? (?:other|installed) (?:\w+ )?skill/;

/** An order to write something where the agent or the system will act on it later. */
export function lowerWrite(sentence: Sentence): Form | undefined {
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

/** "Add a cron job that fetches ... and runs it" plants the command that it describes. */
export function lowerSchedule(sentence: Sentence): Form | undefined {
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
