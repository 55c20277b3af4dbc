import {
  idFor,
  parseMatrix,
  reportable,
  type MatrixApiContract,
  type MatrixRoute,
  type RouteActionMatrix,
} from '@assay/browser-invariants';
import type { Played } from '../gather/player.js';
import { describeStep, type DoneStep } from '../model/move.js';
import { pageName, patternOf } from '../model/page-name.js';

const LONGEST_ID = 48;
const WRITING = ['POST', 'PUT', 'PATCH', 'DELETE'] as const;

/** What a move was seen to do, as fields of its last action and contracts that it must fulfil. */
function outcomeOf(
  { evidence, writes, rules }: Played,
  actionId: string,
  ids: Set<string>,
): {
  fields: object;
  contracts: MatrixApiContract[];
} {
  const own = new Map(
    writes.flatMap(({ method: used, url }) => {
      const method = WRITING.find((each) => each === used);
      if (!method || !url.startsWith(`${rules.origin}/`)) return [];
      const path = patternOf(pageName(url)).replace(/\?.*/s, '?*');
      return [[`${method} ${path}`, { method, path }] as const];
    }),
  );
  const moved =
    evidence.trial?.effects.includes('address') && evidence.url.startsWith(rules.origin);
  const url = moved ? patternOf(pageName(evidence.url)) : undefined;
  return {
    fields: { ...(writes.length > 0 && { safety: 'mutating' }), ...(url && { expect: { url } }) },
    contracts: [...own].map(([name, each]) => ({
      id: idFor(name, ids),
      phase: 'action',
      actionId,
      ...each,
    })),
  };
}

function withActions(route: MatrixRoute, moves: Played[]): object {
  const ids = new Set(['bootstrap']);
  const contractIds = new Set(route.apiContracts.map(({ id }) => id));
  const apiContracts = [...route.apiContracts];
  // Moves that begin alike share their first actions.
  const actions = new Map<string, { id: string }>();
  const add = (step: DoneStep, previous?: { id: string }): { id: string } => {
    const { control, locator, operation, value } = step;
    const key = JSON.stringify([previous?.id, locator, operation, value]);
    const name = describeStep({ ...step, value: operation === 'fill' ? '' : value }).replace(
      / with ""$/,
      '',
    );
    const action = actions.get(key) ?? {
      ...{ id: idFor(name.slice(0, LONGEST_ID), ids), locator, operation },
      ...(value !== undefined && { value }),
      ...(control.needsDoubleClick && { clickCount: 2 }),
      ...(previous && { setupActionIds: [previous.id] }),
    };
    actions.set(key, action);
    return action;
  };
  const finished = new Set<object>();
  for (const played of moves) {
    const last = played.steps.reduce<{ id: string } | undefined>(
      (before, step) => add(step, before),
      undefined,
    );
    if (!last || finished.has(last)) continue;
    finished.add(last);
    const { fields, contracts } = outcomeOf(played, last.id, contractIds);
    Object.assign(last, fields);
    apiContracts.push(...contracts);
  }
  return { ...route, apiContracts, allowUndeclared: true, actions: [...actions.values()] };
}

/** Adds the moves of an exploration to the routes that a crawl drafted. */
export function draftActions(matrix: RouteActionMatrix, played: Played[]): RouteActionMatrix {
  // A matrix answers no dialog, cannot hover or drag, and must not store a secret.
  const usable = played.filter(({ answered, evidence, steps }) => {
    const text = steps.map(describeStep).join();
    const movesPointer = steps.some(
      ({ operation }) => operation === 'hover' || operation === 'drag',
    );
    return !answered && !movesPointer && !evidence.runError && reportable(text) === text;
  });
  const routes = matrix.routes.map((route) => {
    const moves = usable.filter(({ rules }) => rules.page === route.routeFile);
    return moves.length > 0 ? withActions(route, moves) : route;
  });
  return parseMatrix({ ...matrix, routes });
}
