import type { Listener } from '../../adapters/adapter.js';

/** What the checks keep in a page, under `Symbol.for('assay')` on its window. */
export interface PageMemory {
  /** The timers that have yet to fire, with their delays. */
  timers: Map<unknown, number>;
  closedRoots: WeakMap<Element, ShadowRoot>;
  /** When each boundary that is pending now was first seen so. */
  pendingSince: Map<unknown, number>;
  wasBusy: boolean;
  /** Resolves once the work that is queued has run. */
  idle: () => Promise<unknown>;
  /** Chromium's `getEventListeners`, lent by the DevTools protocol. */
  listenersOf?: (target: EventTarget) => Record<string, Listener[]>;
  /** The element that an action is aimed at. */
  target?: Element;
  /** The controls of the last surface, by locator. `handle` is what takes the click. */
  operables?: Map<string, { element: Element; handle: Element }>;
  /** The handlers that the next input may reach. */
  aimedAt?: unknown[];
  /** While this is set, clocks and polls stand still, and the timers that fall due gather here. */
  paused?: Map<unknown, () => void>;
  /** What looked like loading before a control was operated. */
  spinnersBefore?: Set<Element>;
}

export const BUSY_SIGNALS =
  '[aria-busy="true"], progress:indeterminate, [role="progressbar"]:not([aria-valuenow], progress)';

/**
 * Records what the DOM cannot show later: timers, closed shadow roots and brief spinners.
 * Calling it again returns the same record.
 */
export function watchPage(busySignals: string): PageMemory {
  const key = Symbol.for('assay');
  const known = Reflect.get(window, key) as PageMemory | undefined;
  if (known) return known;
  // The real ones, which a test's fake clock may later replace.
  const whenIdle = window.requestIdleCallback?.bind(window);
  const nextFrame = window.requestAnimationFrame.bind(window);
  const memory: PageMemory = {
    timers: new Map(),
    closedRoots: new WeakMap(),
    pendingSince: new Map(),
    wasBusy: false,
    idle: () =>
      new Promise((resolve) => {
        if (!whenIdle) return resolve(undefined);
        whenIdle(resolve, { timeout: 1000 });
        // After an input, Chromium is not idle before it has drawn a frame.
        nextFrame(() => undefined);
      }),
  };
  Object.defineProperty(window, key, { value: memory });

  // A timer that is set again after it has fired belongs to a clock or a poll, and never ends.
  const SHORT_DELAY_MS = 300;
  const SHORT_REPEATS = 3;
  const firings = new Map<string, number>();
  window.setTimeout = new Proxy(window.setTimeout, {
    apply(setTimer, _, [callback, delay, ...rest]: unknown[]) {
      const start = (run: unknown): unknown =>
        Reflect.apply(setTimer, window, [run, delay, ...rest]);
      if (typeof callback !== 'function') return start(callback);
      // What the user does is new work, even if it sets the same timer as before.
      if (window.event instanceof UIEvent) firings.clear();
      const ms = Number(delay) || 0;
      const isShort = ms <= SHORT_DELAY_MS;
      const kind = `${isShort || Math.round(ms / 1000)} ${String(callback).slice(0, 200)}`;
      const recurs = (firings.get(kind) ?? 0) >= (isShort ? SHORT_REPEATS : 1);
      const mayPause = recurs && !memory.paused;
      const id = start(function fire(...args: unknown[]) {
        if (mayPause && memory.paused) return void memory.paused.set(id, () => fire(...args));
        memory.timers.delete(id);
        firings.set(kind, (firings.get(kind) ?? 0) + 1);
        Reflect.apply(callback, window, args);
      });
      if (!recurs) memory.timers.set(id, ms);
      return id;
    },
  });
  window.setInterval = new Proxy(window.setInterval, {
    apply(setTimer, _, [callback, ...rest]: unknown[]) {
      const tick =
        typeof callback !== 'function' || memory.paused
          ? callback
          : (...args: unknown[]): unknown => memory.paused ?? Reflect.apply(callback, window, args);
      return Reflect.apply(setTimer, window, [tick, ...rest]) as unknown;
    },
  });
  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    window[name] = new Proxy(window[name], {
      apply(clear, _, args: unknown[]) {
        memory.timers.delete(args[0]);
        memory.paused?.delete(args[0]);
        Reflect.apply(clear, window, args);
      },
    });
  }

  // Polling would catch a brief spinner only by luck, and a verdict must not depend on luck.
  const watched = { subtree: true, childList: true, attributeFilter: ['aria-busy'] };
  const observer = new MutationObserver((records) => {
    const trees = new Set(records.map(({ target }) => target.getRootNode() as ParentNode));
    memory.wasBusy ||= [...trees].some((tree) => tree.querySelector(busySignals));
    if (memory.wasBusy) observer.disconnect();
  });
  observer.observe(document, watched);

  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host: Element, args: [ShadowRootInit]) {
      const root = attach.apply(host, args);
      if (root.mode === 'closed') memory.closedRoots.set(host, root);
      observer.observe(root, watched);
      return root;
    },
  });
  return memory;
}
