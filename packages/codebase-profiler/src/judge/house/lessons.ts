// The rules that `conform` would hold new code to, learned ahead of any change.
import { compareText } from '@assay/support/text';
import type { Ecosystem } from '../../catalog/languages.js';
import { CONTAINERS, REQUEST_KINDS, SHARED_PLACE } from '../../catalog/layers.js';
import { groupBy, rankGroups, remember, unique } from '../../collections.js';
import type { Helper, Kind, Lessons } from '../../model/lessons.js';
import type { Source } from '../../model/repository.js';
import type { Survey } from '../../model/survey.js';
import { folderOf, isInside, nameOf, upwardsFrom } from '../../paths.js';
import { isWiring, registrarsOf, testsOf } from './companions.js';
import { isComponent } from '../naming.js';
import { directionOf } from './direction.js';
import { habitsOf, traitsOf } from './habits.js';
import { isIndex, isScript, kindByName, kindOf } from './kinds.js';
import { learnWays } from './own-way.js';
import { homeOf, isBase, MIN_PEERS, MOST_PEERS, type Peers } from './peers.js';
import { Precedents, type Files } from './precedents.js';
import { learnChoices } from './rivals.js';
import { mainClassesOf } from './siblings.js';
import { calledName } from './traits.js';

/** More than a guide has room for, so that one which slips in rank is still known to hold. */
const MOST = 14;
/** So many files make a folder a kind of its own, whatever it is called. */
const LARGE_FOLDER = 4;

/** Every type has these. */
const SAYS_NOTHING: Partial<Record<Ecosystem, RegExp>> = {
  maven: /^([gs]et|is)[A-Z]/,
  cargo: /^(new|default|from|fmt)$/,
  go: /^(String|Error)$/,
};

export function learnLessons(survey: Survey, ecosystem: Ecosystem): Lessons {
  const precedents = new Precedents(survey, ecosystem, 'product');
  const code = precedents.files('is', 'code');
  return {
    ways: learnWays(precedents),
    choices: learnChoices(precedents),
    directions: learnDirections(code, precedents),
    kinds: learnKinds(code, precedents),
    helpers: learnHelpers(code, precedents),
  };
}

function learnDirections(code: Files, precedents: Precedents): Lessons['directions'] {
  const layersBelow = (top: string): string[] =>
    rankGroups(
      [...groupBy(code, (id) => folderOf(precedents.path(id)))].flatMap(([folder, files]) => {
        const layer = upwardsFrom(folder).findLast(
          (at) => !isInside(top, at) && !CONTAINERS.has(nameOf(at)),
        );
        return files.map(() => layer ?? '');
      }),
      (layer) => layer,
    )
      .flatMap(([folder]) => (folder ? [folder] : []))
      .slice(0, MOST * 2);
  const layers = unique([
    ...layersBelow('.'),
    ...layersBelow(homeOf(code.map((id) => precedents.path(id)))),
  ]);
  return layers
    .flatMap((lower) => {
      const found = layers
        .flatMap((upper) => {
          const { evidence } =
            (!isInside(upper, lower) &&
              !isInside(lower, upper) &&
              directionOf({ place: lower }, { place: upper }, precedents)) ||
            {};
          return evidence?.count && evidence.share === 1 ? [{ upper, evidence }] : [];
        })
        .sort((a, b) => (b.evidence.count ?? 0) - (a.evidence.count ?? 0));
      return found[0]
        ? [{ lower, uppers: found.map(({ upper }) => upper), evidence: found[0].evidence }]
        : [];
    })
    .sort((a, b) => (b.evidence.count ?? 0) - (a.evidence.count ?? 0));
}

function learnKinds(code: Files, precedents: Precedents): Kind[] {
  const names = new Map<string, string | undefined>();
  const nameFor = (path: string): string | undefined =>
    remember(names, path, () => kindByName(`${folderOf(path)}.`) ?? kindByName(path));
  const candidates = code.filter(
    (id) => !isIndex(precedents.path(id)) && !isScript(precedents.source(id)),
  );
  const named = groupBy(candidates, (id) => nameFor(precedents.path(id)));
  return rankGroups(candidates, (id) => {
    const [name, folder] = [nameFor(precedents.path(id)), folderOf(precedents.path(id))];
    // Two names that end alike, loose at the top, are chance.
    const isChance = CONTAINERS.has(nameOf(folder)) && (named.get(name)?.length ?? 0) < MIN_PEERS;
    return name && !isChance ? name : `${folder}/`;
  })
    .filter(
      ([key, { length }]) =>
        length >= (key.endsWith('/') || code.length > 200 ? LARGE_FOLDER : 2) &&
        !/^(util|helper)$/.test(key) &&
        // What lies loose at the top is of a kind only in a project that is flat.
        (!/^(\.|src|lib)\/$/.test(key) || length * 4 >= candidates.length),
    )
    .slice(0, MOST)
    .flatMap(([key, files]): Kind[] => {
      const name = key.endsWith('/') ? undefined : key;
      const home = homeOf(files.map((id) => precedents.path(id)));
      const all = precedents.within(files, home);
      // So are two in folders that have nothing else in common.
      if (name && all.length < MIN_PEERS && CONTAINERS.has(nameOf(home))) return [];
      const sources = precedents
        .nearest(all, undefined, MOST_PEERS)
        .map((id) => precedents.source(id))
        .filter((source) => !isBase(source));
      if (sources.length < 2) return [];
      const peers: Peers = { noun: key, isNamed: name !== undefined, all, sources };
      const classes = mainClassesOf(sources);
      const handlers = REQUEST_KINDS.has(key)
        ? sources.flatMap((source) =>
            source.members.flatMap((member) =>
              member.kind === 'function' || member.kind === 'handler' ? [{ source, member }] : [],
            ),
          )
        : [];
      const habits = [
        ...(classes.length >= sources.length * 0.7 ? habitsOf(classes, precedents) : []).filter(
          ({ sort, isLoose }) => sort !== 'call' && !(sort === 'base' && isLoose),
        ),
        ...habitsOf(handlers, precedents).filter(({ sort }) => sort === 'guard' || sort === 'call'),
      ];
      const typical = classes.filter((main) =>
        habits.every(({ trait, sort }) => sort !== 'base' || traitsOf(main).includes(trait)),
      );
      return [
        {
          name,
          home,
          isSpread:
            precedents.directlyIn(all, home).length * 3 < all.length &&
            kindByName(`${home}.`) !== key,
          count: all.length,
          model: middlingOf(
            typical.length * 2 > sources.length ? typical.map(({ source }) => source) : sources,
          ),
          habits: [...groupBy(habits, ({ trait }) => trait).values()].flatMap((same) =>
            same.slice(0, 1),
          ),
          registrar: registrarsOf(peers, precedents).find(
            ({ value }) => isWiring(value) || (all.length > MOST && folderOf(value) === home),
          )?.value,
          isTested: testsOf(peers, precedents) !== undefined,
        },
      ];
    });
}

/** Neither a stub nor a giant. */
function middlingOf(sources: Source[]): string {
  const byLength = sources.toSorted((a, b) => a.lines - b.lines || compareText(a.path, b.path));
  return byLength[byLength.length >> 1]?.path ?? '';
}

function learnHelpers(code: Files, precedents: Precedents): Helper[] {
  return code
    .map((id) => ({
      source: precedents.source(id),
      importers: precedents.files('imports', precedents.path(id)),
    }))
    .filter(
      ({ source, importers }) =>
        importers.length > 1 &&
        !/^(model|entity|repository|serializer)$/.test(kindOf(source.path) ?? '') &&
        !('@Entity' in source.markers) &&
        // A component's methods are not there for others to call.
        !(isComponent(source) && source.members.some(({ kind }) => kind === 'class')) &&
        source.members.some(({ kind }) => kind === 'function'),
    )
    .map((entry) => ({
      ...entry,
      score: entry.importers.length * (SHARED_PLACE.test(entry.source.path) ? 4 : 1),
    }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST * 2)
    .flatMap(({ source, importers }) => {
      const own = new Set(
        source.members.flatMap(({ kind, name }) =>
          kind === 'function' && !(`deprecated ${name}` in source.markers) ? [name] : [],
        ),
      );
      const sample = precedents.nearest(importers, undefined, MOST_PEERS);
      const calls = sample.flatMap((id) =>
        unique(precedents.source(id).uses.map(([use]) => calledName(use))).filter((name) =>
          own.has(name),
        ),
      );
      const names = rankGroups(calls, (name) => name).flatMap(([name, { length }]) =>
        length > Math.max(1, sample.length / 8) && !SAYS_NOTHING[source.ecosystem]?.test(name)
          ? [name]
          : [],
      );
      return names.length > 0 ? [{ file: source.path, names, importers: importers.length }] : [];
    });
}
