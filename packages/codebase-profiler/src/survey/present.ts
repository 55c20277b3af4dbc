// The changed files, laid over the baseline.
import type { CoverageGap } from '@assay/contracts';
import { areaOf, type Area } from '../catalog/areas.js';
import { languageOf, LANGUAGES } from '../catalog/languages.js';
import { groupBy, remember, unique } from '../collections.js';
import type { Changes } from '../gather/git.js';
import { linker } from '../gather/imports/linker.js';
import { tabulate } from '../gather/imports/symbols.js';
import { confirmedArea, PARSED_AREAS, promoted } from '../gather/placement.js';
import { ProjectFiles } from '../gather/project-files.js';
import type { ParseResult } from '../gather/sources/facts.js';
import type { Listing } from '../gather/walk.js';
import type { Workspace } from '../judge/house/change.js';
import { idOf } from '../judge/house/precedents.js';
import type { Source } from '../model/repository.js';
import { folderOf, nameOf } from '../paths.js';
import type { Baseline } from './baseline.js';

export interface Present extends Workspace {
  /** Of each listed source file. */
  areas: Map<string, Area>;
  warnings: CoverageGap[];
}

/** `listing` holds the changed and the named files. `parse` is asked for those that are read. */
export async function presentOf(
  root: string,
  { survey, contents, symbols, isPromoted, areaOf: earlierArea }: Baseline,
  changes: Changes,
  listing: Listing,
  parse: (paths: string[]) => Promise<Map<string, ParseResult>>,
): Promise<Present> {
  const gone = new Set(changes.deleted);
  const added = groupBy(listing.paths, folderOf);
  const names = new Map<string, string[]>();
  const files = new ProjectFiles(root, listing, {
    foldersAbove: contents.foldersAbove,
    namesIn: (folder) =>
      remember(names, folder, () =>
        unique([
          ...(contents.namesIn(folder) ?? []),
          ...(added.get(folder) ?? []).map(nameOf),
        ]).filter((name) => !gone.has(folder === '.' ? name : `${folder}/${name}`)),
      ),
  });

  const areas = new Map<string, Area>();
  for (const path of listing.paths.filter(languageOf)) {
    const area =
      listing.marked.get(path) ?? areaOf(path, (folder) => files.has(`${folder}/__init__.py`));
    areas.set(path, isPromoted ? promoted(path, area) : area);
  }
  const results = await parse(
    [...areas].flatMap(([path, area]) => (PARSED_AREAS.has(area) ? [path] : [])),
  );
  const declared = tabulate(
    [...areas.keys()].map((path) => ({
      path,
      ecosystem: LANGUAGES[languageOf(path) ?? 'javascript'].ecosystem,
      symbols: results.get(path)?.facts?.symbols,
    })),
  );
  const link = linker(files, survey.packages, (key) => {
    const old = symbols(key);
    const [present, own] = [old?.filter((path) => !gone.has(path)), declared.get(key)];
    // A namespace is kept with one of its files, and outlives that one.
    if (!own)
      return present?.length || key.startsWith('symbol')
        ? present?.length
          ? present
          : undefined
        : old;
    return unique([...(present ?? []), ...own]);
  });

  const sources = new Map<string, Source>();
  for (const [path, { facts, excluded, warning }] of results) {
    if (warning) files.warnings.push(warning);
    if (excluded === 'data') areas.delete(path);
    else if (excluded) areas.set(path, excluded);
    if (!facts) continue;
    const area = confirmedArea(path, areas.get(path) ?? earlierArea(path) ?? 'side', facts);
    areas.set(path, area);
    sources.set(path, link(path, area, facts));
  }
  return {
    areas,
    warnings: files.warnings,
    changed: [...sources.values()].filter(({ path }) => changes.files.has(path)),
    earlierPathOf: (path) => changes.files.get(path),
    sourceAt(path) {
      const id = gone.has(path) ? undefined : idOf(survey, path);
      return sources.get(path) ?? (id === undefined ? undefined : survey.sourceAt(id));
    },
    textOf: (path) => files.read(path),
  };
}
