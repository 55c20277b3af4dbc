import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { RunOptions } from '@assay/contracts';
import { areaOf, type Area } from '../catalog/areas.js';
import { languageOf, LANGUAGES, unreadLanguageOf } from '../catalog/languages.js';
import { groupBy } from '../collections.js';
import type { Repository, Source } from '../model/repository.js';
import { foldersOf } from '../paths.js';
import { linker } from './imports/linker.js';
import { tabulate } from './imports/symbols.js';
import { readPackages } from './manifests/index.js';
import { isManifest } from './manifests/names.js';
import { confirmedArea, PARSED_AREAS, promoted } from './placement.js';
import { contentsOf, ProjectFiles } from './project-files.js';
import type { ParseJob, ParseResult } from './sources/facts.js';
import { ParserPool, type ParseProgress } from './sources/parser-pool.js';
import { readTasks } from './tasks.js';
import { readPin } from './version-pins.js';
import { walk, type Listing } from './walk.js';

const MIN_OLD_SHARE = 0.2;
/** Of so many listed files, a process parses the sources in about the time that listing takes. */
const HEAD_START = 1500;

/** How to see the project as it was at a commit, and what need not be parsed again. */
export interface Revision {
  added: ReadonlySet<string>;
  /** The earlier text of each changed or deleted source. */
  past: ReadonlyMap<string, string>;
  recall?: (path: string) => ParseResult | undefined;
}

export interface Gathered extends Repository {
  files: ProjectFiles;
  contents: ReturnType<typeof contentsOf>;
  symbols: Map<string, string[]>;
  results: Map<string, ParseResult | undefined>;
  /** Whether examples and scripts count as the product, for want of any other. */
  isPromoted: boolean;
}

type GatherOptions = RunOptions<ParseProgress> & { onSource?: (source: Source) => void };

export function gather(
  root: string,
  options: GatherOptions,
  revision?: Revision,
): Promise<Gathered> {
  return ParserPool.with(options, (pool) => gatherWith(pool, root, options, revision));
}

/** Has the first files parsed while the others are still being listed. */
function headStart(pool: ParserPool, root: string): (listing: Listing) => void {
  let begun = 0;
  pool.begin();
  return ({ paths, marked }) => {
    const listed = paths.slice(begun, HEAD_START);
    begun += listed.length;
    const likely = listed.filter(
      (path) => languageOf(path) && !marked.has(path) && areaOf(path) === 'product',
    );
    pool.begin(likely.map((path) => ({ path, source: { file: root + sep + path } })));
  };
}

async function gatherWith(
  pool: ParserPool,
  root: string,
  options: GatherOptions,
  revision?: Revision,
): Promise<Gathered> {
  // With a revision, the cache may hold nearly all that there is to parse.
  const onPause = revision ? undefined : headStart(pool, root);
  const listing = await walk(root, { signal: options.signal, onPause });
  if (revision) listing.paths = pathsAt(revision, listing.paths);
  const contents = contentsOf(listing);
  const files = new ProjectFiles(root, listing, contents);
  const isPythonPackage = (folder: string): boolean => files.has(`${folder}/__init__.py`);
  const areas = new Map<string, Area>();
  for (const path of files.paths)
    if (isCode(path) || isManifest(path))
      areas.set(path, listing.marked.get(path) ?? areaOf(path, isPythonPackage));
  const isPromoted = ![...areas].some(([path, area]) => area === 'product' && isCode(path));
  if (isPromoted) for (const [path, area] of areas) areas.set(path, promoted(path, area));

  const results = new Map<string, ParseResult | undefined>();
  const jobs: ParseJob[] = [];
  for (const [path, area] of areas) {
    if (!languageOf(path) || !PARSED_AREAS.has(area)) continue;
    const text = revision?.past.get(path);
    const known = text === undefined ? revision?.recall?.(path) : undefined;
    results.set(path, known);
    if (!known)
      jobs.push({ path, source: text === undefined ? { file: root + sep + path } : { text } });
  }
  let symbols = new Map<string, string[]>();
  const linked = new Map<string, Source>();
  const configuration = readConfiguration(files, areas).then((read) => ({
    ...read,
    place: linker(files, read.packages, (key) => symbols.get(key)),
  }));
  // JavaScript is linked by file names alone, so that is done while the parsers are still at work.
  const linkEarly = async (batch: ParseJob[], answers: ParseResult[]): Promise<void> => {
    const { place } = await configuration;
    for (const [index, { path }] of batch.entries()) {
      const facts = answers[index]?.facts;
      if (!facts || LANGUAGES[facts.language].ecosystem !== 'npm') continue;
      const source = place(path, areas.get(path) ?? 'side', facts);
      linked.set(path, source);
      options.onSource?.(source);
    }
  };
  const [parsed, { packages, tasks, place }] = await Promise.all([
    pool.parse(jobs, linkEarly),
    configuration,
  ]);
  for (const [index, { path }] of jobs.entries()) results.set(path, parsed[index]);
  for (const [path, { excluded, warning } = {}] of results) {
    if (warning) files.warnings.push(warning);
    if (excluded === 'data') areas.delete(path);
    else if (excluded) areas.set(path, excluded);
  }

  symbols = tabulate(
    [...areas.keys()].flatMap((path) => {
      const language = languageOf(path);
      return language
        ? {
            path,
            ecosystem: LANGUAGES[language].ecosystem,
            symbols: results.get(path)?.facts?.symbols,
          }
        : [];
    }),
  );
  const sources: Source[] = [];
  for (const [path, { facts } = {}] of results) {
    if (!facts) continue;
    const area = confirmedArea(path, areas.get(path) ?? 'side', facts);
    areas.set(path, area);
    sources.push(linked.get(path) ?? place(path, area, facts));
  }
  return {
    files,
    contents,
    symbols,
    results,
    isPromoted,
    packages,
    sources,
    areas,
    tasks,
    pinOf: (runtime, folder) => readPin(runtime, folder, files),
  };
}

/** Where nearly all of the code is new, there is nothing else to learn from, and it all stays. */
function pathsAt({ added, past }: Revision, paths: string[]): string[] {
  const old = [...new Set([...paths.filter((path) => !added.has(path)), ...past.keys()])];
  const countOf = (list: string[]): number => list.filter(languageOf).length;
  return past.size === 0 && countOf(old) < countOf(paths) * MIN_OLD_SHARE ? paths : old;
}

async function readConfiguration(
  files: ProjectFiles,
  areas: Map<string, Area>,
): Promise<Pick<Repository, 'packages' | 'tasks'>> {
  // Reading takes this thread, so the parsers get their first files before it starts.
  await setImmediate();
  const packages = await readPackages(files, (path) => {
    const area = areas.get(path) ?? 'side';
    // Deep in a test folder a manifest belongs to a sample app, except where tests are projects.
    const isSample =
      area === 'test' &&
      foldersOf(path).length > 1 &&
      !/(\.csproj|pom\.xml|\.gradle(\.kts)?|requirements.*)$/i.test(path);
    return PARSED_AREAS.has(area) && !isSample;
  });
  return { packages, tasks: groupBy(readTasks(files, packages), ({ folder }) => folder) };
}

function isCode(path: string): boolean {
  return (languageOf(path) ?? unreadLanguageOf(path)) !== undefined;
}
