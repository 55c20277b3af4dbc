import { words } from '../collections.js';
import type { Source } from '../gather/repository.js';

const SEPARATORS = '/.\\:';

function hasPrefix(specifier: string, prefix: string): boolean {
  return (
    specifier.startsWith(prefix) &&
    (specifier.length === prefix.length || SEPARATORS.includes(specifier.charAt(prefix.length)))
  );
}

/** A test for the line at which a file imports anything under one of the prefixes. */
export function importFinder(prefixes: string | undefined): (source: Source) => number | undefined {
  const list = words(prefixes);
  const matches = (specifier: string): boolean =>
    list.some((prefix) => hasPrefix(specifier, prefix));
  const initials = new Set(list.map((prefix) => prefix[0]));
  return ({ imports }) =>
    imports.find(
      ({ specifier, names }) =>
        initials.has(specifier[0]) &&
        (matches(specifier) || names?.some((name) => matches(`${specifier}.${name}`))),
    )?.line;
}
