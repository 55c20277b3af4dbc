import { failed, undecided, type BrowserFinding } from '../model/finding.js';
import { onlyCalls, workOf } from '../model/function-text.js';
import { hasRealEffect, type RanFunction, type Trial } from '../model/trial.js';

export const EFFECT = 'MLA-EXT-EFFECT';

/** Without a source map, the app's code is the control's handlers and what they call by name. */
function ownFunctions({ ran, handlers: direct, delegates = [] }: Trial): RanFunction[] {
  const handlers = [...direct, ...delegates];
  const called = new Set(handlers.flatMap((text) => text.match(/[\w$]{3,}(?=\()/g) ?? []));
  return ran.filter(
    ({ isOwn, text, name }) =>
      isOwn ?? (handlers.some((each) => text && each.includes(text)) || called.has(name)),
  );
}

/** The function that shows that the control can never do anything, if one does. */
export function emptyHandler(trial: Trial): RanFunction | undefined {
  const own = ownFunctions(trial);
  const empty = own.find((each) => workOf(each.text) === 'none');
  const working = own.filter((each) => workOf(each.text) === 'some');
  const isCalled = ({ name }: RanFunction): boolean =>
    name.length > 2 && name !== 'noop' && working.some(({ text }) => text.includes(`${name}(`));
  // Beside code that does work, an idle function may be a default, or only keep an event from a parent.
  if (empty)
    return working.every(({ text }) => onlyCalls(text)) || isCalled(empty) ? empty : undefined;
  if (trial.byKey) return undefined;
  const cancels = own.filter((each) => workOf(each.text) === 'cancels');
  if (working.length === 0) return cancels[0];
  return working.every(({ text }) => onlyCalls(text)) ? cancels.find(isCalled) : undefined;
}

/** A handler that did nothing may have had nothing to do, so only empty or absent code fails. */
export function effectFindings(trial: Trial): BrowserFinding[] {
  const { name, locator, effects, expectsEffect } = trial;
  if (!expectsEffect || hasRealEffect(effects)) return [];
  if (effects.includes('no answer')) {
    const message = `${name} sent its form, and the same page came back with no sign of it`;
    return [undecided(EFFECT, message, { locator })];
  }
  const empty = emptyHandler(trial);
  if (empty) {
    const at = { locator, source: empty.at };
    return [failed(EFFECT, `${name} does nothing: its handler is empty`, at)];
  }
  if (effects.includes('reload')) {
    return [undecided(EFFECT, `${name} only loads the same page again`, { locator })];
  }
  if (effects.length > 0) return [];
  return trial.actsAsDeadButton
    ? [failed(EFFECT, `${name} does nothing: no code serves it`, { locator })]
    : [undecided(EFFECT, `${name} had no effect, and may have had nothing to do`, { locator })];
}
