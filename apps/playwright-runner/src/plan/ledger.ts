import {
  fitsPattern,
  isDestructiveControl,
  isFileLink,
  reasonNotToAsk,
  type BrowserSettings,
  type Operable,
  type Surface,
} from '@assay/browser-invariants';
import { plural } from '@assay/support/text';
import { nameOf, type Move } from '../model/move.js';
import { identityOf, pageName, patternOf } from '../model/page-name.js';
import { GAP_KIND, notVisited, type NotChecked } from '../model/report.js';
import { MOST_OPTIONS, movesFor } from './moves.js';
import { Repeats } from './repeats.js';
import type { State } from './state.js';

/** More controls than this at one place of a list come from data, though their labels differ. */
const MOST_IN_LIST = 25;
const SAMPLE_OF_LIST = 3;

export interface Limits {
  maxActions: number;
  maxDepth: number;
}

interface Entry {
  target: string;
  isOperated: boolean;
  /** Why it is not, or not in every way. */
  gap?: NotChecked;
}

const WHY_NOT = {
  ready: 'has nothing to choose or enter',
  disabled: 'disabled wherever it was seen',
  covered: 'out of reach wherever it was seen',
};

/** Decides which moves are still worth making, and accounts for every control that was seen. */
export class Ledger {
  readonly repeats = new Repeats();
  readonly #entries = new Map<string, Entry>();
  readonly #shapes = new Set<string>();
  readonly #scopeOfPage = new Map<string, string>();
  readonly #scopeOfKind = new Map<string, string>();
  readonly #otherGaps = new Map<string, NotChecked>();
  #planned = 0;

  constructor(
    private readonly limits: Limits,
    private readonly settings: BrowserSettings,
    private readonly origin: string,
    /** The pages that the crawl has loaded or listed. */
    private readonly crawled: Set<string>,
  ) {}

  /** Pages of one kind, such as each product's, share their controls. */
  #scopeOf({ url, shape, controls }: Surface): string {
    const page = patternOf(pageName(url));
    const parent = page.replace(/\?.*|\/[^/?]*\/?(?:\?.*)?$/g, '');
    const keys = controls.map(({ key }) => key).sort();
    const kinds = parent ? [shape, `${parent} ${keys.join()}`] : [shape];
    const scope =
      this.#scopeOfPage.get(page) ??
      kinds.map((kind) => this.#scopeOfKind.get(kind)).find(Boolean) ??
      page.replace(/\?.*/, '');
    this.#scopeOfPage.set(page, scope);
    for (const kind of kinds) if (!this.#scopeOfKind.has(kind)) this.#scopeOfKind.set(kind, scope);
    return scope;
  }

  #idOf(control: Operable, surface: Surface, part = control.key): string {
    return `${control.isSiteWide ? '' : this.#scopeOf(surface)} ${part}`;
  }

  #entryOf(control: Operable, surface: Surface): Entry {
    const id = this.#idOf(control, surface);
    const page = pageName(surface.url);
    // A record that we made may have another id in each run.
    const target = `${this.crawled.has(identityOf(page)) ? page : patternOf(page)} [${nameOf(control)}]`;
    const entry = this.#entries.get(id) ?? { target, isOperated: false };
    this.#entries.set(id, entry);
    return entry;
  }

  /** A link that is only an address is the crawl's to check, and is no control. */
  #isPlainLink({ kind, link, hasHandler }: Operable, state: State): boolean {
    if (kind !== 'link') return false;
    if (!link || !link.url.startsWith(`${this.origin}/`)) return !hasHandler;
    if (hasHandler && !reasonNotToAsk(link, this.settings.exclude)) return false;
    const page = identityOf(pageName(link.url));
    const isSection = link.url.includes('#') && page === identityOf(pageName(state.surface.url));
    return isSection || this.crawled.has(page);
  }

  #reasonToSpare(control: Operable): string | undefined {
    const { operate = [], exclude } = this.settings;
    const { link, label } = control;
    if (operate.some((pattern) => fitsPattern(pattern, label))) return undefined;
    if (isDestructiveControl(control)) return 'looks destructive';
    if (control.kind === 'file') return 'asks for a file';
    if (control.kind !== 'link' || !link) return undefined;
    return reasonNotToAsk(link, exclude) ?? (isFileLink(link) ? 'a download' : undefined);
  }

  #limitReached({ moves }: State): string | undefined {
    const { maxActions, maxDepth } = this.limits;
    if (moves.length >= maxDepth) return `more than ${plural(maxDepth, 'action')} deep`;
    return this.#planned >= maxActions
      ? `past the limit of ${plural(maxActions, 'action')}`
      : undefined;
  }

  /** The moves to make from a state. Call it in the same order each run. */
  plan(state: State): Move[] {
    const { surface } = state;
    const shape = `${this.#scopeOf(surface)} ${surface.shape}`;
    const isNew = !this.#shapes.has(shape);
    this.#shapes.add(shape);
    if (surface.hasFrames) {
      const page = pageName(surface.url);
      this.#otherGaps.set(patternOf(page), notVisited(page, 'its frames are not explored'));
    }
    const controls = surface.controls.filter((control) => !this.#isPlainLink(control, state));
    const surplus = surplusOfLists(controls);
    const previous = isNew && !state.hasOnlyGrown ? state.moves.at(-1)?.last : undefined;
    const leader =
      previous?.operation === 'click' && controls.find(({ key }) => key === previous.control.key);

    return controls.flatMap((control) => {
      if (surplus.has(control)) return [];
      const entry = this.#entryOf(control, surface);
      const spared = this.#reasonToSpare(control);
      if (!entry.isOperated)
        entry.gap ??= notVisited(entry.target, spared ?? WHY_NOT[control.state]);
      if (spared) return [];
      if ((control.field?.options?.length ?? 0) > MOST_OPTIONS) {
        const reason = `only its first ${MOST_OPTIONS} options are tried`;
        this.#otherGaps.set(entry.target, notVisited(entry.target, reason));
      }
      // A button that led somewhere new, such as "Next", may lead further.
      const goesOn = control === leader;
      return movesFor(control, surface).filter((move) => {
        const id = this.idOfMove(move, state);
        const isFirst = this.repeats.isFirst(id);
        // A second look must leave room for the controls that have had no first.
        const looksAgain =
          this.#planned < this.limits.maxActions / 2 && this.repeats.mayShowMore(id, state);
        if (!isFirst && !goesOn && !looksAgain && !this.repeats.isDue(id, isNew)) return false;
        const reason = this.#limitReached(state);
        if (reason) {
          const gap = { target: entry.target, reason, [GAP_KIND]: 'action_limit' } as const;
          if (isFirst) entry.gap = gap;
          else if (goesOn)
            this.#otherGaps.set(entry.target, notVisited(`${entry.target}, once more`, reason));
          return false;
        }
        if (entry.gap?.[GAP_KIND] === 'action_limit') entry.gap = undefined;
        this.repeats.notePlanned(id, state, isNew);
        this.#planned++;
        return true;
      });
    });
  }

  noteMade({ fills, last }: Move, { surface }: State): void {
    for (const { control } of [...fills, last]) {
      const entry = this.#entryOf(control, surface);
      entry.isOperated = true;
      if (entry.gap?.[GAP_KIND] !== 'action_limit') entry.gap = undefined;
    }
  }

  /** Notes that a move could not be made, or was not followed through. */
  noteGap(move: Move, { surface }: State, gapOf: (target: string) => NotChecked): void {
    const entry = this.#entryOf(move.last.control, surface);
    entry.gap = gapOf(entry.target);
  }

  isOperated(control: Operable, { surface }: State): boolean {
    return this.#entryOf(control, surface).isOperated;
  }

  idOfMove({ id, last }: Move, { surface }: State): string {
    return this.#idOf(last.control, surface, id);
  }

  /** The same for one input on one control, in whichever state and however its form was filled. */
  idOfInput({ last: { control, operation, value } }: Move, { surface }: State): string {
    return `${this.#idOf(control, surface)} ${operation} ${value}`;
  }

  get counts(): { found: number; operated: number } {
    const entries = [...this.#entries.values()];
    return { found: entries.length, operated: entries.filter((each) => each.isOperated).length };
  }

  get gaps(): NotChecked[] {
    return [
      ...[...this.#entries.values()].flatMap(({ gap }) => gap ?? []),
      ...this.#otherGaps.values(),
    ];
  }
}

function surplusOfLists(controls: Operable[]): Set<Operable> {
  const lists = new Map<string, Set<string>>();
  for (const { list, key } of controls) {
    if (list) lists.set(list, (lists.get(list) ?? new Set<string>()).add(key));
  }
  const surplus = new Set(
    [...lists.values()].flatMap((keys) =>
      keys.size > MOST_IN_LIST ? [...keys].slice(SAMPLE_OF_LIST) : [],
    ),
  );
  return new Set(controls.filter(({ key }) => surplus.has(key)));
}
