import { isComponentFile } from '../catalog/languages.js';
import { remember } from '../collections.js';
import type { Package } from '../model/package.js';
import type { Source } from '../model/repository.js';
import { foldersOf, nameOf } from '../paths.js';
import { findDependency } from './providers.js';

/** Names that a framework or the language dictates. */
const IMPOSED_FILE =
  /^[^a-z]|^(index|main|mod|lib|package-info|module-info|not-found|global-error|opengraph-image|twitter-image|apple-icon|App|Program|Startup)$|[[\]$+]/i;
const ROUTE_FOLDERS = /(^|\/)(pages|routes|layouts|middleware|api)\//;
const ROUTE_FILE = /^(page|layout|route|loading|error|template|not-found)\.\w+$/;
const FILE_ROUTERS =
  'next nuxt astro gatsby @remix-run/react @react-router/dev @tanstack/react-router @tanstack/react-start';
const GO_PLATFORM =
  /(_(linux|darwin|windows|unix|freebsd|openbsd|netbsd|js|wasm|amd64|arm64|arm|386|other))+$/;
/** Most names are this, and share the answer. */
const CAMEL_CASE = ['camelCase'];

/**
 * The styles that a name fits. One lower-case word fits three, so it does not vote, but it still
 * counts against PascalCase. `mixed` is a name in no style.
 */
export function stylesOf(written: string): string[] {
  if (/^[a-z][a-z\d]*[A-Z][a-zA-Z\d]*$/.test(written)) return CAMEL_CASE;
  const name = written.replace(/^[_$#@]+|[_$?!=]+$/g, '');
  if (name.length < 2 || !/^[a-z][\w-]*$/i.test(name)) return [];
  if (/^[a-z\d]+$/.test(name)) return ['camelCase', 'snake_case', 'kebab-case'];
  if (/^[A-Z\d]+$/.test(name)) return ['UPPER_SNAKE_CASE', 'PascalCase'];
  if (/^[a-z][a-zA-Z\d]*$/.test(name)) return ['camelCase'];
  if (/^[A-Z][a-zA-Z\d]*$/.test(name)) return ['PascalCase'];
  if (/^[a-z\d_]+$/.test(name)) return ['snake_case'];
  if (/^[a-z\d-]+$/.test(name)) return ['kebab-case'];
  return /^[A-Z\d_]+$/.test(name) ? ['UPPER_SNAKE_CASE'] : ['mixed'];
}

/** In Go the first letter says who may use a name, and nothing of its style. */
export function goStylesOf(name: string, isType: boolean): string[] {
  if (!name.replace(/^_/, '').includes('_'))
    return name.length < 2 ? [] : [isType ? 'PascalCase' : 'camelCase'];
  return stylesOf(name);
}

export function isComponent({ path, names, markers }: Source): boolean {
  return (
    isComponentFile(path) ||
    // A component need not render anything itself.
    (/^[A-Z]/.test(nameOf(path)) && ('jsx' in markers || /\.[jt]sx$/.test(path))) ||
    ('jsx' in markers && names.some(({ role }) => role === 'components'))
  );
}

/** The part of a file's name that its author chose, without role suffixes. Undefined if none was. */
export function chosenStem(source: Source): string | undefined {
  const { path, ecosystem, language, names } = source;
  const name = nameOf(path);
  const start = language === 'python' && /^_(?!_)/.test(name) ? 1 : 0;
  const stem = name.slice(start, name.indexOf('.'));
  if (IMPOSED_FILE.test(stem)) return undefined;
  if (ecosystem === 'npm' && isRouted(source) && !/^[A-Z]/.test(stem)) return undefined;
  // Cargo names a program after its file.
  if (language === 'rust' && foldersOf(path).includes('bin')) return undefined;
  // Without a class, a PHP file is a view, a route list or a table of settings.
  if (language === 'php' && !names.some(({ role }) => role === 'classes')) return undefined;
  return language === 'go' ? stem.replace(GO_PLATFORM, '') : stem;
}

const routedFolders = new WeakMap<Package, RegExp | undefined>();

/** Whether a router takes the file's name, and its exports, from where it lies. */
export function isRouted({ path, owner }: Source): boolean {
  const name = nameOf(path);
  if (/^\+[\w.@-]+$/.test(name) || (ROUTE_FILE.test(name) && /(^|\/)app\//.test(path))) return true;
  if (!owner) return false;
  const folders = remember(routedFolders, owner, () =>
    findDependency(owner, 'expo-router')
      ? /(^|\/)(app|pages|routes|layouts|middleware|api)\//
      : findDependency(owner, FILE_ROUTERS) && ROUTE_FOLDERS,
  );
  return folders?.test(path) ?? false;
}
