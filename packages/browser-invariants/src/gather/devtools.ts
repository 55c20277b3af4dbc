import type { CDPSession, Page } from 'playwright-core';
import { executedJavaScriptBytes } from '../model/coverage.js';
import type { SourcePosition } from '../model/source.js';
import type { RanFunction } from '../model/trial.js';
import { hasOrigin } from '../model/urls.js';
import { findDelegates } from './delegates.js';
import { pageScript, shortcuts } from './page-script.js';
import { BUSY_SIGNALS, watchPage } from './page/watch.js';
import { ranFunctions, Scripts, type CoveredScript } from './scripts.js';

export const WATCH_PAGE = pageScript(watchPage, BUSY_SIGNALS);

// Navigating discards a document's coverage, so the page pauses first to let it be read.
const PAUSE_ON_LEAVING = `if (window === top) addEventListener('beforeunload', function assayLeaving() { debugger; });`;

const MOST_STACKS = 200;

interface StackTrace {
  callFrames: { url: string; lineNumber: number; columnNumber: number }[];
  parent?: StackTrace;
}

function positionsIn(trace?: StackTrace): SourcePosition[] {
  if (!trace) return [];
  return trace.callFrames
    .map(({ url, lineNumber, columnNumber }) => ({
      url,
      line: lineNumber + 1,
      column: columnNumber + 1,
    }))
    .concat(positionsIn(trace.parent));
}

const attached = new WeakMap<Page, Promise<DevTools | undefined>>();

/** What only Chromium's DevTools protocol can tell: executed code, and real event listeners. */
export class DevTools {
  readonly #mainWorlds = new Set<number>();
  readonly scripts: Scripts;
  readonly #loggedFrom = new Map<string, SourcePosition[]>();
  readonly #stacklessErrors = new Map<string, SourcePosition>();
  readonly #requestedFrom = new Map<string, SourcePosition[]>();
  #reportCrash?: (error: Error) => void;
  readonly #crash = new Promise<never>((_, reject) => (this.#reportCrash = reject));
  /** Coverage of documents that have gone since it was last taken. */
  #departed: CoveredScript[] = [];
  #lastRan: CoveredScript[] = [];

  private constructor(private readonly session: CDPSession) {
    this.scripts = new Scripts(session);
  }

  /** One for each page, since restarting coverage loses its detail. Undefined in other browsers. */
  static of(page: Page): Promise<DevTools | undefined> {
    let devtools = attached.get(page);
    devtools ??= page
      .context()
      .newCDPSession(page)
      .then(
        (session) => new DevTools(session).#start(page),
        () => undefined,
      );
    attached.set(page, devtools);
    return devtools;
  }

  static isOn(page: Page): boolean {
    return attached.has(page);
  }

  async #start(page: Page): Promise<this> {
    const { session } = this;
    session.on('Runtime.executionContextCreated', ({ context }) => {
      if (context.auxData?.isDefault) this.#mainWorlds.add(context.id);
    });
    session.on('Runtime.executionContextDestroyed', ({ executionContextId }) =>
      this.#mainWorlds.delete(executionContextId),
    );
    session.on('Runtime.executionContextsCleared', () => this.#mainWorlds.clear());
    session.on('Runtime.consoleAPICalled', ({ type, args: [first], stackTrace }) => {
      if (type !== 'error' || this.#loggedFrom.size >= MOST_STACKS) return;
      const start = typeof first?.value === 'string' ? first.value : '';
      if (!this.#loggedFrom.has(start)) this.#loggedFrom.set(start, positionsIn(stackTrace));
    });
    session.on('Runtime.exceptionThrown', ({ exceptionDetails }) => {
      const { exception, url, lineNumber, columnNumber, stackTrace } = exceptionDetails;
      if (!url || !exception?.description || stackTrace?.callFrames.length) return;
      const position = { url, line: lineNumber + 1, column: columnNumber + 1 };
      this.#stacklessErrors.set(exception.description.replace(/\n[^]*/, ''), position);
    });
    session.on('Debugger.paused', ({ callFrames }) => {
      this.#resume(callFrames[0]?.functionName === 'assayLeaving').catch(() => undefined);
    });
    await Promise.all([
      session.send('Runtime.enable'),
      session.send('Page.enable'),
      session.send('Debugger.enable'),
      session.send('Profiler.enable'),
      session.send('Profiler.startPreciseCoverage', { callCount: true, detailed: true }),
      session.send('Page.addScriptToEvaluateOnNewDocument', {
        source: `${WATCH_PAGE};${PAUSE_ON_LEAVING}`,
        runImmediately: true,
      }),
    ]);
    shortcuts.set(page, this).set(page.mainFrame(), this);
    // Calls that are under way when a page crashes are never answered.
    page.once('crash', () => this.#reportCrash?.(new Error('the page crashed')));
    this.#crash.catch(() => undefined);
    return this;
  }

  /** Runs a script in the top document. */
  async evaluate(expression: string): Promise<unknown> {
    const { result, exceptionDetails } = await Promise.race([
      this.session.send('Runtime.evaluate', {
        expression,
        awaitPromise: true,
        returnByValue: true,
      }),
      this.#crash,
    ]);
    if (exceptionDetails)
      throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }

  async #resume(leaving: boolean): Promise<void> {
    try {
      if (leaving) this.#departed.push(...(await this.#takeCoverage()));
    } finally {
      await this.session.send('Debugger.resume');
    }
  }

  async #takeCoverage(origin?: string): Promise<CoveredScript[]> {
    const { result } = await this.session.send('Profiler.takePreciseCoverage');
    // Scripts without a URL are left out, because Playwright's own are among them.
    const scripts = result.filter(({ url }) =>
      origin ? hasOrigin(url, origin) || url.startsWith('webpack') : url !== '',
    );
    return Promise.all(
      scripts.map(async (script) => ({ ...script, ...(await this.scripts.read(script.scriptId)) })),
    );
  }

  /** The bytes of the origin's scripts that have run since the last call. */
  async takeExecutedBytes(origin: string): Promise<number> {
    const current = await this.#takeCoverage(origin);
    const entries = [...this.#departed, ...current];
    this.#lastRan = this.#departed.length > 0 ? this.#departed : current;
    this.#departed = [];
    return executedJavaScriptBytes(entries, origin);
  }

  /** Forgets what has run so far. */
  async dropCoverage(): Promise<void> {
    await this.session.send('Profiler.takePreciseCoverage');
    this.#departed = [];
  }

  /** What the last count of bytes found to have run, in the document that it began with. */
  ranFunctions(): RanFunction[] {
    return this.#lastRan.flatMap(ranFunctions);
  }

  /** The text of the functions that the handlers which were last aimed at leave their work to. */
  delegates(): Promise<string[]> {
    return findDelegates(this.session, "window[Symbol.for('assay')].aimedAt");
  }

  /** The stack of each logged error since the last call, by the text that it starts with. */
  takeLogStacks(): [start: string, stack: SourcePosition[]][] {
    const stacks = [...this.#loggedFrom].sort(([a], [b]) => b.length - a.length);
    this.#loggedFrom.clear();
    return stacks;
  }

  /** Playwright tells of a pop-up only once it has a page, and one that is held back never has. */
  onWindowOpen(listener: () => void): void {
    this.session.on('Page.windowOpen', listener);
  }

  async traceRequests(): Promise<void> {
    this.session.on('Network.requestWillBeSent', ({ request, initiator, type }) => {
      if (type !== 'Fetch' && type !== 'XHR') return;
      this.#requestedFrom.set(request.url, positionsIn(initiator.stack));
    });
    await this.session.send('Network.enable');
    await this.session.send('Debugger.setAsyncCallStackDepth', { maxDepth: 8 });
  }

  stackOfRequest(url: string): SourcePosition[] | undefined {
    return this.#requestedFrom.get(url);
  }

  /** Where an error without a stack, such as a syntax error, arose. Playwright does not say. */
  positionOf(errorText: string): SourcePosition | undefined {
    return this.#stacklessErrors.get(errorText);
  }

  /** Lets the scripts of each frame list real listeners, as the console can. */
  async lendListeners(): Promise<void> {
    const expression = `void (${WATCH_PAGE}.listenersOf = getEventListeners)`;
    await Promise.allSettled(
      [...this.#mainWorlds].map((contextId) =>
        this.session.send('Runtime.evaluate', {
          expression,
          contextId,
          includeCommandLineAPI: true,
        }),
      ),
    );
  }
}
