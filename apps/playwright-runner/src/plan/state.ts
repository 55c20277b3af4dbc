import type { Surface } from '@assay/browser-invariants';
import type { Trail } from '../model/move.js';

export interface State extends Trail {
  surface: Surface;
  /** Whether the last move only made a list longer. */
  hasOnlyGrown?: boolean;
  /** The moves on the way whose text the app kept, and the number of moves up to the last. */
  entry?: { moveIds: string[]; depth: number };
}

export function hasNewControls(before: Surface, after: Surface): boolean {
  const known = new Set(before.controls.map(({ key }) => key));
  return after.controls.some(({ key }) => !known.has(key));
}

export function hasOnlyGrown(before: Surface, after: Surface): boolean {
  return after.controls.length > before.controls.length && !hasNewControls(before, after);
}
