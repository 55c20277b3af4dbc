// What nearly all members of one sort have: a base, a decorator, a guard or a call.
import { GUARD } from '../../catalog/layers.js';
import { rankGroups, remember, unique } from '../../collections.js';
import type { Habit } from '../../model/lessons.js';
import type { Source } from '../../model/repository.js';
import type { Member } from '../../model/source.js';
import { classAround, usesIn } from './members.js';
import { evidenceOf, type Precedents } from './precedents.js';
import { calledName } from './traits.js';

/** The share of the peers that must have a trait, and how many there must be. */
const FIRM = {
  base: { share: 0.9, peers: 2 },
  decorator: { share: 0.9, peers: 4 },
  guard: { share: 0.8, peers: 4 },
  call: { share: 0.9, peers: 5 },
};
/** Below this share, one guard stands for any. */
const THIS_VERY_GUARD = 0.95;

export interface Specimen {
  source: Source;
  member: Member;
}

/** These say how the language treats a member, not what the project asks of it. */
const OF_THE_LANGUAGE =
  /^@(Override|override|property|staticmethod|classmethod|inline|must_use|cfg|doc|Test|Fact)$/;

/** A class takes up a hook of its life cycle only if it has something to do then. */
const LIFE_CYCLE = /^implements (On|After|Before)[A-Z]/;

export function sortOf(trait: string): Habit['sort'] | undefined {
  if (LIFE_CYCLE.test(trait)) return undefined;
  if (/^(extends|implements) /.test(trait)) return 'base';
  if (OF_THE_LANGUAGE.test(trait) || /^(throw |new |<|\w+ = )/.test(trait)) return undefined;
  if (GUARD.test(calledName(trait))) return 'guard';
  return trait.startsWith('@') ? 'decorator' : 'call';
}

const traitsByMember = new WeakMap<Member, string[]>();

/** What a member has, with the guards of its class. */
export function traitsOf({ source, member }: Specimen): string[] {
  return remember(traitsByMember, member, () => {
    const outer = member.kind === 'class' ? undefined : classAround(source, member);
    const inherited = outer ? usesIn(source, outer).filter((use) => sortOf(use) === 'guard') : [];
    return unique([...usesIn(source, member), ...inherited]);
  });
}

const learned = new WeakMap<Precedents, Map<string, Habit[]>>();

/** The many members of a new file mostly have the same peers. */
export function habitsOf(peers: Specimen[], precedents: Precedents): Habit[] {
  const key = peers
    .map(({ source, member }) => `${source.path}:${member.line} ${member.name}`)
    .join();
  return remember(
    remember(learned, precedents, () => new Map()),
    key,
    () => countHabits(peers, precedents),
  );
}

/** A call is a habit only if it is of the project's own code: `len` is no rule. */
function countHabits(peers: Specimen[], precedents: Precedents): Habit[] {
  const held = peers.flatMap((peer) => traitsOf(peer).map((trait) => ({ trait, peer })));
  const fileCount = (some: Specimen[]): number => new Set(some.map(({ source }) => source)).size;
  const habit = (trait: string, holdings: typeof held, isFamily = false): Habit[] => {
    const sort = sortOf(trait);
    const holders = unique(holdings.map(({ peer }) => peer));
    if (!sort) return [];
    const { share, peers: least } =
      FIRM[peers[0]?.member.kind === 'class' && sort !== 'call' ? 'base' : sort];
    // One large file must not speak for many small ones.
    const isFirm =
      holders.length >= peers.length * share && fileCount(holders) >= fileCount(peers) * share;
    if (peers.length < least || !isFirm) return [];
    // A method of an unnamed value, or of a value's field, may share its name with the project's by chance.
    const isOwn =
      !/^\.|\..+\./.test(trait) && precedents.files('declares', calledName(trait)).length > 0;
    if (sort === 'call' && !isOwn) return [];
    const places = holdings.flatMap(({ trait: other, peer }) =>
      other === trait ? [`${peer.source.path}:${peer.member.line}`] : [],
    );
    if (isFamily && places.length < Math.max(2, peers.length / 5)) return [];
    const isLoose =
      isFamily || (sort === 'guard' && holders.length < peers.length * THIS_VERY_GUARD);
    return [
      { trait, sort, isLoose, evidence: evidenceOf(trait, places, holders.length, peers.length) },
    ];
  };
  const ranked = rankGroups(held, ({ trait }) => trait);
  const single = ranked.flatMap(([trait, holdings]) =>
    holdings.length > 1 ? habit(trait, holdings) : [],
  );
  const families = (['base', 'guard'] as const).flatMap((sort) => {
    const family = ranked.filter(([trait]) => sortOf(trait) === sort);
    if (!family[0] || single.some((other) => other.sort === sort)) return [];
    return habit(
      family[0][0],
      family.flatMap(([, holdings]) => holdings),
      true,
    );
  });
  const order = Object.keys(FIRM);
  return [...single, ...families].sort((a, b) => order.indexOf(a.sort) - order.indexOf(b.sort));
}

export function adviceOf({ trait, isLoose }: Habit, quote: (name: string) => string): string {
  const [, verb, name = trait] = /^(extend|implement)s (.+)/.exec(trait) ?? [];
  const action = verb ?? (trait.startsWith('@') ? 'add' : 'use');
  return `${action} ${quote(name.replace(/^@(?=\w+ :)|^\./, ''))}${isLoose ? ' or the like' : ''}`;
}
