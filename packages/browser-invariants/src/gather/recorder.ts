import { maskSecrets } from '@assay/support/secrets';
import type { ConsoleMessage, Page, Request, WebError } from 'playwright-core';
import { briefly, BROWSER_NOTICE } from '../model/browser-errors.js';
import type { ErrorFact, RecordedState, RecordedWindow, RequestFact } from '../model/evidence.js';
import type { BrowserSettings } from '../model/settings.js';
import { containsPattern } from '../model/urls.js';
import { actionOf, pendingPolicyOf, type WindowRules } from '../model/window.js';
import { matrixActionLocator } from './actions.js';
import { consoleError } from './console.js';
import { DevTools, WATCH_PAGE } from './devtools.js';
import { describeTarget, gatherControls } from './frames.js';
import { gatherMarkless } from './markless.js';
import { unmetIn } from './outcomes.js';
import type { Activity } from './page/activity.js';
import { readView } from './page/view.js';
import { collectDeclaredModulePreloads } from './preloads.js';
import { ANSWER_WITHIN_MS, MAX_WAIT_MS, settle } from './settle.js';
import { parseStack } from './stack.js';
import { Traffic } from './traffic.js';
import { lostToNavigation, Unresponsive, within } from './waiting.js';
import { runWithKit } from './with-kit.js';

/** A page that logs in a loop must not fill the memory. */
const MOST_ERRORS = 200;
const LONGEST_ERROR = 2000;
const MOST_REREADS = 3;

/** Records what happens in one page, one page load or action at a time. */
export class PageRecorder {
  readonly #traffic: Traffic;
  #errors = new Map<string, ErrorFact>();
  #settings: BrowserSettings = {};
  #crashed = false;

  readonly #onConsole = (message: ConsoleMessage): void => {
    const entry = consoleError(message);
    const { url, lineNumber: line, columnNumber: column } = message.location();
    if (entry) this.#record(entry, { url, line, column });
  };

  readonly #onError = (webError: WebError): void => {
    const error = webError.error();
    const text = error.name ? `${error.name}: ${error.message}` : error.message;
    this.#record(
      { source: 'pageerror', text, stack: parseStack(error.stack ?? '') },
      webError.location?.(),
    );
  };

  readonly #onCrash = (): void => void (this.#crashed = true);

  private constructor(
    private readonly page: Page,
    readonly devtools: DevTools | undefined,
    isHeld?: (request: Request) => boolean,
  ) {
    this.#traffic = new Traffic(page, {
      isHeld,
      mayStayOpen: (request) => this.#isIgnored(request),
    });
    // On the context, so that the errors of a pop-up count too.
    page.context().on('console', this.#onConsole).on('weberror', this.#onError);
    page.on('crash', this.#onCrash);
  }

  static async attach(page: Page, isHeld?: (request: Request) => boolean): Promise<PageRecorder> {
    const devtools = await DevTools.of(page);
    if (!devtools) await page.addInitScript(`void ${WATCH_PAGE}`);
    return new PageRecorder(page, devtools, isHeld);
  }

  async window(rules: WindowRules, run?: () => Promise<unknown>): Promise<RecordedWindow> {
    const started = performance.now();
    this.#settings = rules.settings ?? {};
    const evidence: RecordedWindow = {
      url: '',
      durationMs: 0,
      errors: [],
      requests: [],
      neverQuiet: false,
      executedBytes: null,
    };
    try {
      const action = actionOf(rules);
      if (action) {
        const locator = matrixActionLocator(this.page, action);
        evidence.target = await describeTarget(this.page, locator, action.expectedEventTypes).catch(
          (cause: unknown) => {
            throw new Error(`cannot find exactly one ${String(locator)}: ${briefly(cause)}`);
          },
        );
      }
      await run?.();
    } catch (error) {
      evidence.runError = briefly(error);
    }
    try {
      // After a load that failed there is only the browser's error page to read.
      if (!evidence.runError || rules.actionId !== 'bootstrap')
        await this.#inspect(evidence, rules);
      if (!evidence.runError) await this.#checkOutcomes(evidence, rules);
    } catch (error) {
      if (this.#crashed) evidence.pageFault = 'the page crashed';
      else if (error instanceof Unresponsive) evidence.pageFault = `${error.message}: it hangs`;
      else evidence.pageFault = `the page could not be read: ${briefly(error)}`;
    }
    if (!evidence.state) this.#takeEvents(evidence);
    return {
      ...evidence,
      url: this.page.url(),
      durationMs: Math.round(performance.now() - started),
    };
  }

  /** Runs `run` and lets the page settle, but keeps no record: it was judged in another window. */
  async pass(settings: BrowserSettings, run?: () => Promise<unknown>): Promise<void> {
    this.#settings = settings;
    await run?.();
    await settle(this.page, this.#traffic, { ...settings, pendingPolicy: { allow: false } });
    this.#traffic.take();
    this.#errors = new Map();
    this.devtools?.takeLogStacks();
    await within(ANSWER_WITHIN_MS, Promise.resolve(this.devtools?.dropCoverage()));
  }

  detach(): void {
    this.#traffic.detach();
    this.page.context().off('console', this.#onConsole).off('weberror', this.#onError);
    this.page.off('crash', this.#onCrash);
  }

  async #inspect(evidence: RecordedWindow, rules: WindowRules): Promise<void> {
    const options = { ...this.#settings, pendingPolicy: pendingPolicyOf(rules) };
    for (let attempt = 1; !evidence.state; attempt++) {
      const { activity, neverQuiet } = await settle(this.page, this.#traffic, options);
      evidence.neverQuiet = neverQuiet;
      if (activity.heldMessage) evidence.heldMessage = true;
      try {
        evidence.state = await within(ANSWER_WITHIN_MS, this.#read(activity, evidence, rules));
      } catch (error) {
        if (attempt === MOST_REREADS || !lostToNavigation(error)) throw error;
      }
    }
  }

  async #checkOutcomes(evidence: RecordedWindow, rules: WindowRules): Promise<void> {
    const expectations = [actionOf(rules)?.expect ?? []].flat();
    if (expectations.length === 0) return;
    evidence.unmet = [];
    for (const afterReload of [false, true]) {
      const due = expectations.filter((each) => Boolean(each.afterReload) === afterReload);
      if (afterReload && due.length > 0) {
        // Reloading the answer to a form would send the form again.
        const url = this.page.url();
        const reload = url.includes('#') ? () => this.page.reload() : () => this.page.goto(url);
        await this.pass(this.#settings, reload);
      }
      for (const each of due) {
        const unmet = unmetIn(this.page, each).catch((error: unknown) => [briefly(error)]);
        evidence.unmet.push(...(await within(ANSWER_WITHIN_MS, unmet)));
      }
    }
  }

  async #read(
    activity: Activity,
    evidence: RecordedWindow,
    rules: WindowRules,
  ): Promise<RecordedState> {
    const { page, devtools } = this;
    const knownAudits = this.#settings.knownAudits?.filter(({ routeFile }) =>
      [undefined, rules.route?.routeFile, rules.page].includes(routeFile),
    );
    await devtools?.lendListeners();
    const [controls, links, preloads] = await Promise.all([
      gatherControls(page, { scope: 'scripted', knownAudits }),
      runWithKit(page, readView),
      collectDeclaredModulePreloads(page),
    ]);
    const bytes = await devtools?.takeExecutedBytes(rules.origin);
    if (bytes !== undefined) evidence.executedBytes = (evidence.executedBytes ?? 0) + bytes;

    this.#takeEvents(evidence);
    const isPageLoad = rules.actionId === 'bootstrap';
    const isDeclared = Boolean(this.#settings.marklessBuild);
    const markless = await gatherMarkless(page, { isPageLoad, isDeclared });
    // That fetched the page's files again, and those requests are not the app's.
    if (markless && isPageLoad) this.#traffic.take();
    const { now, boundaries, wasBusy } = activity;
    return { now, boundaries, wasBusy, controls, ...links, preloads, markless };
  }

  #takeEvents(evidence: RecordedWindow): void {
    const { maxWaitMs = MAX_WAIT_MS } = this.#settings;
    // A page that hangs leaves its requests open, through no fault of theirs.
    const stuck = evidence.pageFault ? [] : this.#traffic.openFor(maxWaitMs / 2);
    for (const request of stuck) request.stuck = true;
    evidence.requests = evidence.requests.concat(this.#traffic.take());
    for (const request of evidence.requests) {
      const stack = this.devtools?.stackOfRequest(request.url);
      if (stack) request.stack = stack;
    }
    if (this.#traffic.lostScript) evidence.lostScript = true;
    const logged = this.devtools?.takeLogStacks() ?? [];
    for (const error of this.#errors.values()) {
      // An error that is logged brings its own stack, which says more than the line that logs it.
      const stack = error.stack ?? [
        ...parseStack(error.text),
        ...(logged.find(([start]) => error.text.startsWith(start))?.[1] ?? []),
      ];
      const at = error.at ?? this.devtools?.positionOf(error.text);
      evidence.errors.push({ ...error, at, stack });
    }
    this.#errors = new Map();
  }

  /** Playwright counts lines and columns from 0. */
  #record({ source, text, stack }: ErrorFact, at?: ErrorFact['at']): void {
    if (this.#errors.size >= MOST_ERRORS) return;
    // The browser's own notice is matched to its request by the address, so that stays exact.
    const shown = BROWSER_NOTICE.test(text) ? text : maskSecrets(text.slice(0, 4 * LONGEST_ERROR));
    const error: ErrorFact = { source, text: shown.slice(0, LONGEST_ERROR), stack };
    if (at?.url) error.at = { url: at.url, line: at.line + 1, column: at.column + 1 };
    this.#errors.set(JSON.stringify(error), error);
  }

  /** A long poll that an ignore rule names should not cost each page the whole wait. */
  #isIgnored({ method, url }: RequestFact): boolean {
    return (this.#settings.ignore ?? []).some(
      ({ invariant = 'I2', page, match }) =>
        !page && invariant.includes('I2') && containsPattern(match, `${method} ${url}`),
    );
  }
}
