import {
  isDestructiveQuestion,
  type FieldFact,
  type Operable,
  type Surface,
} from '@assay/browser-invariants';
import type { Move, Step } from '../model/move.js';
import { nearMomentFor, SENTENCE, valueFor } from './values.js';

export const MOST_OPTIONS = 8;
const CONSENT = /\b(?:agree|accept|terms|consent|confirm)/i;

function fill(control: Operable, field: FieldFact, free?: string): Step {
  return { control, operation: 'fill', value: valueFor(field, control.label, free) };
}

/** What a form needs before it is sent. Values that it came with are known to be good, and stay. */
function fillsFor(members: Operable[]): Step[] {
  const radioGroups = new Set<string>();
  const ready = members.filter(({ state }) => state === 'ready');
  const steps = ready.flatMap((control): Step[] => {
    const { kind, field, label } = control;
    if (!field || field.isFilled) return [];
    if (kind === 'text') return [fill(control, field)];
    const [value] = field.options ?? [];
    if (kind === 'select') return value ? [{ control, operation: 'select', value }] : [];
    if (kind !== 'toggle') return [];
    const isNeeded =
      field.type === 'radio'
        ? !radioGroups.has(field.group)
        : field.required || CONSENT.test(label);
    radioGroups.add(field.group);
    return isNeeded ? [{ control, operation: 'click' }] : [];
  });
  const text = ready.find(({ kind }) => kind === 'text');
  // Saving a form in which nothing has changed may rightly do nothing.
  return steps.length === 0 && text?.field ? [fill(text, text.field)] : steps;
}

function move(last: Step, expectsEffect: boolean, fills: Step[] = []): Move {
  const { control, operation, value } = last;
  // The same button sends another form in the next step of a wizard.
  const parts = [control.key, control.isCurrent, operation, value, fills.map((f) => f.control.key)];
  return { id: JSON.stringify(parts), fills, last, expectsEffect };
}

export function withoutFills({ last }: Move): Move {
  return move(last, false);
}

/**
 * A script may ask for more text than the markup says, or refuse the text that a field came with.
 * Undefined if there is nothing else to give.
 */
export function withOtherText(plain: Move, { controls }: Surface): Move | undefined {
  const { form } = plain.last.control;
  const texts = controls.flatMap((control) =>
    form !== undefined &&
    control.form === form &&
    control.kind === 'text' &&
    control.state === 'ready' &&
    control.field
      ? fill(control, control.field, SENTENCE)
      : [],
  );
  const isGiven = ({ control, value }: Step): boolean =>
    plain.fills.some((step) => step.control.key === control.key && step.value === value);
  const others = plain.fills.filter(({ operation }) => operation !== 'fill');
  return texts.every(isGiven) ? undefined : { ...plain, fills: [...texts, ...others] };
}

/** A list may show only this week or this year. Undefined if the form has no other date to take. */
export function withNearDates(plain: Move): Move | undefined {
  const fills = plain.fills.map((step) => ({
    ...step,
    value: (step.control.field && nearMomentFor(step.control.field)) ?? step.value,
  }));
  const isSame = fills.every(({ value }, index) => value === plain.fills[index]?.value);
  return isSame ? undefined : { ...plain, fills };
}

function textMoves(control: Operable, field: FieldFact, members: Operable[]): Move[] {
  const own = fill(control, field);
  const buttons = members.filter(({ kind }) => kind === 'button');
  const isFilledLater = !field.isFilled && buttons.length > 0;
  const moves = control.hasHandler || !isFilledLater ? [move(own, control.hasHandler)] : [];
  // Made-up text matches none of the choices, and this key shows them all.
  if (control.role === 'combobox')
    moves.push(move({ control, operation: 'press', value: 'ArrowDown' }, false));
  if (control.hearsLeaving)
    moves.push(move({ control, operation: 'press', value: 'Tab' }, false, [own]));
  const hearsKeys = control.takesKeys || control.keysReachParent;
  if (hearsKeys) moves.push(move({ control, operation: 'press', value: 'Escape' }, false));

  const texts = members.filter(({ kind }) => kind === 'text');
  const sendsForm = control.inForm && texts.length === 1 && !buttons.some(({ submits }) => submits);
  const mayListen =
    control.takesKeys || control.enterIsHeard || (!control.inForm && buttons.length === 0);
  const takesEnter = !/^(?:textarea|range|color)$/.test(field.type) && (sendsForm || mayListen);
  if (!takesEnter || isDestructiveQuestion(control.question ?? '')) return moves;
  const others = fillsFor(members).filter((step) => step.control !== control);
  const enter: Step = { control, operation: 'press', value: 'Enter' };
  return [...moves, move(enter, sendsForm || control.takesKeys, [...others, own])];
}

function pressMoves(control: Operable, { controls }: Surface): Move[] {
  const { kind, field, form, state } = control;
  const members = form === undefined ? [] : controls.filter((each) => each.form === form);
  const click: Step = { control, operation: 'click' };
  const expects = !control.isCurrent && (control.looksOperable || control.needsDoubleClick);
  if (control.needs) {
    const own = {
      key: { operation: 'press', value: 'Enter' },
      hover: { operation: 'hover' },
    } as const;
    return state === 'ready' && control.needs !== 'drag'
      ? [move({ control, ...own[control.needs] }, false)]
      : [];
  }
  if (kind === 'button' && state !== 'covered') {
    // A button that is off may come on once its form is filled.
    const fills = fillsFor(members);
    return state === 'ready' || fills.length > 0 ? [move(click, expects, fills)] : [];
  }
  if (state !== 'ready' || kind === 'file') return [];
  if (kind === 'text' && field) return textMoves(control, field, members);
  if (kind !== 'select') return [move(click, expects)];
  return (field?.options ?? [])
    .slice(0, MOST_OPTIONS)
    .map((value) => move({ control, operation: 'select', value }, true));
}

/** The ways to try a control in this state of its page. */
export function movesFor(control: Operable, surface: Surface): Move[] {
  const { dropZone, state } = control;
  const moves = pressMoves(control, surface);
  if (!dropZone || state !== 'ready' || isDestructiveQuestion(dropZone.hints)) return moves;
  return [...moves, move({ control, operation: 'drag', value: dropZone.locator }, false)];
}
