// A change that turns several existing files over to something new means to.
import { groupBy, remember } from '../../collections.js';
import type { Trait } from '../../model/survey.js';
import type { Change, Workspace } from './change.js';
import { idOf } from './precedents.js';
import { keysOf } from './traits.js';

const CONVERTED_FILES = 4;

const gains = new WeakMap<Workspace, Map<Trait, Map<string, { path: string }[]>>>();

/** `counts` picks the files that speak for the change. */
export function isConverting(
  trait: Trait,
  key: string,
  { workspace, precedents }: Change,
  counts: (path: string) => boolean = () => true,
): boolean {
  const byKey = remember(
    remember(gains, workspace, () => new Map()),
    trait,
    () => {
      const gained = workspace.changed.flatMap((source) => {
        const id = idOf(precedents.survey, workspace.earlierPathOf(source.path) ?? '');
        if (id === undefined) return [];
        const old = keysOf(precedents.source(id), trait);
        return [...keysOf(source, trait).keys()].flatMap((each) =>
          old.has(each) ? [] : [{ each, path: source.path }],
        );
      });
      return groupBy(gained, ({ each }) => each);
    },
  );
  return (byKey.get(key) ?? []).filter(({ path }) => counts(path)).length >= CONVERTED_FILES;
}
