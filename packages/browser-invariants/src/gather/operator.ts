import type { Page } from 'playwright-core';
import { workOf } from '../model/function-text.js';
import type { Surface } from '../model/surface.js';
import type { Effect, RanFunction, Trial } from '../model/trial.js';
import { DevTools } from './devtools.js';
import { pageScript, type PageValue } from './page-script.js';
import { addDeadTwin, aim, pointOf, takeEffects } from './page/aim.js';
import { watchEffects } from './page/effects.js';
import type { Kit } from './page/kit.js';
import { readSurface } from './page/surface.js';
import { ANSWER_WITHIN_MS } from './settle.js';
import { within } from './waiting.js';
import { runWithKit } from './with-kit.js';

/** Finds what can be operated in a page, and watches what operating it changes. */
export class PageOperator {
  #outside = new Set<Effect>();

  private constructor(
    private readonly page: Page,
    private readonly devtools: DevTools | undefined,
  ) {
    const note = (effect: Effect) => (): void => void this.#outside.add(effect);
    page.on('dialog', note('dialog')).on('filechooser', note('dialog'));
    page.on('download', note('download'));
    devtools?.onWindowOpen(note('dialog'));
  }

  /** Attach before the page navigates. Socket messages go only to `openHosts`. */
  static async attach(page: Page, openHosts: string[]): Promise<PageOperator> {
    await page.context().addInitScript(`void ${pageScript(watchEffects, openHosts)}`);
    return new PageOperator(page, await DevTools.of(page));
  }

  #run<Args extends PageValue[], Result>(
    main: (kit: Kit, ...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>> {
    return within(ANSWER_WITHIN_MS, runWithKit(this.page, main, ...args));
  }

  /** The other methods take the locators of the last surface that was read. */
  async surface(): Promise<Surface> {
    await within(ANSWER_WITHIN_MS, Promise.resolve(this.devtools?.lendListeners()));
    return this.#run(readSurface);
  }

  pointOf(locator: string): Promise<{ x: number; y: number } | undefined> {
    return this.#run(pointOf, locator);
  }

  /** Playwright's mouse waits for ever on a handler that never returns. */
  click({ x, y }: { x: number; y: number }, clickCount = 1): Promise<void> {
    return within(ANSWER_WITHIN_MS, this.page.mouse.click(x, y, { clickCount }));
  }

  /** Watches the next input on a control. Resolves to the source text of what will handle it. */
  async aim(locator: string): Promise<Pick<Trial, 'handlers' | 'delegates'>> {
    this.#outside = new Set();
    const { handlers, around } = await this.#run(aim, locator);
    // A handler that only cancels the event may leave the work to a parent.
    if (handlers.some((text) => workOf(text) === 'cancels')) handlers.push(...around);
    const delegates = await within(ANSWER_WITHIN_MS, Promise.resolve(this.devtools?.delegates()));
    await this.devtools?.dropCoverage();
    return { handlers, delegates };
  }

  /** From now on, each request that a script makes is recorded with its stack. This is slow. */
  async traceRequests(): Promise<void> {
    await this.devtools?.traceRequests();
  }

  /** `stayed` is false if another document has taken the place of the one that was aimed at. */
  async takeEffects(): Promise<{
    effects: Effect[];
    stayed: boolean;
    messages: { url: string; held: boolean }[];
  }> {
    const { effects, messages } = await this.#run(takeEffects);
    return { effects: [...(effects ?? []), ...this.#outside], stayed: Boolean(effects), messages };
  }

  /** The functions that ran in the last window, in the document that it began with. */
  ranFunctions(): RanFunction[] {
    return this.devtools?.ranFunctions() ?? [];
  }

  addDeadTwin(locator: string): Promise<string> {
    return this.#run(addDeadTwin, locator);
  }
}
