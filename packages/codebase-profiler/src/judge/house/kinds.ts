import { KIND_WORDS } from '../../catalog/layers.js';
import { remember } from '../../collections.js';
import type { Source } from '../../model/repository.js';
import { folderOf, nameOf } from '../../paths.js';

const LAST_WORD = /[A-Z]?[a-z\d]+$|[A-Z\d]+$/;

/** The name without its extension. */
export function stemOf(path: string): string {
  const name = nameOf(path);
  return name.slice(0, name.lastIndexOf('.'));
}

/** Letters and digits alone, so that a name is the same in every style. */
export function squash(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

export function lastWordOf(name: string): string {
  // Only the end is searched, or the pattern would start over at each letter.
  return LAST_WORD.exec(name.slice(-20))?.[0].toLowerCase() ?? '';
}

function kindNamed(word: string): string | undefined {
  if (KIND_WORDS.has(word)) return word;
  if (!word.endsWith('s')) return undefined;
  return [word.replace(/ies$/, 'y'), word.slice(0, -1)].find((form) => KIND_WORDS.has(form));
}

/** What a file's name says that it is: `service` for `user.service.ts` and `UserService.cs`. */
export function kindByName(path: string): string | undefined {
  return kindNamed(lastWordOf(stemOf(path)));
}

const folderKinds = new Map<string, string | undefined>();

function kindOfFolder(folder: string): string | undefined {
  // Laravel keeps its whole front end in `resources`.
  if (folder === '.' || folder === 'resources') return undefined;
  return remember(
    folderKinds,
    folder,
    () => kindNamed(nameOf(folder).toLowerCase()) ?? kindOfFolder(folderOf(folder)),
  );
}

/** By its name, else by the nearest folder that is named for a kind. */
export function kindOf(path: string): string | undefined {
  return remember(fileKinds, path, () => findKind(path));
}

const fileKinds = new Map<string, string | undefined>();

function findKind(path: string): string | undefined {
  const folder = folderOf(path);
  if (/^use[A-Z]/.test(nameOf(path))) return 'hook';
  // `Models/Page.php` is a model.
  const isBare = kindNamed(stemOf(path).toLowerCase()) !== undefined;
  return (
    (isBare ? kindNamed(nameOf(folder).toLowerCase()) : undefined) ??
    kindByName(path) ??
    kindOfFolder(folder)
  );
}

/** What a test is named for, squashed: `userservice` for `test_user_service.py`. */
export function testedName(path: string): string {
  return squash(stemOf(path).replace(/^test_|[._-](test|spec)s?$|(Tests?|Spec|IT)$/, ''));
}

/** A file that only gathers others, and is no example of any kind. */
export function isIndex(path: string): boolean {
  return /^(index|mod|lib|main|__init__|doc|package-info)$/.test(stemOf(path));
}

/** `list/list.go`: the main file of a folder that is there for one thing. */
export function isNamedForFolder(path: string): boolean {
  return squash(stemOf(path)) === squash(nameOf(folderOf(path)));
}

/** A program's entry point prints, reads its settings and exits before any wrapper is set up. */
export function isScript({ path, markers }: Source): boolean {
  return (
    'script' in markers ||
    /(^|\/)(main|__main__|Program|[wa]sgi)\.\w+$|^(bin|docker|extra|contrib)\//.test(path)
  );
}

/** Such code may use what is for development, and made-up settings. It is no precedent for the rest. */
export function makesSampleData(path: string): boolean {
  return /seed|fake|factories|populate|testutil|(^|[/._-])mocks?[/._-]/i.test(path);
}
