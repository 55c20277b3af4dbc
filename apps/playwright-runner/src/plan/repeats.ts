import type { State } from './state.js';

/** The first time, and those in other states. */
const MOST_TRIES = 3;
/** Enough to go to another page, and open a dialog there. */
const MOST_MOVES_AFTER_ENTRY = 2;

/** A move is made once, but for the reasons here. Each has a limit, so that the search ends. */
export class Repeats {
  readonly #idleTries = new Map<string, number>();
  readonly #dueForRetry = new Set<string>();
  readonly #encores = new Map<string, number>();
  readonly #doors = new Set<string>();
  /** For each move that was planned, the entries that it has followed. */
  readonly #entries = new Map<string, Set<string>>();

  isFirst(id: string): boolean {
    return !this.#entries.has(id);
  }

  /** It did nothing, and may have something to do in another state. */
  allowRetry(id: string): void {
    const tries = (this.#idleTries.get(id) ?? 0) + 1;
    this.#idleTries.set(id, tries);
    if (tries < MOST_TRIES) this.#dueForRetry.add(id);
    else this.#dueForRetry.delete(id);
  }

  /** It left much of its handler unrun, which may run in the next states that are new. */
  allowEncore(id: string): void {
    if (!this.#encores.has(id)) this.#encores.set(id, 0);
  }

  /** It opened a page, a dialog or a list, which may hold more once the app has been given data. */
  noteDoor(id: string): void {
    this.#doors.add(id);
  }

  #isEncore(id: string, isNewState: boolean): boolean {
    return isNewState && (this.#encores.get(id) ?? Infinity) + 1 < MOST_TRIES;
  }

  isDue(id: string, isNewState: boolean): boolean {
    return this.#dueForRetry.has(id) || this.#isEncore(id, isNewState);
  }

  mayShowMore(id: string, { entry, moves }: State): boolean {
    const followed = this.#entries.get(id);
    if (!entry || !followed || !this.#doors.has(id) || entry.moveIds.includes(id)) return false;
    const isRecent = moves.length - entry.depth < MOST_MOVES_AFTER_ENTRY;
    return isRecent && !followed.has(entry.moveIds.join()) && followed.size < MOST_TRIES;
  }

  notePlanned(id: string, { entry }: State, isNewState: boolean): void {
    this.#dueForRetry.delete(id);
    if (this.#isEncore(id, isNewState)) this.#encores.set(id, (this.#encores.get(id) ?? 0) + 1);
    const followed = this.#entries.get(id) ?? new Set<string>();
    this.#entries.set(id, entry ? followed.add(entry.moveIds.join()) : followed);
  }
}
