import type { BoundaryFact } from '../model/evidence.js';

export interface Listener {
  type: string;
  listener: EventListenerOrEventListenerObject;
}

/** A handler that a framework keeps on `holder` and calls from its own dispatcher. */
interface StoredHandler {
  event: string;
  /** The function, or whatever the framework keeps in its place. */
  run: unknown;
  /** It picks its targets by a selector, so it counts as the control's own even on an ancestor. */
  selective?: boolean;
}

export type FoundBoundary = Omit<BoundaryFact, 'locator' | 'pendingSince'> & {
  element?: Element;
  pendingSince?: number | null;
};

/**
 * All that is known about one framework. An adapter is made by a function that runs in the page,
 * so that function must not use anything outside itself.
 */
export interface FrameworkAdapter {
  /** The handlers kept on `holder`, which is `control` or lies on its event path. */
  handlers?(holder: EventTarget, control: Element): StoredHandler[];
  /** Whether a real listener is only the framework's dispatcher, and so proves nothing. */
  dispatches?(holder: EventTarget, listener: Listener, allOnHolder: Listener[]): boolean;
  /** What hears the events that the components around an element emit. */
  componentListeners?(element: Element): unknown[];
  /** Whether an app is mounted here. */
  isRoot?(element: Element): boolean;
  /** Elements that an event reaches outside the DOM path, as it does from a portal. */
  logicalAncestors?(element: Element): Element[];
  /** Why a control that has no handler now may still get one. */
  doubt?(control: Element): string | undefined;
  /** How the framework itself says that it handles an event. This overrides the listeners found. */
  explain?(element: Element, event: string): { kind: string } | undefined;
  boundaries?(elements: readonly Element[]): FoundBoundary[];
}

export type AdapterFactory = () => FrameworkAdapter;
