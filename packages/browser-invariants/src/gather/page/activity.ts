import type { FoundBoundary } from '../../adapters/adapter.js';
import type { BoundaryFact } from '../../model/evidence.js';
import type { EffectMemory } from './effects.js';
import type { Kit } from './kit.js';

export interface ActivityQuery {
  pendingSelectors?: readonly string[];
  errorSelectors?: readonly string[];
}

export interface Activity {
  now: number;
  parsing: boolean;
  /** The shortest delay among the timers that have yet to fire. */
  shortestTimerMs: number | null;
  boundaries: BoundaryFact[];
  wasBusy: boolean;
  /** Whether a socket message was held back, so that its answer will never come. */
  heldMessage: boolean;
}

/** What the page is still waiting for. */
export async function readActivity(kit: Kit, query: ActivityQuery): Promise<Activity> {
  const memory = kit.watchPage(kit.busySignals);
  // On a busy machine, work that is queued but has not run would otherwise look like quiet.
  await memory.idle();
  const dom = kit.readDom(memory);
  const isSeen = (element: Element): boolean =>
    dom.isShown(element) &&
    element.checkVisibility({ opacityProperty: true }) &&
    !element.matches('[role="progressbar"]:is([aria-hidden="true"], [aria-hidden="true"] *)');
  const showing = (selector: string): Element[] =>
    dom.elements.filter((element) => element.matches(selector) && isSeen(element));
  const declared = (
    selectors: readonly string[] = [],
    status: 'pending' | 'rejected',
  ): FoundBoundary[] =>
    selectors.flatMap((boundaryId) =>
      showing(boundaryId).map((element) => ({
        boundaryId,
        signal: 'declared selector',
        status,
        element,
      })),
    );

  const named = declared(query.pendingSelectors, 'pending');
  const found: FoundBoundary[] = [
    ...kit.adapters.flatMap((create) => create().boundaries?.(dom.elements) ?? []),
    ...named,
    ...declared(query.errorSelectors, 'rejected'),
    ...showing(kit.busySignals)
      .filter((element) => !named.some((boundary) => boundary.element === element))
      .map((element): FoundBoundary => ({
        boundaryId: dom.locatorOf(element),
        signal: element.hasAttribute('aria-busy') ? 'aria-busy region' : 'progress bar',
        whilePending: `:is(${kit.busySignals})`,
        status: 'pending',
        element,
      })),
  ];
  // Plain words and animations count only once an action has brought them up.
  const { spinnersBefore } = memory;
  if (spinnersBefore && !found.some(({ status }) => status === 'pending')) {
    for (const element of kit.findSpinners(dom).filter((each) => !spinnersBefore.has(each))) {
      const text = dom.labelOf(element);
      const signal = text ? `"${text}"` : 'spinner';
      const whilePending = text && `:has-text(${JSON.stringify(text)})`;
      const boundaryId = dom.locatorOf(element);
      found.push({ boundaryId, signal, whilePending, status: 'pending', element });
    }
  }
  const sockets = Reflect.get(window, Symbol.for('assay.effects')) as EffectMemory | undefined;

  const now = Date.now();
  const since = new Map<unknown, number>();
  const boundaries = found.map(({ element, pendingSince, ...boundary }): BoundaryFact => {
    if (boundary.status !== 'pending') pendingSince = null;
    else if (pendingSince === undefined) {
      pendingSince = memory.pendingSince.get(boundary.boundaryId) ?? now;
      since.set(boundary.boundaryId, pendingSince);
    }
    const located = element && boundary.status !== 'fulfilled';
    return { ...boundary, pendingSince, locator: located ? dom.locatorOf(element) : undefined };
  });
  memory.pendingSince = since;

  const shortest = [...memory.timers.values()].reduce((a, b) => Math.min(a, b), Infinity);
  return {
    now,
    parsing: document.readyState === 'loading',
    shortestTimerMs: shortest === Infinity ? null : shortest,
    boundaries,
    heldMessage: sockets?.messages.some(({ held }) => held) ?? false,
    wasBusy: memory.wasBusy || document.querySelector('[aria-busy]') !== null,
  };
}
