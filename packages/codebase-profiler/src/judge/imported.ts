import { listed, remember, unique } from '../collections.js';
import type { Source } from '../model/repository.js';

const SEPARATORS = '/.\\:';

export function hasPrefix(specifier: string, prefix: string): boolean {
  return (
    specifier.startsWith(prefix) &&
    (specifier.length === prefix.length || SEPARATORS.includes(specifier.charAt(prefix.length)))
  );
}

const SEPARATOR = /[/.\\:]/;
const indexes = new WeakMap<Source[], Map<string, Source[]>>();

function rootOf(specifier: string): string {
  const end = specifier.search(SEPARATOR);
  return end === -1 ? specifier : specifier.slice(0, end);
}

const rootsBySource = new WeakMap<Source, string[]>();

export function rootsOf(source: Source): string[] {
  return remember(rootsBySource, source, () => {
    const roots: string[] = [];
    for (const { specifier } of source.imports) {
      const root = rootOf(specifier);
      if (root && root !== roots.at(-1)) roots.push(root);
    }
    return roots;
  });
}

/** Those that import anything which starts as one of the prefixes does. It spares a search of every file for each of the catalog's tools. */
export function mayImport(sources: Source[], prefixes: string): Source[] {
  const byRoot = remember(indexes, sources, () => {
    const index = new Map<string, Source[]>();
    for (const source of sources) {
      for (const root of rootsOf(source)) {
        const importers = index.get(root);
        if (!importers) index.set(root, [source]);
        else if (importers.at(-1) !== source) importers.push(source);
      }
    }
    return index;
  });
  const lists = unique(listed(prefixes).map((prefix) => byRoot.get(rootOf(prefix)))).filter(
    (list) => list !== undefined,
  );
  if (lists.length < 2) return lists[0] ?? [];
  const importers = new Set(lists.flat());
  return sources.filter((source) => importers.has(source));
}

/** A test for the line at which a file imports anything under one of the prefixes. */
export function importFinder(prefixes: string | undefined): (source: Source) => number | undefined {
  const list = listed(prefixes);
  const matches = (specifier: string): boolean =>
    list.some((prefix) => hasPrefix(specifier, prefix));
  const roots = new Set(list.map(rootOf));
  return ({ imports, ecosystem }) =>
    imports.find(
      ({ specifier, names }) =>
        roots.has(rootOf(specifier)) &&
        (matches(specifier) ||
          (ecosystem === 'pypi' && names?.some((name) => matches(`${specifier}.${name}`)))),
    )?.line;
}
