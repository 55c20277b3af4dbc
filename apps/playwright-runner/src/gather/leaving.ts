import type { Surface, Trial, WindowEvidence } from '@assay/browser-invariants';
import { stepsOf, type Move } from '../model/move.js';

/** The requests that a change of looks alone would not make. */
export function askedIn({ requests }: WindowEvidence): WindowEvidence['requests'] {
  return requests.filter(({ resourceType }) => !/^(?:image|font|other)$/.test(resourceType));
}

/** What a move that brought another document came to. `shapes` are those of its page as it was. */
export function effectOfLeaving(
  move: Move,
  evidence: WindowEvidence,
  { before, after, shapes }: { before: Surface; after?: Surface; shapes: ReadonlySet<string> },
): Trial['effects'][number] {
  const isSamePath = new URL(evidence.url).pathname === new URL(before.url).pathname;
  if (!after || !isSamePath || !shapes.has(after.shape)) return 'address';
  if (askedIn(evidence).every(({ method }) => method === 'GET')) return 'reload';
  const typed = stepsOf(move).flatMap(
    ({ operation, value }) => (operation === 'fill' && value) || [],
  );
  const shown = [evidence.state?.view?.text, ...after.controls.map(({ field }) => field?.value)]
    .join('\n')
    .toLowerCase();
  const isLost = typed.length > 0 && !typed.some((value) => shown.includes(value.toLowerCase()));
  return isLost ? 'no answer' : 'address';
}
