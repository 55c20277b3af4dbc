import type { MatrixAction, Operable } from '@assay/browser-invariants';

/** One input on one control. */
export interface Step {
  control: Operable;
  operation: MatrixAction['operation'] | 'hover' | 'drag';
  /** The text, option or key. For a drag, the locator of where it ends. */
  value?: string;
}

/** A step as it was done, with the locator that found its control. */
export interface DoneStep extends Step {
  locator: MatrixAction['locator'];
}

/** What an exploration does to try a control: the last step, after filling its form. */
export interface Move {
  /** The same for moves that need not both be made. */
  id: string;
  fills: Step[];
  last: Step;
  expectsEffect: boolean;
}

/** A page, and the moves that lead from its load to one of its states. */
export interface Trail {
  page: string;
  moves: Move[];
}

export function stepsOf({ fills, last }: Move): Step[] {
  return [...fills, last];
}

export function nameOf({ role, label, locator }: Operable): string {
  return label ? `${role} "${label}"` : `${role} at ${locator}`;
}

export function describeStep({ control, operation, value }: Step): string {
  const name = nameOf(control);
  if (operation === 'fill') return `fill ${name} with "${value}"`;
  if (operation === 'select') return `choose "${value}" in ${name}`;
  if (operation === 'hover') return `point at ${name}`;
  if (operation === 'drag') return `drag ${name} to ${value}`;
  if (operation === 'press') return `press ${value} in ${name}`;
  return `${control.needsDoubleClick ? 'double-click' : 'click'} ${name}`;
}
