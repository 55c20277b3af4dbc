// Wrappers that no catalog foresees: found by what only one small piece of the project touches.
import { SHARED_PLACE } from '../../catalog/layers.js';
import { IS_STANDARD } from '../../catalog/standard-library.js';
import { firstOf, unique, uniqueBy } from '../../collections.js';
import type { Source } from '../../model/repository.js';
import type { Import, Use } from '../../model/source.js';
import { folderOf, nameOf } from '../../paths.js';
import { asOthersDo, type Breach, type Change } from './change.js';
import { isIndex, isScript, squash, stemOf } from './kinds.js';
import { libraryOf, postsOf } from './libraries.js';
import { memberAt } from './members.js';
import { WRAPPER_LINES } from './own-way.js';
import { both } from './precedents.js';
import { calledName, jobKeysOf } from './traits.js';

const MIN_CALLERS = 3;
/** To import a file is weak proof of going through it, so few may go around it. */
const CALLERS_PER_EXCEPTION = 9;
/** So many of the nearest files are read for what they use. */
const SAMPLE = 12;
/** A function that calls more than this does more than wrap any one of them. */
const MOST_CALLS = 6;
/** A library that more files import is not kept behind a wrapper. */
const MOST_HOMES = 2;
/** Unlike a library for state or forms, one for these jobs is often kept behind a helper. */
const WRAPPED_JOBS = new Set([
  'HTTP client',
  'logger',
  'password hasher',
  'Markdown parser',
  'HTML sanitiser',
  'JWT library',
  'mail library',
  'toast library',
  'Redis client',
]);
const LIBRARY_FOLDER = /(^|\/)(lib|utils?)\/[^/]+$/;
const RULE = 'own-way.wrapper';

export function holdWrapped(change: Change): Breach[] {
  const { source } = change;
  if (source.area !== 'product' || isScript(source)) return [];
  return uniqueBy(
    [
      ...shadowedNames(change),
      ...decoratedNames(change),
      ...wrappedCalls(change),
      ...wrappedModules(change),
    ],
    ({ evidence }) => evidence?.value,
  );
}

const isValue = ({ timing }: Import): boolean => timing !== 'type' && timing !== 'erasable';

/** `Link` from a library, where all other files take a `Link` that the project makes of it. */
function shadowedNames({ source, known, precedents }: Change): Breach[] {
  const old = new Set(known?.libraries.flatMap(({ names = [] }) => names));
  return source.libraries.filter(isValue).flatMap(({ names = [], line, specifier }) =>
    names.flatMap((name): Breach[] => {
      if (old.has(name)) return [];
      const files = precedents.files('takes', `own ${name}`, source.owner?.folder);
      const others = precedents.files('takes', `library ${name}`, source.owner?.folder);
      if (files.length < MIN_CALLERS || others.length > 1 + files.length / 10) return [];
      const example = precedents.source(precedents.nearest(files, source.path, 1)[0] ?? 0);
      const taking = example.imports.find((imported) => imported.names?.includes(name));
      const target = example.links.find((link) => link.line === taking?.line)?.target;
      const library = libraryOf(source.ecosystem, specifier);
      if (
        !target ||
        precedents.files('library', library, target).length === 0 ||
        target === source.path
      )
        return [];
      const total = files.length + others.length;
      const evidence = precedents.evidence(target, {
        files,
        total,
        trait: 'takes',
        key: `own ${name}`,
        near: source.path,
      });
      const message = `\`${name}\` from \`${specifier}\`: take it from \`${target}\`${asOthersDo(evidence, 'file')}`;
      return [{ ruleId: RULE, line, subject: name, message, evidence }];
    }),
  );
}

/** A library's `@Column`, where nearly all files have the `@AppColumn` that the project makes of it. */
function decoratedNames({ source, known, precedents }: Change): Breach[] {
  const { ecosystem, path } = source;
  const old = new Set(known?.uses.map(([name]) => name));
  const added = uniqueBy(source.uses, ([name]) => name).filter(
    ([name]) => /^[@<][A-Z]/.test(name) && !old.has(name),
  );
  if (added.length === 0) return [];
  const around = precedents
    .nearest(precedents.files('is', 'code', source.owner?.folder), path, SAMPLE)
    .flatMap((id) => precedents.source(id).uses);
  const nearby = unique([...old, ...around.map(([name]) => name)]);
  return added.flatMap(([use, line]): Breach[] => {
    const subject = calledName(use);
    const origin = originOf([subject, line], source);
    if (!origin) return [];
    const library = libraryOf(ecosystem, origin.specifier);
    const direct = precedents.files('calls', use).length;
    const evidence = firstOf(nearby, (key) => {
      if (key === use || key[0] !== use[0] || !key.endsWith(subject)) return undefined;
      const files = precedents.files('calls', key);
      const homes = precedents.files('declares', calledName(key));
      const wraps = both(homes, precedents.files('library', library)).length > 0;
      return wraps && files.length >= Math.max(MIN_CALLERS, direct * 10)
        ? precedents.evidence(calledName(key), {
            files,
            total: files.length + direct,
            trait: 'calls',
            key,
            near: path,
          })
        : undefined;
    });
    if (!evidence) return [];
    const message = `\`${subject}\` from \`${origin.specifier}\`: use \`${evidence.value}\`${asOthersDo(evidence, 'file')}`;
    return [{ ruleId: RULE, line, subject, message, evidence }];
  });
}

const lastPartOf = (specifier: string): string =>
  specifier
    .replace(/\/v\d+$/, '')
    .split(/[./\\:]/)
    .at(-1) ?? '';

/** The import of a library that brings in the name from which a call starts. */
function originOf([name]: Use, { libraries }: Source): Import | undefined {
  const [root = ''] = name.replace(/^new /, '').split(/\.|::/);
  return libraries.find(
    ({ specifier, names }) => names?.includes(root) || lastPartOf(specifier) === root,
  );
}

/** A library's function that is called in one place: a short function for others, or a shared set-up. */
function wrappedCalls({ source, known, precedents, workspace }: Change): Breach[] {
  const { ecosystem, path } = source;
  const old = new Set(known?.uses.map(([name]) => name));
  return uniqueBy(source.uses, ([name]) => name).flatMap((use): Breach[] => {
    const [name, line] = use;
    const origin =
      old.has(name) || jobKeysOf(ecosystem, name).length > 0 ? undefined : originOf(use, source);
    const [only, second] = origin ? precedents.files('calls', name) : [];
    if (!origin || only === undefined || second !== undefined) return [];
    const home = precedents.source(only);
    const places = home.uses.filter(([other]) => other === name);
    const [first] = places;
    if (!first || places.length > 2 || originOf(first, home)?.specifier !== origin.specifier)
      return [];
    // The call has moved here, or this is a place for helpers and the other is not.
    const isKept = workspace.sourceAt(home.path)?.uses.some(([other]) => other === name);
    if (!isKept || (LIBRARY_FOLDER.test(path) && !LIBRARY_FOLDER.test(home.path))) return [];
    const importers = precedents.files('imports', home.path);
    const member = memberAt(home, first[1]);
    const isRare = precedents.files('library', `module ${origin.specifier}`).length <= MOST_HOMES;
    const isThirdParty = !IS_STANDARD[ecosystem](origin.specifier);
    const isShared = SHARED_PLACE.test(home.path) && home.owner?.folder === source.owner?.folder;
    const breach = (advice: string, count: Parameters<typeof precedents.evidence>[1]): Breach[] => {
      const evidence = precedents.evidence(home.path, { ...count, near: path });
      const message = `\`${name}\`: ${advice}${asOthersDo(evidence, 'file')}`;
      return [{ ruleId: RULE, line, subject: name, message, evidence }];
    };

    if (member?.kind === 'function' && member.end - member.line <= WRAPPER_LINES) {
      const calls = home.uses.filter(([, at]) => at >= member.line && at <= member.end);
      const key = `.${member.name}`;
      const files = both(importers, precedents.files('calls', key));
      const isNamesake = squash(member.name).includes(squash(calledName(name)));
      const isMeant = isNamesake || (isThirdParty && (isRare || (isShared && calls.length <= 2)));
      if (isMeant && calls.length <= MOST_CALLS && files.length >= 2)
        return breach(`use \`${member.name}\` of \`${home.path}\`, which wraps it`, {
          files,
          total: files.length,
          trait: 'calls',
          key,
        });
    }
    const isSetUp = /create|connect|client|engine|open|pool/i.test(name);
    if (!isThirdParty || !isShared || !(isSetUp || isRare) || importers.length < 2) return [];
    return breach(`only \`${home.path}\` calls it. Go through that`, {
      files: importers,
      total: importers.length,
      trait: 'imports',
      key: home.path,
    });
  });
}

const isGem = (constant: string, { owner }: Source): boolean =>
  owner?.dependencies.some(({ name }) => squash(name) === squash(constant)) ?? false;

/** A module that is imported only by a helper, or by a file named for it, on behalf of many. */
function wrappedModules({ source, known, precedents }: Change): Breach[] {
  const { ecosystem, path, owner } = source;
  const old = new Set(known?.libraries.map(({ specifier }) => specifier));
  const titleOf = (file: string): string =>
    squash(isIndex(file) ? nameOf(folderOf(file)) : stemOf(file));
  return source.libraries.filter(isValue).flatMap((imported): Breach[] => {
    const { specifier: subject, line, names = [] } = imported;
    const hasJob = (): boolean =>
      postsOf(ecosystem, imported).some(({ job }) => WRAPPED_JOBS.has(job));
    const homes = precedents.files('library', `module ${subject}`, owner?.folder);
    const words = [
      lastPartOf(subject),
      libraryOf(ecosystem, subject),
      ...(ecosystem === 'npm' ? names : []),
    ]
      .map(squash)
      .filter(({ length }) => length > 3);
    const isFor = (file: string): boolean =>
      words.some(
        (word) =>
          titleOf(file).includes(word) ||
          (titleOf(file).length > 3 && word.includes(titleOf(file))),
      );
    if (
      old.has(subject) ||
      homes.length > MOST_HOMES * 2 ||
      IS_STANDARD[ecosystem](subject) ||
      isFor(path)
    )
      return [];
    // In Ruby any constant is a mention, and many are the language's own.
    if (ecosystem === 'rubygems' && !isGem(subject, source)) return [];
    const evidence = firstOf(homes, (id) => {
      const home = precedents.path(id);
      const files = precedents.files('imports', home);
      const isHome = isFor(home) || (homes.length === 1 && SHARED_PLACE.test(home) && hasJob());
      if (
        !isHome ||
        files.length < Math.max(2, (homes.length - 1) * CALLERS_PER_EXCEPTION) ||
        folderOf(home) === folderOf(path)
      )
        return undefined;
      return precedents.evidence(home, {
        files,
        total: files.length + homes.length - 1,
        trait: 'imports',
        key: home,
        near: path,
      });
    });
    if (!evidence) return [];
    const message = `\`${subject}\`: go through \`${evidence.value}\`${asOthersDo(evidence, 'file')}`;
    return [{ ruleId: RULE, line, subject, message, evidence }];
  });
}
