// Imports of what no manifest declares, or declares only for development.
import { BROUGHT, BUNDLE, KNOWN_BUNDLE } from '../../catalog/brought.js';
import type { Ecosystem } from '../../catalog/languages.js';
import { knownPackage } from '../../catalog/packages/index.js';
import { IS_STANDARD, RUBY_CONSTANTS } from '../../catalog/standard-library.js';
import { listed, matchesWildcard, unique, uniqueBy } from '../../collections.js';
import type { Declared, Package } from '../../model/package.js';
import type { Source } from '../../model/repository.js';
import type { Import } from '../../model/source.js';
import { folderOf } from '../../paths.js';
import { hasPrefix } from '../imported.js';
import { importNamesOf } from '../providers.js';
import { packagesAround } from '../scope.js';
import type { Breach, Change } from './change.js';
import { isScript, makesSampleData, squash } from './kinds.js';
import { libraryOf } from './libraries.js';

/** There a package's name is only a hint at what it lets code import. */
const LOOSELY_NAMED: ReadonlySet<Ecosystem> = new Set(['pypi', 'maven', 'nuget', 'rubygems']);
/** There a project also gets the packages of the projects that it refers to. */
const INHERITING: ReadonlySet<Ecosystem> = new Set(['maven', 'nuget', 'pypi']);
const SAYS_NOTHING = /^(org|com|net|io|dev|github|python|py|core|api|common|commons|client|lib)$/;

export function holdDeclared(change: Change): Breach[] {
  const { source, known, precedents } = change;
  const { ecosystem, path, area } = source;
  const all = precedents.survey.packages.filter((found) => found.ecosystem === ecosystem);
  const around = packagesAround(precedents.survey.packages, ecosystem, folderOf(path));
  const manifest = around[0]?.manifests[0]?.path;
  if (manifest === undefined) return [];
  const visible = INHERITING.has(ecosystem) ? all : around;
  const scope = INHERITING.has(ecosystem) ? '.' : around[0]?.folder;
  const old = new Set(known?.libraries.map(({ specifier }) => libraryOf(ecosystem, specifier)));

  const candidates = source.libraries.filter(
    (imported) =>
      !IS_STANDARD[ecosystem](imported.specifier) &&
      !imported.isOptional &&
      !old.has(libraryOf(ecosystem, imported.specifier)),
  );
  return uniqueBy(candidates, ({ specifier }) => libraryOf(ecosystem, specifier)).flatMap(
    (imported): Breach[] => {
      const subject = libraryOf(ecosystem, imported.specifier);
      const users = (of: 'product' | 'test'): number =>
        precedents
          .of(of)
          .files('library', subject, scope)
          .filter((id) => of === 'test' || !makesSampleData(precedents.path(id))).length;
      if (users('product') > 0 || !isSurelyLibrary(imported, change)) return [];
      const { line } = imported;
      const declarations = declarationsOf(imported.specifier, ecosystem, visible);
      if (
        area === 'product' &&
        !isScript(source) &&
        !makesSampleData(path) &&
        isForDevelopment(imported, declarations, users('test'), change)
      ) {
        const where = declarations[0]?.file ?? manifest;
        const message = `\`${subject}\` is for tests and development, and no product code imports it. Do without it here, or make it a dependency of the product in \`${where}\`.`;
        return [{ ruleId: 'dependencies.development', line, subject, message }];
      }
      if (declarations.length > 0 || (area === 'test' && users('test') > 0)) return [];
      if (isProvided(imported.specifier, ecosystem, visible, all)) return [];
      const [elsewhere] = declarationsOf(imported.specifier, ecosystem, all);
      if (elsewhere && (area === 'test' || borrows(change, visible, all))) return [];
      const message = elsewhere
        ? `\`${subject}\` is declared in \`${elsewhere.file}\`, but not in \`${manifest}\`. Leave it to that package, or declare it here too.`
        : `\`${subject}\` is not declared in \`${manifest}\`, and no other ${area === 'test' ? 'file' : 'product code'} imports it. Use what the project has, or check that the package exists and declare it.`;
      return [{ ruleId: 'dependencies.undeclared', line, subject, message }];
    },
  );
}

/** Whether a package already imports what only another one declares, as hoisting lets it. */
function borrows({ source, precedents }: Change, visible: Package[], all: Package[]): boolean {
  const namesIn = (packages: Package[]): string[] =>
    packages.flatMap(({ dependencies }) => dependencies.map(({ name }) => name));
  const own = new Set(namesIn(visible));
  return unique(namesIn(all)).some(
    (name) => !own.has(name) && precedents.files('library', name, source.owner?.folder).length > 0,
  );
}

function declarationsOf(specifier: string, ecosystem: Ecosystem, packages: Package[]): Declared[] {
  const lowerCase = specifier.toLowerCase();
  const dependencies = packages.flatMap((found) => found.dependencies);
  if (ecosystem === 'npm') {
    const name = libraryOf(ecosystem, specifier);
    return dependencies.filter((dependency) => dependency.name === name);
  }
  const exact = dependencies.filter((dependency) =>
    importNamesOf(ecosystem, dependency).some((prefix) => hasPrefix(lowerCase, prefix)),
  );
  if (exact.length > 0 || !LOOSELY_NAMED.has(ecosystem)) return exact;
  return dependencies.filter(({ name }) => resembles(name, libraryOf(ecosystem, specifier)));
}

/** Whether the most telling word of an import is in a package's name: `docx` in `python-docx`. */
function resembles(packageName: string, library: string): boolean {
  const parts = library.toLowerCase().split('.');
  const telling = parts.filter((part) => !SAYS_NOTHING.test(part));
  // A foundation or a large company publishes many unrelated libraries.
  const isUmbrella = /^(apache|google|eclipse|jakarta)$/.test(telling[0] ?? '');
  const word = squash(telling[isUmbrella ? 1 : 0] ?? library);
  const name = squash(packageName);
  if (packageName.toLowerCase().split(/\W/).includes(word)) return true;
  return word.length > 2 && (name.includes(word) || (name.length > 3 && word.includes(name)));
}

/** By the project itself, by a package of types, or by a package that a declared one brings. */
function isProvided(
  specifier: string,
  ecosystem: Ecosystem,
  visible: Package[],
  all: Package[],
): boolean {
  if (all.some(({ name }) => name && hasPrefix(specifier, name))) return true;
  const declared = visible.flatMap(({ dependencies }) => dependencies.map(({ name }) => name));
  const isBrought = Object.entries(BROUGHT).some(
    ([pattern, prefixes]) =>
      listed(prefixes).some((prefix) => hasPrefix(specifier, prefix)) &&
      declared.some((name) => matchesWildcard(name, pattern)),
  );
  const mayBringAnything = (name: string): boolean =>
    BUNDLE.test(name) && !KNOWN_BUNDLE.test(name) && !all.some((own) => own.name === name);
  if (isBrought || (ecosystem === 'maven' && declared.some(mayBringAnything))) return true;
  if (ecosystem === 'npm') {
    const types = `@types/${libraryOf(ecosystem, specifier).replace(/^@(.+)\//, '$1__')}`;
    return declared.includes(types);
  }
  return visible.some(({ manifests }) =>
    manifests.some(({ indirect = [] }) =>
      indirect.some((name) =>
        ecosystem === 'rubygems'
          ? resembles(name, libraryOf(ecosystem, specifier))
          : hasPrefix(specifier, name),
      ),
    ),
  );
}

function isForDevelopment(
  { timing }: Import,
  declarations: Declared[],
  testUsers: number,
  { source, precedents }: Change,
): boolean {
  if (timing === 'type' || timing === 'erasable' || declarations.length === 0) return false;
  const { ecosystem, owner } = source;
  const isTestTool = declarations.every(
    ({ name }) => knownPackage(ecosystem, name)?.category === 'Testing',
  );
  // These manifests do not mark what is for development.
  if (ecosystem === 'go' || ecosystem === 'nuget') return isTestTool && testUsers > 0;
  if (declarations.some(({ scope }) => scope !== 'dev')) return false;
  const isApp = !owner?.manifests.some(({ ships }) => ships === 'library');
  const isFramework = declarations.some(
    ({ name }) => knownPackage(ecosystem, name)?.category === 'Core',
  );
  if (ecosystem === 'npm' && isApp && isFramework) return false;
  // An app that is bundled may list all that it imports as a development dependency.
  const isBundled =
    ecosystem === 'npm' &&
    isApp &&
    (owner?.dependencies ?? []).filter(
      ({ name, scope }) => scope === 'dev' && precedents.files('library', name).length > 0,
    ).length > (owner?.dependencies.some(({ scope }) => scope === 'runtime') ? 2 : -1);
  const isTool = declarations.some(
    ({ name }) => knownPackage(ecosystem, name)?.category === 'Dev/Build',
  );
  return !isBundled || isTestTool || isTool || testUsers > 0;
}

/** A bare name may also be the project's own, in a way that the resolver cannot see. */
function isSurelyLibrary(
  { specifier, timing }: Import,
  { source, precedents, workspace }: Change,
): boolean {
  if (source.ecosystem === 'npm')
    // Rails can map packages to URLs, in place of a manifest.
    return !workspace.textOf('config/importmap.rb')?.includes(libraryOf('npm', specifier));
  if (source.ecosystem === 'cargo' && timing === 'mention')
    return !hasGlobImport(source) || knownPackage('cargo', specifier) !== undefined;
  if (source.ecosystem !== 'rubygems' || timing !== 'mention') return true;
  // Tests load code that is not read, such as migrations.
  if (source.area === 'test' && !knownPackage('rubygems', specifier.toLowerCase())) return false;
  const isReceiver = source.uses.some(([name]) => hasPrefix(name, specifier) && name !== specifier);
  const isOwn =
    precedents.files('declares', specifier).length > 0 ||
    [source, ...workspace.changed].some(({ symbols }) =>
      [...(symbols?.visible ?? []), ...(symbols?.declared ?? [])].some((name) =>
        name.split('.').includes(specifier),
      ),
    );
  return isReceiver && !isOwn && /[a-z]/.test(specifier) && !RUBY_CONSTANTS.has(specifier);
}

function hasGlobImport({ imports }: Source): boolean {
  return imports.some(({ specifier }) => specifier.endsWith('*'));
}
