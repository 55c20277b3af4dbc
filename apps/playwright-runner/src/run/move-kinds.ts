import { hasRealEffect } from '@assay/browser-invariants';
import type { Played } from '../gather/player.js';
import type { Move, Step } from '../model/move.js';
import { hasNewControls, type State } from '../plan/state.js';

/** A shorter value, such as a number, may stand on any page. */
const TELLING_LENGTH = 5;

function hasStored({ evidence, writes }: Played): boolean {
  return evidence.trial?.effects.includes('storage') === true || writes.some(({ held }) => !held);
}

function isShown(steps: Step[], { evidence }: Played): boolean {
  const shown = evidence.state?.view?.text ?? '';
  return steps.some(
    ({ operation, value = '' }) =>
      operation === 'fill' && value.length >= TELLING_LENGTH && shown.includes(value),
  );
}

/** Whether the app took a form, and the page shows nothing of it. */
export function wentOutOfSight({ fills }: Move, played: Played): boolean {
  const { effects = [] } = played.evidence.trial ?? {};
  const isTaken = hasRealEffect(effects) && !effects.includes('refusal');
  return isTaken && !played.writes.some(({ held }) => held) && !isShown(fills, played);
}

/** Whether a move handed over text that was just typed, and the app stored it or shows it. */
export function wasKept({ fills }: Move, from: State, played: Played): boolean {
  const steps = [...from.moves.slice(-1).map(({ last }) => last), ...fills];
  const hasTyped = steps.some(({ operation }) => operation === 'fill');
  return hasTyped && (hasStored(played) || isShown(steps, played));
}

/** Whether a move brought other controls into view. A list of choices, or a filtered one, may still be empty. */
export function isDoor({ last }: Move, from: State, played: Played): boolean {
  if (!played.surface || played.writes.some(({ held }) => held)) return false;
  const filters = last.operation === 'select' && !last.control.inForm;
  return filters || last.value === 'ArrowDown' || hasNewControls(from.surface, played.surface);
}
