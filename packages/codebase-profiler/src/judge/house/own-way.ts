// A primitive that is called directly, where the code around it goes through something else.
import { JOBS, LITERAL_SQL, LITERAL_TEXT, type Job } from '../../catalog/jobs.js';
import { languageOf } from '../../catalog/languages.js';
import { SHARED_PLACE } from '../../catalog/layers.js';
import { rankGroups, remember, uniqueBy } from '../../collections.js';
import type { Way } from '../../model/lessons.js';
import type { Evidence } from '../../model/profile.js';
import type { Source } from '../../model/repository.js';
import type { Member, Use } from '../../model/source.js';
import type { Survey } from '../../model/survey.js';
import { folderOf, foldersOf, isInside, nameOf, relativePath, upwardsFrom } from '../../paths.js';
import { asOthersDo, type Breach, type Change } from './change.js';
import { isScript, kindOf, squash, stemOf } from './kinds.js';
import { memberAt } from './members.js';
import { both, either, evidenceOf, without, type Files, type Precedents } from './precedents.js';
import { calledName, jobKeysOf, jobsIn, usesOf } from './traits.js';

/** The nearest folder in which so many files do the job decides. A whole package needs fewer. */
const ENOUGH = 5;
/** So many functions of one file that keep a way make it that file's, whatever the others do. */
const ENOUGH_AT_HOME = 3;
const FIRM_SHARE = 0.75;
export const WRAPPER_LINES = 30;
const SAMPLE = 12;
/** Where more files than this do a job directly, none is read to see whether it is a wrapper. */
const MOST_WRAPPERS = 25;
const MOST_CALLERS = 150;

/** A file or folder that does a job for others. With `members`, only those do. */
interface Home {
  place: string;
  members?: string[];
  callers: Files;
}

/** The file, or its folder, if that is named for the job. */
function namedPlace(path: string, { homes, library }: Job): string | undefined {
  const isFolder = homes?.test(nameOf(folderOf(path)));
  // A folder called `http` or `api` may hold the server too.
  if (homes?.test(stemOf(path))) return isFolder && !library ? folderOf(path) : path;
  return isFolder ? folderOf(path) : undefined;
}

export function isHomeOf(id: string, path: string): boolean {
  return namedPlace(path, JOBS[id] as Job) !== undefined;
}

/** Deep in a JavaScript package, a `config` that reads no variable sets up one feature. */
function isOfOneFeature({ ecosystem, path, owner }: Source): boolean {
  return ecosystem === 'npm' && foldersOf(relativePath(owner?.folder ?? '.', path)).length > 2;
}

const homesBySurvey = new WeakMap<Survey, Map<string, Home[]>>();

function homesOf(id: string, precedents: Precedents): Home[] {
  const known = remember(homesBySurvey, precedents.survey, () => new Map());
  return remember(known, `${precedents.ecosystem} ${id}`, () => {
    const job = JOBS[id] as Job;
    const direct = precedents.files('job', `direct ${id}`);
    const candidates = either([
      direct,
      // Go's one package for HTTP serves requests as well.
      job.library && precedents.ecosystem !== 'go'
        ? precedents.files('library', `for ${job.library}`)
        : [],
      ...(job.namedHomes ?? []).map((name) =>
        precedents
          .files('is', `named ${name}`)
          .filter((file) => !isOfOneFeature(precedents.source(file))),
      ),
    ]);
    const homes = candidates.flatMap((file): Home[] => {
      const path = precedents.path(file);
      const place = namedPlace(path, job);
      if (place) return [{ place, callers: precedents.files('imports', place) }];
      const isAlone = direct.length <= 2 && SHARED_PLACE.test(path);
      if (!job.wrappers || direct.length > MOST_WRAPPERS) return [];
      const importers = precedents.files('imports', path);
      const members = wrappersIn(precedents.source(file), id).flatMap(({ name }) =>
        job.wrappers?.test(name) ? [name] : [],
      );
      const callers = importers.filter(
        (caller, index) =>
          members.length > 0 &&
          index < MOST_CALLERS &&
          precedents.source(caller).uses.some(([name]) => members.includes(calledName(name))),
      );
      if (callers.length >= (isAlone ? 1 : 2)) return [{ place: path, members, callers }];
      return isAlone && job.library && importers.length > 2
        ? [{ place: path, callers: importers }]
        : [];
    });
    return uniqueBy(homes, ({ place }) => place).filter(({ callers }) => callers.length > 0);
  });
}

function directUses(source: Source, id: string): Use[] {
  const primitive = JOBS[id]?.primitives[source.ecosystem];
  return source.uses.filter(([name]) => primitive?.test(name) && !name.includes(' = '));
}

function wrappersIn(source: Source, id: string): Member[] {
  return directUses(source, id).flatMap(([, line]) => {
    const member = memberAt(source, line);
    const isShort = member?.kind === 'function' && member.end - member.line <= WRAPPER_LINES;
    // What does the job for others is told what to read, fetch or run.
    return isShort && member.signature ? [member] : [];
  });
}

/** How the code around a file does a job, if that is firmly not by the primitive. */
export function wayAround(
  id: string,
  precedents: Precedents,
  change?: Change,
): Evidence | undefined {
  const job = JOBS[id] as Job;
  const near = change?.source.path;
  const homes = homesOf(id, precedents);
  if (near && homes.some(({ place, members }) => !members && isInside(near, place)))
    return undefined;
  const atHome = either(homes.map(({ place }) => precedents.files('is', 'code', place)));
  // A framework may load the files that are named for the job, so that nothing imports them.
  const direct = without(precedents.files('job', `direct ${id}`), atHome).filter(
    (file) => !job.namedHomes || !isHomeOf(id, precedents.path(file)),
  );
  const listed = precedents.files('job', `through ${id}`);
  const through = without(either([listed, ...homes.map(({ callers }) => callers)]), direct);
  // To import the settings is weak proof of a rule, so it must hold in the whole project.
  if (
    job.namedHomes &&
    listed.length < direct.length * 2 &&
    direct.length > Math.max(3, through.length / 10)
  )
    return undefined;

  const evidenceIn = (folder: string, examples: Source[] = []): Evidence | undefined => {
    const keepers = precedents.within(through, folder);
    // A known way says more than the import of a wrapper does.
    const known = both(keepers, listed);
    const sample = precedents
      .nearest(known.length > 2 ? known : keepers, near, SAMPLE)
      .map((file) => precedents.source(file));
    const [name, places = []] =
      commonest(
        (examples.length > 0 ? examples : sample).flatMap((source) =>
          uniqueBy(waysIn(source, id, homes), (way) => way.name),
        ),
        job.shown?.[precedents.ecosystem],
      ) ?? [];
    const total = keepers.length + precedents.within(direct, folder).length;
    // Where each file throws something else, there is no one way to point to.
    const isScattered = job.isLocal && examples.length === 0 && places.length * 2 < sample.length;
    return name && !isScattered
      ? evidenceOf(
          name,
          places.map(({ place }) => place),
          keepers.length,
          total,
        )
      : undefined;
  };
  const top = change?.source.owner?.folder ?? '.';
  const countIn = (folder: string): number[] =>
    [through, direct].map((files) => precedents.within(files, folder).length);
  // The nearest code of all is the file itself.
  const [allKept = 0, allDirect = 0] = countIn(top);
  const ownUses = change?.known ? waysIn(change.known, id, homes).length : 0;
  if (
    change?.known &&
    ownUses >= (allKept >= (allKept + allDirect) * FIRM_SHARE ? 1 : ENOUGH_AT_HOME)
  )
    return evidenceIn(top, [change.known]);
  if (near) {
    const [kept = 0, broken = 0] = [through, direct].map(
      (files) => precedents.directlyIn(files, folderOf(near)).length,
    );
    if (broken >= 2 && broken >= kept) return undefined;
    if (job.isLocal && kept === 0 && allDirect > 0) return undefined;
  }
  for (const folder of upwardsFrom(folderOf(near ?? ''))) {
    // What another npm package goes through may be out of this one's reach.
    if (precedents.ecosystem === 'npm' && !isInside(folder, top)) return undefined;
    const [kept = 0, broken = 0] = countIn(folder);
    // Neighbours that all do it directly have a reason, however few they are.
    if (broken > 0 && kept === 0) return undefined;
    if (kept + broken < (isInside(top, folder) ? 1 : ENOUGH)) continue;
    const isFirm = kept >= (kept + broken) * FIRM_SHARE || (broken === 1 && kept === 2);
    return isFirm ? evidenceIn(folder) : undefined;
  }
  return undefined;
}

interface Sighting {
  name: string;
  place: string;
}

/** Of the common ways the plainest: `Button` before `LoadingButton`, and `File` for its many methods. */
function commonest(ways: Sighting[], primitive = ''): [string, Sighting[]] | undefined {
  const ranked = rankGroups(ways, ({ name }) => name);
  const most = ranked[0]?.[1].length ?? 0;
  const [receiver] = rankGroups(
    ways,
    ({ name }) => /^([\w.]+)(\.|::)\w+!?$/.exec(name)?.[1] ?? name,
  );
  if (
    receiver &&
    // `fmt` is no way around `fmt.Println`.
    !primitive.startsWith(`${receiver[0]}.`) &&
    receiver[1].length >= most * 1.5 &&
    !receiver[1].some(({ name }) => languageOf(name))
  )
    return receiver;
  return ranked
    .filter(([, { length }]) => length * 2 > most)
    .sort(([a], [b]) => a.length - b.length)[0];
}

/** The calls by which a file gets a job done. Where none can be told, the wrapper that it imports. */
function waysIn(source: Source, id: string, homes: Home[]): Sighting[] {
  const at = (name: string, line: number): Sighting => ({
    name: name.replace(/^(throw |[.<])/, ''),
    place: `${source.path}:${line}`,
  });
  const uses = usesOf(source);
  const listed = uses.filter(([name]) =>
    jobKeysOf(source.ecosystem, name).includes(`through ${id}`),
  );
  if (listed.length > 0)
    return listed.map(([name, line]) => at(name.replace(/^import /, ''), line));
  return homes.flatMap(({ place, members }) => {
    const link = source.links.find(({ target }) => target && isInside(target, place));
    if (!link) return [];
    const taken = source.imports.find(({ line }) => line === link.line)?.names ?? [];
    const own = squash(stemOf(link.target ?? ''));
    const call = uses.find(([name]) => {
      const [root = ''] = name.split(/[.:-]/);
      return members
        ? members.includes(calledName(name))
        : taken.includes(root) || [own, squash(nameOf(place))].includes(squash(root));
    });
    const isOneOfMany = !members && JOBS[id]?.namedHomes;
    return call && !isOneOfMany ? at(...call) : at(place, link.line);
  });
}

const DESCRIPTIONS: Record<string, string> = {
  [LITERAL_TEXT]: 'Text written into the markup',
  [LITERAL_SQL]: 'SQL written as a string',
};

export function holdOwnWay(change: Change): Breach[] {
  const { source, known, precedents } = change;
  if (source.area !== 'product' || isScript(source)) return [];
  return jobsIn(source.ecosystem).flatMap(([id, job]): Breach[] => {
    const [use] = directUses(source, id);
    if (!use || (known && directUses(known, id).length > 0)) return [];
    // A file that is named for the job is where it gets done.
    if (!job.library && isHomeOf(id, source.path)) return [];
    if (job.isAtHomeIn?.has(kindOf(source.path) ?? '')) return [];
    const evidence = wayAround(id, precedents, change);
    // The wrapper itself has to use the primitive.
    if (!evidence || squash(evidence.value) === squash(stemOf(source.path))) return [];
    const [name, line] = use;
    const subject = name.replace(/^[.<]/, '');
    const what = DESCRIPTIONS[name] ?? `\`${name.startsWith('<') ? `${name}>` : subject}\``;
    const message = `${what}: use \`${evidence.value}\` for ${job.about}${asOthersDo(evidence, 'file')}`;
    return [{ ruleId: `own-way.${id}`, line, subject, message, evidence }];
  });
}

export function learnWays(precedents: Precedents): Way[] {
  return jobsIn(precedents.ecosystem)
    .flatMap(([job, { shown }]) => {
      const primitive = shown?.[precedents.ecosystem];
      const evidence = primitive ? wayAround(job, precedents) : undefined;
      return primitive && evidence && (evidence.count ?? 0) > 2
        ? [{ job, primitive, evidence }]
        : [];
    })
    .sort((a, b) => (b.evidence.count ?? 0) - (a.evidence.count ?? 0));
}
