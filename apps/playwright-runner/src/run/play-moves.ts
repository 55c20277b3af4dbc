import { hasRealEffect } from '@assay/browser-invariants';
import { Player, type Played } from '../gather/player.js';
import type { Session } from '../gather/session.js';
import { stepsOf, type Move, type Trail } from '../model/move.js';
import { pageName } from '../model/page-name.js';
import type { State } from '../plan/state.js';
import { withNearDates, withOtherText, withoutFills } from '../plan/moves.js';
import { assertRunning } from './conclude.js';
import { gaveWayToLogin } from './load-page.js';
import { wentOutOfSight } from './move-kinds.js';

/** What the moves of one exploration share. */
export interface Stage {
  session: Session;
  /** Restores the app's data. Given only when writes are let through. */
  reset?: () => Promise<void>;
  namesControls: boolean;
}

export type Attempt = { move: Move } & ({ played: Played } | { missed: 'gone' | 'login' });

/** Runs `use` in a fresh context, and undoes whatever it wrote. */
export async function withPlayer<Result>(
  { session, reset, namesControls }: Stage,
  use: (player: Player) => Promise<Result>,
): Promise<Result> {
  let used: Player | undefined;
  try {
    return await Player.with(session, { namesControls }, (player) => use((used = player)));
  } finally {
    if (used?.hasWritten) await reset?.();
  }
}

/** A page that leaves or hangs between two steps is one that cannot be reached, and no error of ours. */
export function orMissed<Result>(
  session: Session,
  work: Promise<Result>,
): Promise<Result | undefined> {
  return work.catch(() => void assertRunning(session));
}

export function replay(player: Player, { moves }: Trail): Promise<boolean> {
  return player.replay(moves.flatMap(stepsOf));
}

async function whyMissed({ visit }: Player, { surface }: State): Promise<'gone' | 'login'> {
  const page = pageName(surface.url);
  const evidence = await visit.observer.window(visit.rules(page));
  return gaveWayToLogin(visit.session, page, evidence) ? 'login' : 'gone';
}

function leftNoTrace({ move, played }: { move: Move; played: Played }): boolean {
  const { trial, errors, requests } = played.evidence;
  const isIdle = trial && !hasRealEffect(trial.effects) && trial.effects.length === 0;
  // Looking for the cause of idleness may have changed the page.
  return (
    Boolean(isIdle) &&
    trial?.actsAsDeadButton === undefined &&
    move.fills.length + errors.length + requests.length === 0
  );
}

/**
 * Makes each move from the same state. Loading the page again is several times cheaper than a new
 * context, and is as good while the app has stored nothing.
 */
export async function playMoves(stage: Stage, state: State, moves: Move[]): Promise<Attempt[]> {
  const { session } = stage;
  const waiting = [...moves];
  const attempts: Attempt[] = [];

  const playSome = async (player: Player): Promise<void> => {
    let clean: string | undefined;
    let isInState = false;
    for (let move = waiting[0]; move; move = waiting[0]) {
      if (!isInState) {
        const isFresh = clean === undefined;
        const isSame = await orMissed(session, player.load(state.page));
        if (!isFresh && !isSame) return;
        clean ??= (await orMissed(session, player.fingerprint())) ?? '';
        isInState = (await orMissed(session, replay(player, state))) ?? false;
      }
      waiting.shift();
      const played = isInState ? await orMissed(session, player.play(move)) : undefined;
      assertRunning(session);
      if (!played) {
        const missed = await whyMissed(player, state);
        // Filling a search box beside a list may take the list's buttons away.
        const mayGoBare = isInState && move.fills.length > 0 && move.last.control.state === 'ready';
        if (mayGoBare) waiting.unshift(withoutFills(move));
        const other =
          isInState && move.last.control.state === 'disabled' && withOtherText(move, state.surface);
        if (other) waiting.unshift(other);
        attempts.push({ move, missed });
        return;
      }
      attempts.push({ move, played });
      const wasTurnedDown =
        played.hasUntriedCode && move.fills.length > 0 && played.evidence.requests.length === 0;
      const other =
        (wasTurnedDown && withOtherText(move, state.surface)) ||
        (wentOutOfSight(move, played) && withNearDates(move));
      if (other) waiting.unshift(other);
      isInState = leftNoTrace({ move, played });
      if (isInState) continue;
      if (player.hasWritten || !played.surface) return;
      if ((await orMissed(session, player.fingerprint())) !== clean) return;
    }
  };
  while (waiting.length > 0) await withPlayer(stage, playSome);
  return attempts;
}
