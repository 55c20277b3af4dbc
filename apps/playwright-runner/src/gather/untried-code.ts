import type { Trial } from '@assay/browser-invariants';

const MUCH = 0.3;

/** Whether a handler took a short way out, as "Add task" does while there is no list. */
export function leftMuchUnrun(
  ran: Trial['ran'],
  { handlers, delegates = [] }: Pick<Trial, 'handlers' | 'delegates'>,
): boolean {
  const known = [...handlers, ...delegates];
  return ran.some(
    ({ text, skippedShare = 0 }) =>
      skippedShare >= MUCH && known.some((each) => each.startsWith(text)),
  );
}
