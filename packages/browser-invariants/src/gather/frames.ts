import type { ElementHandle, Frame, Locator, Page } from 'playwright-core';
import type { ControlFact } from '../model/evidence.js';
import { hasOrigin } from '../model/urls.js';
import { DevTools, WATCH_PAGE } from './devtools.js';
import { locateTarget, readControls, type ControlQuery } from './page/controls.js';
import { lostToNavigation } from './waiting.js';
import { runWithKit } from './with-kit.js';

const ENTER_FRAME = ' >> internal:control=enter-frame >> ';

/** An element cannot be passed as text, so it is stored in the page for the next script to use. */
async function aimAt(frame: Frame, element: ElementHandle): Promise<void> {
  const memory = await frame.evaluateHandle<{ target?: Node }>(WATCH_PAGE);
  await memory.evaluate((kept, target) => void (kept.target = target), element);
  await Promise.all([memory.dispose(), element.dispose()]);
}

/** Calls `read` on the page and on each visible frame of its origin, and locates what it finds. */
async function inEachFrame<Fact extends { locator?: string }>(
  page: Page,
  read: (frame: Frame) => Promise<Fact[]>,
): Promise<Fact[]> {
  const visit = async (frame: Frame): Promise<Fact[]> => {
    let facts = await read(frame);
    for (const child of frame.childFrames()) {
      if (!child.url().startsWith('about:') && !hasOrigin(child.url(), page.url())) continue;
      try {
        await aimAt(frame, await child.frameElement());
        const owner = await runWithKit(frame, locateTarget);
        if (!owner) continue;
        const inner = (await visit(child)).map((fact) => ({
          ...fact,
          locator: fact.locator ? owner + ENTER_FRAME + fact.locator : owner,
        }));
        facts = facts.concat(inner);
      } catch (error) {
        if (!child.isDetached() && !lostToNavigation(error)) throw error;
      }
    }
    return facts;
  };
  return visit(page.mainFrame());
}

export async function gatherControls(page: Page, query: ControlQuery): Promise<ControlFact[]> {
  return inEachFrame(page, (frame) => {
    // Expectations name elements by their position in the top document, so frames get none.
    const own = frame === page.mainFrame() ? query : { ...query, expectations: [] };
    return runWithKit(frame, readControls, own);
  });
}

/** The element that an action is about to use, with its handlers for these events. */
export async function describeTarget(
  page: Page,
  locator: Locator,
  targetEvents: readonly string[],
  timeout?: number,
): Promise<ControlFact | undefined> {
  const element = await locator.elementHandle({ timeout });
  if (!element) return undefined;
  await aimAt(page.mainFrame(), element);
  await (await DevTools.of(page))?.lendListeners();
  return (await runWithKit(page, readControls, { scope: 'target', targetEvents }))[0];
}
