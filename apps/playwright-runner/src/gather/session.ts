import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  judgeWindow,
  type BrowserSettings,
  type WindowEvidence,
  type WindowRules,
  type WindowVerdict,
} from '@assay/browser-invariants';
import { PageObserver } from '@assay/browser-invariants/playwright';
import { AssayError } from '@assay/contracts';
import { describeCause } from '@assay/support/files';
import type { Browser, Page } from 'playwright-core';
import type { StorageState } from '../input-files.js';
import { blockServiceWorkers } from './service-workers.js';

const ACTION_TIMEOUT_MS = 10_000;
const SCREENSHOT_TIMEOUT_MS = 10_000;
const UNREACHABLE =
  /net::ERR_(?:CONNECTION|NAME|ADDRESS|CERT|SSL|TIMED|UNSAFE|INTERNET|EMPTY|PROXY|TUNNEL|INVALID_AUTH)\w*/;

/** What all the visits of one run share. */
export interface Session {
  browser: Browser;
  /** Where the app answers. A crawl moves it when the first page redirects. */
  url: URL;
  settings: BrowserSettings;
  jobs: number;
  timeoutMs: number;
  storageState?: StorageState;
  /** Where the screenshot and trace of a failure go. Without it, none is kept. */
  artifacts?: string;
  signal?: AbortSignal;
  onWindow?: (window: CheckedWindow) => void;
}

export interface CheckedWindow extends WindowVerdict {
  screenshot?: string;
  trace?: string;
}

export interface NotChecked {
  /** A page, or a page and an action. */
  target: string;
  reason: string;
}

export interface Outcome {
  windows: CheckedWindow[];
  notChecked: NotChecked[];
}

export function hasFailed({ results }: WindowVerdict): boolean {
  return results.some(({ status }) => status === 'fail');
}

/** A page's name: its path and query, with the fragment only when that is a route. */
export function pageName(url: string | URL): string {
  const { pathname, search, hash } = new URL(url);
  return pathname + search + (/^#!?\/./.test(hash) ? hash : '');
}

/** A load that failed before the app said anything is no verdict on the app. */
export function assertReachable({ runError = '' }: WindowEvidence, url: URL): void {
  const cause = UNREACHABLE.exec(runError)?.[0];
  if (!cause) return;
  throw new AssayError('environment', `Cannot reach ${url.origin}: ${cause}.`, {
    hint: 'Start the app first, or give the command that does with --start.',
  });
}

async function createFolder(folder: string): Promise<void> {
  try {
    const isNew = await mkdir(folder, { recursive: true });
    // Traces hold cookies, so they must not end up in version control.
    if (isNew) await writeFile(join(folder, '.gitignore'), '*\n');
  } catch (cause) {
    throw new AssayError('environment', `Cannot create ${folder}: ${describeCause(cause)}.`, {
      hint: 'Choose another folder with --artifacts, or add --no-artifacts.',
      cause,
    });
  }
}

/** One page in a context of its own, so that no visit sees another's cookies or storage. */
export class Visit {
  private constructor(
    private readonly session: Session,
    readonly page: Page,
    readonly observer: PageObserver,
  ) {}

  static async with<Result>(
    session: Session,
    use: (visit: Visit) => Promise<Result>,
  ): Promise<Result> {
    session.signal?.throwIfAborted();
    const { username, password, origin } = session.url;
    const context = await session.browser.newContext({
      storageState: session.storageState,
      acceptDownloads: false,
      httpCredentials: username
        ? { username: decodeURIComponent(username), password: decodeURIComponent(password), origin }
        : undefined,
    });
    try {
      context.setDefaultTimeout(ACTION_TIMEOUT_MS);
      context.setDefaultNavigationTimeout(session.timeoutMs);
      await blockServiceWorkers(context);
      if (session.artifacts) await context.tracing.start({ snapshots: true });
      const page = await context.newPage();
      return await use(new Visit(session, page, await PageObserver.attach(page)));
    } finally {
      await context.close().catch(() => undefined);
    }
  }

  rules(page: string, actionId = 'bootstrap'): WindowRules {
    return { origin: this.session.url.origin, page, actionId, settings: this.session.settings };
  }

  /** Returns as soon as the document arrives: the observer decides when it has settled. */
  async goto(page: string): Promise<void> {
    await this.page.goto(this.session.url.origin + page, { waitUntil: 'commit' });
  }

  /** Judges a window, and keeps what a person needs to see a failure. */
  async conclude(evidence: WindowEvidence, rules: WindowRules): Promise<CheckedWindow> {
    const { artifacts, signal, browser, onWindow } = this.session;
    signal?.throwIfAborted();
    if (!browser.isConnected()) {
      throw new AssayError('environment', 'The browser ended in the middle of the run.', {
        hint: 'It may have run out of memory: try --jobs 1.',
      });
    }
    const verdict = judgeWindow(evidence, rules);
    const kept =
      artifacts && hasFailed(verdict) ? await this.#keep(artifacts, verdict, evidence) : {};
    const window = { ...verdict, ...kept };
    onWindow?.(window);
    return window;
  }

  async #keep(
    folder: string,
    { page, actionId, findings }: WindowVerdict,
    evidence: WindowEvidence,
  ): Promise<Partial<CheckedWindow>> {
    const name = `${page} ${actionId}`;
    const slug = name
      .match(/[a-z\d]+/gi)
      ?.join('-')
      .slice(0, 60);
    const base = join(
      folder,
      `${slug}-${createHash('sha256').update(name).digest('hex').slice(0, 6)}`,
    );
    await createFolder(folder);

    const kept: Partial<CheckedWindow> = {};
    const context = this.page.context();
    if (evidence.pageFault) {
      // Nothing can be asked of it, and the trace would wait for it.
      await this.page.close().catch(() => undefined);
    } else {
      const locator = findings.find((each) => each.outcome === 'failed' && each.locator)?.locator;
      // The page may yet hang, and a script in it has no time limit of its own.
      const patience = sleep(SCREENSHOT_TIMEOUT_MS, undefined, { ref: false });
      if (locator) await Promise.race([this.#pointAt(locator), patience]).catch(() => undefined);
      await this.page.screenshot({ path: `${base}.png`, timeout: SCREENSHOT_TIMEOUT_MS }).then(
        () => (kept.screenshot = `${base}.png`),
        () => undefined,
      );
    }
    await context.tracing.stop({ path: `${base}.zip` }).then(
      () => (kept.trace = `${base}.zip`),
      () => undefined,
    );
    return kept;
  }

  #pointAt(locator: string): Promise<void> {
    return this.page.locator(locator).evaluateAll(([element]) => {
      element?.scrollIntoView({ block: 'center', behavior: 'instant' });
      element?.style.setProperty('outline', '3px solid red', 'important');
    });
  }
}

/** Results keep the order of the items, however the work interleaves. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  jobs: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: Math.min(jobs, items.length) }, worker));
  return results;
}
