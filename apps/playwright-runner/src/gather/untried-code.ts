import type { Trial } from '@assay/browser-invariants';

const MUCH = 0.3;
/** What routes events for a framework has many branches, and none of the app's. */
const DISPATCHER = /composedPath/;

/** Whether a handler took a short way out, as "Add task" does while there is no list. */
export function leftMuchUnrun(
  ran: Trial['ran'],
  { handlers, delegates = [] }: Pick<Trial, 'handlers' | 'delegates'>,
): boolean {
  const known = [...handlers, ...delegates].filter((text) => !DISPATCHER.test(text));
  return ran.some(
    ({ text, skippedShare = 0 }) =>
      skippedShare >= MUCH && known.some((each) => each.startsWith(text)),
  );
}
