// What each file can be looked up by. All learned rules are counts of these.
import { API_CLIENT, JOBS, LITERAL_SQL } from '../../catalog/jobs.js';
import type { Ecosystem } from '../../catalog/languages.js';
import { remember } from '../../collections.js';
import { LARGE_FILE_LINES } from '../../limits.js';
import type { Source } from '../../model/repository.js';
import type { Import, Use } from '../../model/source.js';
import type { Circle, Trait } from '../../model/survey.js';
import { extensionOf, folderOf, isInside, nameOf, upwardsFrom } from '../../paths.js';
import { observationsOf } from '../observations.js';
import { smellsOf } from '../smells.js';
import {
  isIndex,
  isNamedForFolder,
  isScript,
  kindByName,
  kindOf,
  lastWordOf,
  stemOf,
  testedName,
} from './kinds.js';
import { DATABASE, globalsOf, libraryOf, postsOf } from './libraries.js';

type Emit = (key: string, line: number) => void;

export function circleOf({ ecosystem, area }: Source): Circle | undefined {
  return area === 'product' || area === 'test' ? `${ecosystem} ${area}` : undefined;
}

/** `Write` for `store.Write`, `Foo` for `new Foo` and `@Foo`. */
export function calledName(use: string): string {
  let start = use.length;
  while (start > 0 && !'.:> @<\\'.includes(use.charAt(start - 1))) start--;
  return use.slice(start);
}

const jobsByUse: Partial<Record<Ecosystem, Map<string, string[]>>> = {};

/** `direct <job>` for a primitive, and `through <job>` for a known way around it. */
export function jobKeysOf(ecosystem: Ecosystem, use: string): readonly string[] {
  const known = (jobsByUse[ecosystem] ??= new Map<string, string[]>());
  return (
    known.get(use) ??
    remember(known, use, () =>
      / = |^(extends|implements) /.test(use) || !anyJobIn(ecosystem).test(use)
        ? NONE
        : matchJobs(ecosystem, use),
    )
  );
}

function matchJobs(ecosystem: Ecosystem, use: string): string[] {
  return jobsIn(ecosystem).flatMap(([id, { primitives, ways }]) =>
    primitives[ecosystem]?.test(use) ? [`direct ${id}`] : ways?.test(use) ? [`through ${id}`] : [],
  );
}

const NONE: string[] = [];
const sieves = new Map<Ecosystem, RegExp>();

/** Most calls are of no job, and one test shows that. */
function anyJobIn(ecosystem: Ecosystem): RegExp {
  return remember(sieves, ecosystem, () => {
    const patterns = jobsIn(ecosystem).flatMap(([, { primitives, ways }]) => [
      primitives[ecosystem],
      ways,
    ]);
    return new RegExp(patterns.flatMap((pattern) => pattern?.source ?? []).join('|'), 'i');
  });
}

const jobLists = new Map<Ecosystem, [string, (typeof JOBS)[string]][]>();

export function jobsIn(ecosystem: Ecosystem): [string, (typeof JOBS)[string]][] {
  return remember(jobLists, ecosystem, () =>
    Object.entries(JOBS).filter(([, { primitives }]) => primitives[ecosystem]),
  );
}

/** To import Django's `settings`, or the project's client for its API, is to use it. */
export function usesOf({ uses, ecosystem, imports, links }: Source): Use[] {
  const taken =
    ecosystem === 'pypi'
      ? imports.flatMap(({ specifier, names, line }): Use[] =>
          names?.includes('settings') ? [[`${specifier}.settings`, line]] : [],
        )
      : links
          .filter(({ specifier, loads }) => loads && API_CLIENT.test(specifier))
          .map(({ specifier, line }): Use => [`import ${specifier}`, line]);
  return taken.length > 0 ? uses.concat(taken) : uses;
}

const keysByModule = new Map<string, string[]>();

function libraryKeysOf(ecosystem: Ecosystem, imported: Import): string[] {
  const { specifier } = imported;
  const keys = (): string[] => [
    libraryOf(ecosystem, specifier),
    `module ${specifier}`,
    ...postsOf(ecosystem, imported).flatMap(({ job, name }) => [
      `for ${job}`,
      `for ${job}: ${name}`,
    ]),
  ];
  // Elsewhere there are fewer imports, and in Python the names that are taken count too.
  return ecosystem === 'npm' ? remember(keysByModule, specifier, keys) : keys();
}

const keysByTarget = new Map<string, { places: string[]; kind?: string }>();

function keysOfTarget(target: string): { places: string[]; kind?: string } {
  return remember(keysByTarget, target, () => {
    const kind = isIndex(target) ? kindByName(`${folderOf(target)}.`) : kindOf(target);
    return { places: [target, ...upwardsFrom(folderOf(target))], kind: kind && `kind ${kind}` };
  });
}

export const TRAITS: Record<Trait, (source: Source, emit: Emit) => void> = {
  is(source, emit) {
    const { path, area, markers } = source;
    emit('code', 1);
    emit(`language ${source.language}`, 1);
    if (source.lines > LARGE_FILE_LINES) emit('large', 1);
    if (area === 'test') emit(`test of ${testedName(path)}`, 1);
    if ('inline-tests' in markers) emit('tested inline', markers['inline-tests'] ?? 1);
    for (const smell of smellsOf(source))
      emit(`smell ${smell.kind === 'missing-types' ? smell.kind : smell.detail}`, smell.line);
    emit(`named ${(isIndex(path) ? nameOf(folderOf(path)) : stemOf(path)).toLowerCase()}`, 1);
    if (isIndex(path)) return;
    const kind = kindOf(path);
    if (kind) emit(`kind ${kind}`, 1);
    if (isNamedForFolder(path)) emit(`namesake${extensionOf(path)}`, 1);
    emit(`ending ${lastWordOf(stemOf(path))}${extensionOf(path)}`, 1);
    emit(`in ${nameOf(folderOf(path))}${extensionOf(path)}`, 1);
  },
  style(source, emit) {
    for (const { topic, fits, line } of observationsOf(source))
      emit(`${topic} ${fits.join(' ')}`, line);
  },
  library(source, emit) {
    const { libraries, ecosystem, uses } = source;
    const query = uses.find((use) => use[0] === LITERAL_SQL);
    if (query) emit(`for ${DATABASE}`, query[1]);
    for (const imported of [...libraries, ...globalsOf(source)])
      for (const key of libraryKeysOf(ecosystem, imported)) emit(key, imported.line);
  },
  /** Each file that it imports, each folder that it reaches into from outside, and each kind. */
  imports({ path, links, imports }, emit) {
    for (const { target, line } of links) {
      if (!target) continue;
      const { places, kind } = keysOfTarget(target);
      for (const place of places) {
        if (isInside(path, place)) break;
        emit(place, line);
      }
      if (kind) emit(kind, line);
    }
    for (const { isLate, line } of imports)
      if (isLate && links.some((link) => link.line === line && link.loads)) emit('late ', line);
  },
  job(source, emit) {
    if (isScript(source)) return;
    for (const use of usesOf(source)) {
      const keys = jobKeysOf(source.ecosystem, use[0]);
      if (keys !== NONE) for (const key of keys) emit(key, use[1]);
    }
  },
  calls({ uses }, emit) {
    for (const [name, line] of uses) {
      emit(name, line);
      emit(`.${calledName(name)}`, line);
    }
  },
  declares({ members }, emit) {
    for (const { kind, name, line } of members) if (kind !== 'field') emit(name, line);
  },
  /** The names that it takes from other modules, and whether those are the project's. */
  takes({ imports, libraries, ecosystem }, emit) {
    if (ecosystem !== 'npm' && ecosystem !== 'pypi') return;
    for (const imported of imports) {
      const origin = libraries.some(({ specifier }) => specifier === imported.specifier)
        ? 'library'
        : 'own';
      for (const name of imported.names ?? []) emit(`${origin} ${name}`, imported.line);
    }
  },
};

/** The first line of each key. */
export function keysOf(source: Source, trait: Trait): Map<string, number> {
  const keys = new Map<string, number>();
  TRAITS[trait](source, (key, line) => void (keys.has(key) || keys.set(key, line)));
  return keys;
}
