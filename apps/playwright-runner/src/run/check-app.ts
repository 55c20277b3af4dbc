import { relative } from 'node:path';
import {
  createVerdictReport,
  draftMatrix,
  reportable,
  summarizeWindows,
  type BrowserFinding,
  type BrowserSettings,
  type RouteActionMatrix,
} from '@assay/browser-invariants';
import { AssayError } from '@assay/contracts';
import { plural } from '@assay/support/text';
import type { Session } from '../gather/session.js';
import { runReset, toUrl } from '../launch/app.js';
import { isLoopback, LOOPBACK_HOSTS } from '../model/hosts.js';
import { GAP_KIND, LOGIN, type BrowserReport, type Outcome } from '../model/report.js';
import { faultKey } from './confirm.js';
import { crawl, type Crawl } from './crawl.js';
import { draftActions } from './draft-actions.js';
import { exploreAsGuest } from './explore-as-guest.js';
import { explore, type Exploration } from './explore.js';
import type { BrowserOptions } from './options.js';
import { runMatrix } from './run-matrix.js';
import { selfTest } from './self-test.js';
import { withSession } from './with-session.js';

const MAX_PAGES = 50;
const MAX_ACTIONS = 500;
const MAX_DEPTH = 6;

/** The login is reported only for a fault that no other window shows. */
function withLogin({ loginWindow }: Session, outcome: Outcome): Outcome {
  const known = new Set(outcome.windows.flatMap(({ findings }) => findings.map(faultKey)));
  const isNew = (each: BrowserFinding): boolean =>
    each.outcome === 'failed' && !known.has(faultKey(each));
  return loginWindow?.findings.some(isNew)
    ? { ...outcome, windows: [loginWindow, ...outcome.windows] }
    : outcome;
}

function toReport(
  target: string,
  { cwd, folder }: Session,
  mode: BrowserReport['metadata']['mode'],
  { windows, notChecked, controls }: Outcome & Partial<Exploration>,
  results = summarizeWindows(windows),
): BrowserReport {
  const shown = (path?: string): string | undefined => path && (relative(cwd, path) || '.');
  const metadata = {
    ...{ mode, folder: shown(folder?.path), ...(controls && { controls }) },
    windows: windows.map((each) => ({
      ...each,
      actionId: reportable(each.actionId),
      screenshot: shown(each.screenshot),
      trace: shown(each.trace),
    })),
    notChecked: notChecked.map((each) => ({ ...each, target: reportable(each.target) })),
  };
  const lane = mode === 'self-test' ? 'browser-self-test' : 'browser-invariants';
  const report = {
    ...createVerdictReport({ source: reportable(target), lane, results }),
    metadata,
  };
  const locked = notChecked.filter((each) => each[GAP_KIND] === 'login').length;
  if (locked === 0) return report;
  const details = [`${plural(locked, 'page or action', 'pages or actions')} ended at the login`];
  return {
    ...report,
    passed: false,
    results: [...report.results, { id: LOGIN, status: 'not-run', details }],
  };
}

/** The hosts that an exploration's writes may reach. It refuses an app that was not confirmed. */
function writableHosts(target: string, { mutating, confirmHosts = [] }: BrowserOptions): string[] {
  if (!mutating) return [];
  const confirmed = confirmHosts.map((host) => host.toLowerCase().replace(/:\d+$/, ''));
  const hostname = toUrl(target)?.hostname ?? 'localhost';
  if (isLoopback(hostname) || confirmed.includes(hostname)) {
    return [hostname, ...confirmed, ...LOOPBACK_HOSTS];
  }
  throw new AssayError('usage', `--mutating would send made-up data to ${hostname}.`, {
    hint: `If that is a test system, confirm it by name: --confirm-host ${hostname}`,
  });
}

/** Checks the options before anything starts, and returns the function that restores the data. */
function prepare(target: string, options: BrowserOptions): (() => Promise<void>) | undefined {
  const { mutating, reset, cwd = process.cwd(), env = process.env, signal } = options;
  if (options.explore && options.matrix) {
    throw new AssayError('usage', 'An exploration finds its own actions, and takes no matrix.', {
      hint: 'Leave out --explore or --matrix, or add --init to write the matrix.',
    });
  }
  if (options.explore) writableHosts(target, options);
  if (mutating && !reset) {
    throw new AssayError('usage', 'Mutating actions need a way to undo them.', {
      hint: 'Give the command that restores the data with --reset.',
    });
  }
  return reset ? () => runReset(reset, { cwd, env, signal }) : undefined;
}

interface Crawled extends Pick<Crawl, 'pages'>, Pick<Partial<Exploration>, 'played'> {
  report: BrowserReport;
  origin: string;
}

function crawlApp(
  target: string,
  options: BrowserOptions,
  { namesControls = false } = {},
): Promise<Crawled> {
  const { maxPages = MAX_PAGES, maxActions = MAX_ACTIONS, maxDepth = MAX_DEPTH } = options;
  const restore = prepare(target, options);
  const reset = options.explore && options.mutating ? restore : undefined;
  return withSession(target, { ...options, beforeLogin: reset }, async (session) => {
    if (options.explore) session.writableHosts = writableHosts(target, options);
    const crawled = await crawl(session, maxPages);
    const stage = { session, reset, namesControls };
    const limits = { maxPages, maxActions, maxDepth };
    let explored = options.explore ? await explore(stage, crawled, limits) : undefined;
    if (explored && session.storageState)
      explored = await exploreAsGuest(stage, crawled, explored, limits);
    const report = toReport(target, session, 'crawl', withLogin(session, explored ?? crawled));
    return { report, origin: session.url.origin, pages: crawled.pages, played: explored?.played };
  });
}

/** Crawls or explores a URL or folder, or runs a matrix against it, and judges each page and action. */
export async function checkApp(
  target: string,
  options: BrowserOptions = {},
): Promise<BrowserReport> {
  const { matrix, mutating } = options;
  if (!matrix) return (await crawlApp(target, options)).report;
  const reset = prepare(target, options);
  return withSession(target, options, async (session) =>
    toReport(
      target,
      session,
      'matrix',
      withLogin(session, await runMatrix(session, matrix, { mutating, reset })),
    ),
  );
}

/** Crawls or explores the app, and drafts a matrix and budgets that hold it to what it does today. */
export async function draftFromApp(
  target: string,
  options: BrowserOptions = {},
): Promise<{ report: BrowserReport; matrix: RouteActionMatrix; settings: BrowserSettings }> {
  const { report, origin, pages, played } = await crawlApp(target, options, {
    namesControls: true,
  });
  const { matrix, settings } = draftMatrix(pages, origin);
  if (matrix.routes.length === 0) {
    throw new AssayError('input', `No page of ${target} can go into a matrix.`, {
      hint: 'Run without --init to see whether its pages load.',
    });
  }
  return { report, settings, matrix: played ? draftActions(matrix, played) : matrix };
}

/** Injects each kind of fault into the app's first page. A result passes when its fault was caught. */
export function selfTestApp(target: string, options: BrowserOptions = {}): Promise<BrowserReport> {
  return withSession(target, options, async (session) =>
    toReport(
      target,
      session,
      'self-test',
      { windows: [], notChecked: [] },
      await selfTest(session),
    ),
  );
}
