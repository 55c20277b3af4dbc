import type { Played } from '../gather/player.js';
import type { Move } from '../model/move.js';
import { hasNewControls, type State } from '../plan/state.js';

function hasStored({ evidence, writes }: Played): boolean {
  return evidence.trial?.effects.includes('storage') === true || writes.some(({ held }) => !held);
}

/** Whether a move handed over text that was just typed, and the app stored it or shows it. */
export function wasKept({ fills }: Move, from: State, played: Played): boolean {
  const shown = played.evidence.state?.view?.text ?? '';
  const steps = [...from.moves.slice(-1).map(({ last }) => last), ...fills];
  const texts = steps.flatMap(({ operation, value }) => (operation === 'fill' && value) || []);
  return texts.length > 0 && (hasStored(played) || texts.some((text) => shown.includes(text)));
}

/** Whether a move brought other controls into view. A list of choices may still be empty. */
export function isDoor({ last }: Move, from: State, played: Played): boolean {
  if (!played.surface || played.writes.some(({ held }) => held)) return false;
  return last.value === 'ArrowDown' || hasNewControls(from.surface, played.surface);
}
