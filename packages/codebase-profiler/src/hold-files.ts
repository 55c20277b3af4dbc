import { AssayError, type CoverageGap, type RunOptions } from '@assay/contracts';
import { compareText } from '@assay/support/text';
import { areaOf, type Area } from './catalog/areas.js';
import { languageOf } from './catalog/languages.js';
import { unique } from './collections.js';
import { areSameChanges, withoutHistory, type Changes } from './gather/git.js';
import type { Selection } from './gather/selection.js';
import type { ParseProgress } from './gather/sources/parser-pool.js';
import { walk } from './gather/walk.js';
import { judgeChanges } from './judge/departures.js';
import type { Change } from './judge/house/change.js';
import { idOf, Precedents } from './judge/house/precedents.js';
import { isKnownRule } from './judge/rules.js';
import type { Conformance, TeamSettings } from './model/conformance.js';
import { isNote, UNRESOLVED_IMPORT } from './model/warnings.js';
import { isInside, upwardsFrom } from './paths.js';
import { summarise } from './report/conformance.js';
import { Cache } from './survey/cache.js';
import { presentOf } from './survey/present.js';
import { BrokenStore } from './survey/store.js';

const SKIP_REASONS: Partial<Record<Area, string>> = {
  tooling: 'it is a script or configuration',
  migration: 'it is a migration',
  side: 'it is an example, document, template or fixture',
  generated: 'it is generated',
  vendored: 'it is vendored',
};

interface Run extends RunOptions<ParseProgress> {
  selection: Selection;
  /** Git may still be at work on it. */
  history: Promise<Changes | undefined>;
  settings: TeamSettings;
  onlyNew: boolean;
  /** Whether the history is likely that of the last run, with the named files changed too. */
  followsEdit: boolean;
  cache?: boolean | 'read';
}

export async function holdFiles(run: Run): Promise<Conformance> {
  refuseUnknownRules(run.settings);
  const withCache = async <Result>(
    reads: boolean,
    writes: boolean,
    use: (cache: Cache) => Promise<Result>,
  ): Promise<Result> => {
    const cache = new Cache(run.selection.root, { reads, writes: writes && run.cache !== 'read' });
    try {
      return await use(cache);
    } finally {
      cache.close();
    }
  };
  // Git takes as long as the rules do, so they run meanwhile, on a guess of its answer.
  const guess = async (cache: Cache): Promise<[Changes, Conformance] | undefined> => {
    const likely = cache.likelyChanges(run.selection.paths);
    return likely && [likely, await conform(run, likely, cache)];
  };
  const early =
    run.cache && run.followsEdit
      ? await withCache(true, true, guess).catch(() => undefined)
      : undefined;
  const history = await run.history;
  if (early && history && areSameChanges(early[0], history)) return early[1];

  const uses = Boolean(run.cache && history);
  const check = (cache: Cache): Promise<Conformance> => conform(run, history, cache);
  return withCache(uses, uses, check).catch((error: unknown) => {
    if (error instanceof BrokenStore) return withCache(false, uses, check);
    throw error;
  });
}

async function conform(run: Run, history: Changes | undefined, cache: Cache): Promise<Conformance> {
  const {
    selection: { root, paths: named },
    onlyNew,
  } = run;
  const listing = await walk(root, {
    signal: run.signal,
    only: [...named, ...(history?.files.keys() ?? [])],
  });
  const changes = history ?? withoutHistory(listing.paths);
  const baseline = await cache.baseline(changes, run);
  const { survey } = baseline;
  const workspace = await presentOf(root, baseline, changes, listing, (paths) =>
    cache.parse(paths, changes, run),
  );

  const isNamed = (path: string): boolean =>
    named.length === 0 || named.some((place) => isInside(path, place));
  const folders = new Set(listing.paths.flatMap((path) => upwardsFrom(path).slice(1)));
  const selected = new Set([
    ...(onlyNew ? [...changes.files.keys()] : listing.paths).filter(
      (path) => languageOf(path) && isNamed(path),
    ),
    ...(onlyNew ? [] : named.filter((path) => !folders.has(path))),
  ]);
  const checked = listing.paths.flatMap((path): Change[] => {
    const area = workspace.areas.get(path);
    const source =
      selected.has(path) && (area === 'product' || area === 'test') && workspace.sourceAt(path);
    if (!source) return [];
    const earlierPath = changes.files.has(path) ? changes.files.get(path) : path;
    const id = earlierPath === undefined ? undefined : idOf(survey, earlierPath);
    const before = id === undefined ? undefined : survey.sourceAt(id);
    const known = onlyNew ? before : undefined;
    const precedents = new Precedents(survey, source.ecosystem, area, known ? undefined : path);
    return [{ source, before, known, precedents, workspace }];
  });

  const renamed = new Map(
    [...changes.files].flatMap(([path, before]) =>
      before && before !== path ? [[before, path]] : [],
    ),
  );
  const { findings, waived, conventions } = judgeChanges(checked, renamed, run.settings);
  const unread = workspace.warnings.filter(({ path = '' }) => selected.has(path));
  const gaps = [...unread, ...checked.flatMap(unresolvedIn)];
  const paths = checked.map(({ source }) => source.path);
  const accounted = new Set([...paths, ...unread.map(({ path }) => path)]);
  const report: Omit<Conformance, 'summary'> = {
    version: 1,
    check: 'conform',
    outcome: findings.length > 0 ? 'failed' : checked.length > 0 ? 'passed' : 'not-run',
    findings,
    waived,
    coverage: { complete: gaps.every(isNote), gaps },
    checked: paths,
    skipped: [...selected]
      .filter((path) => !accounted.has(path))
      .sort(compareText)
      .map((path) => ({ path, reason: skipReason(path, workspace.areas.get(path)) })),
    conventions,
  };
  return { ...report, summary: summarise(report) };
}

/** A cycle, or an import in the wrong direction, could hide behind one. Generated code is never read anyway. */
function unresolvedIn({ source: { path, links }, known }: Change): CoverageGap[] {
  const old = new Set(known?.links.map(({ specifier }) => specifier));
  const messages = links.flatMap(({ target, specifier, line }) =>
    target || old.has(specifier) || areaOf(specifier.replace(/^[./]+/, '')) === 'generated'
      ? []
      : [`Cannot tell which file ${path}:${line} imports as ${specifier}.`],
  );
  return unique(messages).map((message) => ({ reason: UNRESOLVED_IMPORT, path, message }));
}

function refuseUnknownRules({ rules = [], off = [], waive = [] }: TeamSettings): void {
  const own = new Set(['team', ...rules.map(({ id }) => `team.${id}`)]);
  const unknown = [...off, ...waive]
    .map((entry) => (typeof entry === 'string' ? entry : entry.rule))
    .find((id) => !own.has(id) && !isKnownRule(id));
  if (unknown !== undefined)
    throw new AssayError(
      'input',
      `The settings name the rule ${unknown}, and there is none of that name.`,
      {
        hint: 'Use the id that stands at the end of a finding, or its first part.',
      },
    );
}

function skipReason(path: string, area: Area | undefined): string {
  if (!languageOf(path)) return 'it is not source code in a supported language';
  return (area && SKIP_REASONS[area]) ?? 'it is ignored by git';
}
