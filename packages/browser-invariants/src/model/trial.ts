import type { SourcePosition } from './source.js';

/**
 * `look` is a change to the control alone, such as a ripple. `value` is the field's own text or tick.
 * `reload` brings the same page back. `no answer` does so for a form that was posted, without its values.
 */
export type Effect =
  | 'page'
  | 'address'
  | 'focus'
  | 'storage'
  | 'clipboard'
  | 'dialog'
  | 'download'
  | 'network'
  | 'media'
  | 'refusal'
  | 'look'
  | 'value'
  | 'reload'
  | 'no answer';

/** Whether more happened than the browser or a style sheet would do for a dead control. */
export function hasRealEffect(effects: readonly Effect[]): boolean {
  return effects.some((effect) => !['look', 'value', 'reload', 'no answer'].includes(effect));
}

export interface RanFunction {
  name: string;
  text: string;
  at: SourcePosition;
  /** Where each part of it that did not run begins. */
  skipped: number[];
  /** The share of its text that those parts make up. */
  skippedShare?: number;
  /** Whether it is the app's and not a library's. Unknown without a source map. */
  isOwn?: boolean;
}

/** What was seen when a control was operated to find out what it does. */
export interface Trial {
  name: string;
  locator: string;
  /** False where doing nothing is in order, as for the selected tab or an empty form. */
  expectsEffect: boolean;
  effects: Effect[];
  /** Whether a key was pressed, which a form may rightly do no more than cancel. */
  byKey?: boolean;
  /** The source text of the handlers that the event reaches, but for shared ones. */
  handlers: string[];
  /** That of the functions which those leave their work to. */
  delegates?: string[];
  /** Kept only when there was no real effect. */
  ran: RanFunction[];
  /** Whether it ran just the code that a button without a handler runs in its place. */
  actsAsDeadButton?: boolean;
  /** The made-up values that were entered on the way. */
  typed: string[];
  /** Whether a write of this action or an earlier one was held back, so the server lacks it. */
  followsHeldWrite: boolean;
}
