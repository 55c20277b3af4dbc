import { hasRealEffect, judgeWindow, type BrowserFinding } from '@assay/browser-invariants';
import pMap from 'p-map';
import type { Played } from '../gather/player.js';
import type { Write } from '../gather/write-gate.js';
import type { Move } from '../model/move.js';
import { identityOf, pageName } from '../model/page-name.js';
import { behindLogin, notVisited, type NotChecked, type Outcome } from '../model/report.js';
import { Ledger, type Limits } from '../plan/ledger.js';
import { hasOnlyGrown, type State } from '../plan/state.js';
import { fileOfPage } from './conclude.js';
import { noteMissingRoute } from './confirm.js';
import type { Crawl } from './crawl.js';
import { reportOnce, type Observed } from './findings-once.js';
import { isDoor, wasKept } from './move-kinds.js';
import { playMoves, type Attempt, type Stage } from './play-moves.js';

/**
 * A context costs as much as several moves, so a long round puts more in each. Which moves share
 * one must not depend on the number of jobs.
 */
const MOVES_PER_CONTEXT = { least: 5, most: 12 };
const CONTEXTS_PER_ROUND = 8;

export interface Exploration extends Outcome {
  controls: { found: number; operated: number };
  played: Played[];
}

interface Batch {
  state: State;
  moves: Move[];
}

function batchesOf(round: Batch[]): Batch[] {
  const { least, most } = MOVES_PER_CONTEXT;
  const share = round.flatMap(({ moves }) => moves).length / CONTEXTS_PER_ROUND;
  const size = Math.min(most, Math.max(least, Math.ceil(share)));
  return round.flatMap(({ state, moves }) =>
    Array.from({ length: Math.ceil(moves.length / size) }, (_, index) => ({
      state,
      moves: moves.slice(index * size, (index + 1) * size),
    })),
  );
}

function heldBack(writes: Write[], { session, reset }: Stage): NotChecked[] {
  const reason = reset
    ? 'a write to another host, held back; --confirm-host lets it through'
    : 'a write, held back; --mutating lets it through';
  const targets = writes
    .filter(({ held }) => held)
    .map(({ method, url }) => {
      const { host, origin, pathname } = new URL(url);
      return `${method} ${host === session.url.host ? '' : origin}${pathname}`;
    });
  return [...new Set(targets)].sort().map((target) => notVisited(target, reason));
}

/** A breadth-first search through the states of the crawled pages. */
class Explorer {
  readonly observed: Observed[] = [];
  readonly played: Played[] = [];
  readonly ledger: Ledger;
  /** The inputs that have had an effect, or have failed for the lack of one. */
  readonly #settled = new Set<string>();

  constructor(
    private readonly stage: Stage,
    private readonly crawl: Required<Crawl>,
    limits: Limits,
    private readonly done: string[],
  ) {
    const { settings, url } = stage.session;
    const known = [
      ...done,
      ...crawl.pages.map(({ page }) => page),
      ...crawl.notChecked.map((g) => g.target),
    ];
    this.ledger = new Ledger(limits, settings, url.origin, new Set(known.map(identityOf)));
  }

  /** Whether a control has a handler is no open question once it has been operated. */
  #wasTried({ id, locator }: BrowserFinding, state?: State): boolean {
    const control =
      id.startsWith('MLA-I4') && state?.surface.controls.find((c) => c.locator === locator);
    return Boolean(state && control && this.ledger.isOperated(control, state));
  }

  async run(): Promise<void> {
    const { stage, ledger } = this;
    const { url, settings, jobs } = stage.session;
    let states = this.crawl.pages.flatMap(({ page, evidence, surface, window }) => {
      const state = surface && { page, moves: [], surface };
      this.observed.push({
        ...{ evidence, trail: { page, moves: [] } },
        rules: { origin: url.origin, page, actionId: 'bootstrap', settings },
        kept: { file: window.file, screenshot: window.screenshot, trace: window.trace },
        isAnswered: (finding) => this.#wasTried(finding, state),
      });
      return state ?? [];
    }) as State[];

    // Only a failure that happens again needs a trace.
    const untraced = { ...stage, session: { ...stage.session, artifacts: undefined } };
    while (states.length > 0) {
      const batches = batchesOf(states.map((state) => ({ state, moves: ledger.plan(state) })));
      const attempts = await pMap(
        batches,
        async ({ state, moves }) => this.#announce(await playMoves(untraced, state, moves)),
        // The app's data is shared, so nothing else may run while it is changed or reset.
        { concurrency: stage.reset ? 1 : jobs },
      );
      states = [];
      for (const [index, { state }] of batches.entries()) {
        for (const attempt of attempts[index] ?? [])
          states.push(...(await this.#take(attempt, state)));
      }
    }
  }

  #announce(attempts: Attempt[]): Attempt[] {
    const { onWindow } = this.stage.session;
    for (const each of attempts) {
      if ('played' in each) onWindow?.(judgeWindow(each.played.evidence, each.played.rules));
    }
    return attempts;
  }

  /** Records an attempt, and returns the state that it led to, if there is one to go on from. */
  async #take(attempt: Attempt, from: State): Promise<State[]> {
    const { ledger } = this;
    const { move } = attempt;
    const moveId = ledger.idOfMove(move, from);
    if ('missed' in attempt) {
      const { control } = move.last;
      if (attempt.missed === 'login') ledger.noteGap(move, from, behindLogin);
      else if (control.state === 'ready' && !ledger.isOperated(control, from)) {
        ledger.noteGap(move, from, (target) =>
          notVisited(target, 'covered or gone when its turn came'),
        );
      }
      ledger.repeats.allowRetry(moveId);
      return [];
    }
    const { played } = attempt;
    const { evidence, rules, surface } = played;
    const { trial } = evidence;
    const trail = { page: from.page, moves: [...from.moves, move] };
    const id = ledger.idOfInput(move, from);
    const state = surface && {
      ...{ ...trail, surface },
      hasOnlyGrown: hasOnlyGrown(from.surface, surface),
      entry: wasKept(move, from, played)
        ? { moveIds: [...(from.entry?.moveIds ?? []), moveId], depth: trail.moves.length }
        : from.entry,
    };
    ledger.noteMade(move, from);
    if (trial?.effects.includes('refusal')) {
      ledger.noteGap(move, from, (target) =>
        notVisited(target, 'its form refused the made-up values'),
      );
    }
    await noteMissingRoute(evidence, from.surface.url, this.crawl.routes);

    const effect = judgeWindow(evidence, rules).findings.find((f) => f.id === 'MLA-EXT-EFFECT');
    // From another state the answer to a form would differ only by that state's leftovers.
    if (effect?.outcome !== 'undecided') this.#settled.add(id);
    else if (!trial?.effects.includes('no answer')) ledger.repeats.allowRetry(moveId);
    if (played.hasUntriedCode && evidence.errors.length === 0) ledger.repeats.allowEncore(moveId);
    if (isDoor(move, from, played)) ledger.repeats.noteDoor(moveId);
    this.played.push(played);
    this.observed.push({
      ...{ evidence, rules, trail },
      kept: { file: await fileOfPage(this.stage.session, pageName(from.surface.url)) },
      isAnswered: (finding) =>
        finding.id === 'MLA-EXT-EFFECT' ? this.#settled.has(id) : this.#wasTried(finding, state),
    });
    const hasMoved =
      trial && (hasRealEffect(trial.effects) || surface?.shape !== from.surface.shape);
    const isDone = this.done.includes(identityOf(pageName(surface?.url ?? from.surface.url)));
    return state && hasMoved && !isDone && !evidence.linkFaults ? [state] : [];
  }
}

/** Operates the controls of the crawled pages, and of the states that those lead to, but for pages `done`. */
export async function explore(
  stage: Stage,
  crawl: Crawl,
  limits: Limits,
  done: string[] = [],
): Promise<Exploration> {
  const { routes } = crawl;
  if (!routes) return { ...crawl, controls: { found: 0, operated: 0 }, played: [] };
  if (crawl.pages.some(({ writes }) => writes.some(({ held }) => !held))) await stage.reset?.();
  const explorer = new Explorer(stage, { ...crawl, routes }, limits, done);
  await explorer.run();
  const { observed, played, ledger } = explorer;
  const windows = await reportOnce(stage, observed, routes);
  const writes = [...crawl.pages, ...played].flatMap((each) => each.writes);
  const notChecked = [...crawl.notChecked, ...ledger.gaps, ...heldBack(writes, stage)];
  return { windows, notChecked, controls: ledger.counts, played };
}
