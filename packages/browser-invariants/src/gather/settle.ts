import type { Page } from 'playwright-core';
import { awaitsBoundary, QA_LIVENESS_DEADLINE_MS } from '../model/boundaries.js';
import type { PendingPolicy } from '../model/matrix.js';
import { readActivity, type Activity, type ActivityQuery } from './page/activity.js';
import type { Traffic } from './traffic.js';
import { lostToNavigation, sleep, within } from './waiting.js';
import { runWithKit } from './with-kit.js';

export const QUIET_MS = 300;
/** Timers set for longer than this are not waited for. */
export const TIMER_HORIZON_MS = 3000;
export const MAX_WAIT_MS = 10_000;
/** Long enough that a slow machine is not taken for a page that hangs. */
export const ANSWER_WITHIN_MS = 15_000;
const POLL_MS = 100;

export function lookAt(page: Page, query: ActivityQuery = {}): Promise<Activity> {
  const { pendingSelectors, errorSelectors } = query;
  return within(
    ANSWER_WITHIN_MS,
    runWithKit(page, readActivity, { pendingSelectors, errorSelectors }),
  );
}

export function awaitsTimer({ shortestTimerMs }: Activity, horizonMs: number): boolean {
  return shortestTimerMs !== null && shortestTimerMs <= horizonMs;
}

export interface SettleOptions extends ActivityQuery {
  pendingPolicy: PendingPolicy;
  quietMs?: number;
  timerHorizonMs?: number;
  maxWaitMs?: number;
}

/**
 * Waits until no request, timer or boundary is open and the network has been quiet for a while,
 * or until the wait runs out. Returns the last look at the page.
 */
export async function settle(
  page: Page,
  traffic: Traffic,
  options: SettleOptions,
): Promise<{ activity: Activity; neverQuiet: boolean }> {
  const {
    quietMs = QUIET_MS,
    timerHorizonMs = TIMER_HORIZON_MS,
    maxWaitMs = MAX_WAIT_MS,
  } = options;
  const deadline = traffic.touch() + maxWaitMs;
  const isQuiet = (): boolean => traffic.quietForMs() >= Math.max(quietMs, 1);
  let wasQuiet = false;
  for (;;) {
    const remaining = quietMs - traffic.quietForMs();
    await sleep(remaining > 0 ? remaining : POLL_MS);
    const expired = performance.now() >= deadline;
    // Reading the page takes time, so the network must be quiet both before and after.
    const quietBefore = isQuiet();
    try {
      const activity = await lookAt(page, options);
      const quiet = quietBefore && isQuiet();
      wasQuiet ||= quiet;
      // What waits for a write that was held back would wait for ever.
      const isHeld = activity.heldMessage || traffic.requests.some(({ held }) => held);
      const pending =
        !isHeld && awaitsBoundary(activity.boundaries, activity.now, options.pendingPolicy);
      const busy = pending || activity.parsing || awaitsTimer(activity, timerHorizonMs);
      // Wait past the deadline for a boundary that began late, or it could neither pass nor fail.
      const overtime = pending && performance.now() < deadline + QA_LIVENESS_DEADLINE_MS;
      if ((expired && !overtime) || (quiet && !busy)) return { activity, neverQuiet: !wasQuiet };
    } catch (error) {
      if (expired || !lostToNavigation(error)) throw error;
    }
  }
}
