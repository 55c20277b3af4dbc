import type { RunOptions } from '@assay/contracts';
import { unique } from '../collections.js';
import { gather, type Gathered, type Revision } from '../gather/repository.js';
import type { ParseResult } from '../gather/sources/facts.js';
import type { ParseProgress } from '../gather/sources/parser-pool.js';
import { TRAITS } from '../judge/house/traits.js';
import { surveyOf, type FullSurvey } from '../judge/survey.js';
import type { Trait } from '../model/survey.js';
import { stampOf, type Baseline, type StoredFile } from './baseline.js';
import type { Store } from './store.js';

type Entries = [string, unknown][];

/** Reads the project. What `earlier` holds of a file that has not changed is not parsed again. */
export async function buildBaseline(
  root: string,
  revision: Revision,
  earlier: Store | undefined,
  options: RunOptions<ParseProgress>,
): Promise<{ baseline: Baseline; entries: () => Entries }> {
  // Taken before a file is read, so that an edit in between shows as a change.
  const stamps = new Map<string, string | undefined>();
  const recall = (path: string): ParseResult | undefined => {
    const stamp = stampOf(root, path);
    stamps.set(path, stamp);
    const stored = earlier?.get<StoredFile>(`file ${path}`);
    if (!stamp || stored?.stamp !== stamp) return undefined;
    return { facts: stored.source, excluded: stored.excluded, warning: stored.warning };
  };
  const gathered = await gather(root, options, { ...revision, recall });
  const { contents, symbols, isPromoted, areas } = gathered;
  const survey = surveyOf(gathered);
  return {
    baseline: {
      survey,
      contents,
      isPromoted,
      symbols: (key) => symbols.get(key),
      areaOf: (path) => areas.get(path),
    },
    entries: () => [...surveyEntries(survey), ...projectEntries(gathered, stamps)],
  };
}

function surveyEntries(survey: FullSurvey): Entries {
  const entries: Entries = [
    ['paths', survey.paths],
    [
      'packages',
      survey.packages.map(({ ecosystem, folder, name }) => ({ ecosystem, folder, name })),
    ],
    ...survey.packages.map((found, place): Entries[number] => [`package ${place}`, found]),
    ['loads', survey.loads()],
    ['unit imports', survey.unitImports()],
  ];
  for (const circle of survey.circles)
    for (const trait of Object.keys(TRAITS) as Trait[])
      for (const [key, files] of survey.tableOf(circle, trait))
        entries.push([`${circle} ${trait} ${key}`, files]);
  for (const ecosystem of unique(survey.paths.map((_path, id) => survey.sourceAt(id).ecosystem))) {
    const folders = survey.packages.flatMap((found) =>
      found.ecosystem === ecosystem ? [found.folder] : [],
    );
    for (const folder of [undefined, '', ...folders])
      entries.push([`ballots ${ecosystem} ${folder ?? '*'}`, survey.ballots(ecosystem, folder)]);
  }
  return entries;
}

function projectEntries(
  { contents, symbols, isPromoted, areas, sources, results }: Gathered,
  stamps: Map<string, string | undefined>,
): Entries {
  const byPath = new Map(sources.map((source) => [source.path, source]));
  const entries: Entries = [
    ['folders above', contents.foldersAbove],
    ['promoted', isPromoted],
  ];
  for (const [folder, names] of contents.names) entries.push([`folder ${folder}`, names]);
  for (const [key, files] of symbols) entries.push([`symbols ${key}`, files]);
  for (const [path, area] of areas) {
    const source = byPath.get(path);
    const { excluded, warning } = results.get(path) ?? {};
    const stored = {
      stamp: stamps.get(path),
      area,
      excluded,
      warning,
      source: source && { ...source, owner: undefined },
    };
    entries.push([`file ${path}`, stored]);
  }
  return entries;
}
