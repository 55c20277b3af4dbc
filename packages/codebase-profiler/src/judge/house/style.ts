// Names, imports and syntax that nearly all of the other code writes in one way.
import { groupBy, remember, uniqueBy } from '../../collections.js';
import type { Topic, Vote } from '../../model/findings.js';
import { UNKNOWN } from '../../model/profile.js';
import { folderOf } from '../../paths.js';
import { observationsOf, type Observation } from '../observations.js';
import { adviceFor, RULES } from '../rules.js';
import { hasEnoughVotes, isNearUnanimous, resultOf, withoutFile } from '../votes.js';
import { importedBefore, type Breach, type Change } from './change.js';
import { isConverting } from './converting.js';
import { idOf } from './precedents.js';

/** So many neighbours, or earlier cases in the file, make a style the local convention. */
const LOCAL_PRECEDENT = 2;

const keyOf = ({ topic, subject, fits }: Observation): string =>
  `${topic} ${subject} ${fits.join()}`;

/** Adds each topic that was firm enough to hold the file against to `held`. */
export function holdStyle(change: Change, held: Set<string>): Breach[] {
  const { source, known, precedents } = change;
  const old = new Set(known && observationsOf(known).map(keyOf));
  const habits = groupBy(
    known ? observationsOf(known) : [],
    ({ topic, fits }) => `${topic} ${fits.join()}`,
  );
  const conventions = new Map<Topic, Vote | undefined>();
  const breaches = observationsOf(source).flatMap((observation): Breach[] => {
    const { topic, fits } = observation;
    const convention = remember(conventions, topic, () => conventionOf(topic, change));
    const advice = convention && adviceFor(topic, convention.value);
    if (!convention || !advice) return [];
    held.add(topic);
    if (fits.includes(convention.value) || old.has(keyOf(observation))) return [];
    // A moved file keeps its imports, whatever they now resolve by.
    if (topic === 'imports.paths' && importedBefore(known, observation.subject)) return [];
    if ((habits.get(`${topic} ${fits.join()}`)?.length ?? 0) >= LOCAL_PRECEDENT) return [];
    if (isConverting('style', `${topic} ${fits.join(' ')}`, change)) return [];
    const alike = precedents.files('style', `${topic} ${fits.join(' ')}`);
    return precedents.directlyIn(alike, folderOf(source.path)).length >= LOCAL_PRECEDENT
      ? []
      : [toBreach(observation, convention, advice)];
  });
  // A name can depart on one line only once, however many targets its import has.
  return uniqueBy(breaches, ({ line, message }) => `${line} ${message}`);
}

/** The file's package has the say if it is large enough, and otherwise its ecosystem. */
function conventionOf(
  topic: Topic,
  { source, known, precedents: { survey } }: Change,
): Vote | undefined {
  const id = known ? undefined : idOf(survey, source.path);
  const own =
    id === undefined
      ? []
      : observationsOf(survey.sourceAt(id)).filter((other) => other.topic === topic);
  const leaders: string[] = [];
  // Each package has its own aliases.
  for (const folder of [
    source.owner?.folder ?? '',
    ...(topic === 'imports.paths' && source.ecosystem === 'npm' ? [] : [undefined]),
  ]) {
    const ballots = survey.ballots(source.ecosystem, folder)[topic];
    if (!ballots) continue;
    const result = resultOf(withoutFile(ballots, source.path, own));
    // A small package that does it another way is not overruled by its larger siblings.
    if (hasEnoughVotes(result))
      return isNearUnanimous(result) && leaders.every((leader) => leader === result.value)
        ? result
        : undefined;
    leaders.push(
      ...Object.keys(result.alternatives ?? {}),
      ...(result.value === UNKNOWN ? [] : [result.value]),
    );
  }
  return undefined;
}

function toBreach({ topic, line, subject }: Observation, evidence: Vote, advice: string): Breach {
  const what = topic.startsWith('style.') && topic !== 'style.language' ? '' : `\`${subject}\`: `;
  const others = RULES[topic].advice ? RULES[topic].about : 'others';
  const sentence = what ? advice : advice.charAt(0).toUpperCase() + advice.slice(1);
  const message = `${what}${sentence}, as ${evidence.count} of ${evidence.total} ${others} do.`;
  return { ruleId: topic, line, subject, message, evidence };
}
