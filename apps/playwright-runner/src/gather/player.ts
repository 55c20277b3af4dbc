import {
  emptyHandler,
  fitsPattern,
  hasRealEffect,
  isDestructiveQuestion,
  type Operable,
  type Surface,
  type Trial,
  type WindowEvidence,
  type WindowRules,
} from '@assay/browser-invariants';
import type { PageOperator } from '@assay/browser-invariants/playwright';
import { describeStep, nameOf, type DoneStep, type Move, type Step } from '../model/move.js';
import { askedIn, effectOfLeaving } from './leaving.js';
import { guardNavigation } from './navigation-guard.js';
import type { Session } from './session.js';
import { leftMuchUnrun } from './untried-code.js';
import { Visit } from './visit.js';
import { reasonToStay, type Write, type WriteGate } from './write-gate.js';

/** The way to a state was judged before, so only what is under way is waited for. */
const BRIEF_QUIET_MS = 40;
const PROMPT_ANSWER = 'Green tea';

/** All that came of one move. */
export interface Played {
  evidence: WindowEvidence;
  rules: WindowRules;
  /** Every step since the page was loaded. */
  steps: DoneStep[];
  /** Those of this move alone. */
  writes: Write[];
  /** Whether a question was answered on the way, which a matrix cannot do. */
  answered: boolean;
  followsWrite: boolean;
  /** Whether the handler may do something else in another state. */
  hasUntriedCode?: boolean;
  surface?: Surface;
}

/** Operates one page as a user would. */
export class Player {
  #page = '';
  #steps: DoneStep[] = [];
  #answered = false;
  /** Since the page was asked for, and with that one. */
  #navigations = 0;
  /** The writes since the page was loaded. */
  #writes: Write[] = [];
  #loadedShape?: string;
  /** Of the states in which a step was begun since the page was loaded. */
  #shapes = new Set<string>();
  /** The last reading of the page, if nothing was done since. */
  #surface?: Surface;
  /** Whether any write has reached the server. */
  hasWritten = false;

  private constructor(
    readonly visit: Visit,
    readonly operator: PageOperator,
    private readonly gate: WriteGate,
    private readonly namesControls: boolean,
  ) {}

  /** With `namesControls`, a step's locator goes by role and name where those find one element. */
  static with<Result>(
    session: Session,
    { namesControls }: { namesControls: boolean },
    use: (player: Player) => Promise<Result>,
  ): Promise<Result> {
    return Visit.with(session, async (visit) => {
      const { page, controls } = visit;
      if (!controls) throw new Error('The session is not set up for an exploration.');
      const player = new Player(visit, controls.operator, controls.gate, namesControls);
      page.on('framenavigated', (frame) => (player.#navigations += frame.parentFrame() ? 0 : 1));
      page.on('dialog', (dialog) => {
        const asks = /^(?:confirm|prompt)$/.test(dialog.type());
        const { label = '' } = player.#steps.at(-1)?.control ?? {};
        const isWanted = session.settings.operate?.some((pattern) => fitsPattern(pattern, label));
        const declines = asks && !isWanted && isDestructiveQuestion(dialog.message());
        player.#answered ||= asks && !declines;
        (declines ? dialog.dismiss() : dialog.accept(PROMPT_ANSWER)).catch(() => undefined);
      });
      await guardNavigation(page, (url) => reasonToStay(url, session) !== undefined);
      return use(player);
    });
  }

  get #brief(): Session['settings'] {
    const { settings } = this.visit.session;
    return { ...settings, quietMs: settings.quietMs ?? BRIEF_QUIET_MS };
  }

  async surface(): Promise<Surface> {
    return (this.#surface ??= await this.operator.surface());
  }

  /** Changes when the app stores something that a new load of the page would find. */
  async fingerprint(): Promise<string> {
    const cookies = await this.visit.page.context().cookies();
    return JSON.stringify([
      cookies.map(({ name, value }) => [name, value]),
      (await this.surface()).stored,
    ]);
  }

  async #load(page: string): Promise<void> {
    // Otherwise a page with a fragment would not load again, and "Back" would lead into the last move.
    if (this.#page && (this.#navigations > 1 || page.includes('#')))
      await this.visit.page.goto('about:blank');
    [this.#navigations, this.#shapes] = [0, new Set()];
    for (const popUp of this.visit.page.context().pages().slice(1)) await popUp.close();
    [this.#page, this.#steps, this.#answered, this.#surface] = [page, [], false, undefined];
    await this.visit.goto(page);
  }

  /** Loads a page as a window of its own. */
  async open(page: string): Promise<Played> {
    const rules = this.visit.rules(page);
    const evidence = await this.visit.window(rules, () => this.#load(page));
    const writes = this.#takeWrites([]);
    return { evidence, rules, steps: [], writes, answered: false, followsWrite: false };
  }

  /** Resolves to false if the page differs from when this context first loaded it. */
  async load(page: string): Promise<boolean> {
    await this.visit.observer.pass(this.#brief, () => this.#load(page));
    const { shape } = await this.surface();
    this.#takeWrites((await this.operator.takeEffects()).messages);
    this.#writes = [];
    return shape === (this.#loadedShape ??= shape);
  }

  /** Does steps again without judging them. Resolves to false if a control is gone. */
  async replay(steps: Step[]): Promise<boolean> {
    for (const step of steps) {
      const control = await this.#find(step);
      if (!control) return false;
      await this.visit.observer.pass(this.#brief, () => this.#perform({ ...step, control }));
      this.#takeWrites((await this.operator.takeEffects()).messages);
    }
    return true;
  }

  /** Makes a move as one window. Undefined if a control of it cannot be reached. */
  async play(move: Move): Promise<Played | undefined> {
    const { visit, operator } = this;
    const writesBefore = this.#writes.length;
    const rules = visit.rules(this.#page, describeStep(move.last));
    const filling =
      move.fills.length > 0
        ? await visit.window({ ...rules, settings: this.#brief }, () => this.#fill(move))
        : undefined;
    const control = await this.#find(move.last, filling);
    if (!control) return undefined;

    const before = await this.surface();
    const code = await operator.aim(control.locator);
    const evidence = await visit.window(rules, () => this.#perform({ ...move.last, control }));
    // That an input could not be made says nothing against the app.
    if (evidence.runError && !evidence.pageFault) return undefined;
    // A handler of keys has a branch for each, so one key always leaves most of it unrun.
    const isOtherKey = move.last.operation === 'press' && move.last.value !== 'Enter';
    const hasUntriedCode = !isOtherKey && leftMuchUnrun(operator.ranFunctions(), code);
    const seen = evidence.state && (await operator.takeEffects());
    this.#takeWrites(seen?.messages ?? []);
    const isInApp = evidence.url.startsWith(`${visit.origin}/`);
    const surface = evidence.state && isInApp ? await this.surface() : undefined;

    const effects = seen?.effects ?? [];
    if (seen?.stayed === false) {
      effects.push(
        effectOfLeaving(move, evidence, { before, after: surface, shapes: this.#shapes }),
      );
    } else if (askedIn(evidence).length > 0) effects.push('network');

    if (evidence.state) {
      const needsScript = evidence.state.controls.some(
        ({ locator }) => locator === control.locator,
      );
      const isTopLink = control.link !== undefined && !control.hasHandler && !needsScript;
      evidence.trial = {
        ...{ name: nameOf(control), locator: control.locator, effects, ...code, ran: [] },
        byKey: move.last.operation === 'press',
        expectsEffect: move.expectsEffect && !isTopLink,
        typed: this.#steps.flatMap(({ operation, value }) => (operation === 'fill' && value) || []),
        followsHeldWrite: this.#writes.some(({ held }) => held),
      };
      if (!hasRealEffect(effects)) await this.#explainIdleness(evidence, evidence.trial);
    }
    evidence.errors.unshift(...(filling?.errors ?? []));
    evidence.requests.unshift(...(filling?.requests ?? []));
    return {
      hasUntriedCode,
      ...{ evidence, rules, surface, steps: [...this.#steps], answered: this.#answered },
      writes: this.#writes.slice(writesBefore),
      followsWrite: this.#writes.length > 0,
    };
  }

  /** A field may hide another, so one that is gone is no reason to give up. */
  async #fill({ fills, last }: Move): Promise<void> {
    for (const step of fills) {
      const control = await this.#locate(step);
      if (control) await this.#perform({ ...step, control });
    }
    // What a field does when it is left would pass for the work of the button.
    if (last.control.role === 'button')
      await this.visit.page.evaluate('document.activeElement?.blur()');
  }

  async #explainIdleness({ state, errors }: WindowEvidence, trial: Trial): Promise<void> {
    const { visit, operator } = this;
    const { sources } = visit.session;
    if (!trial.expectsEffect) return;
    trial.ran = operator.ranFunctions();
    const footprint = (): string =>
      JSON.stringify(operator.ranFunctions().map(({ at, skipped }) => [at, skipped]));
    const own = footprint();
    for (const each of trial.ran) each.isOwn = await sources.isOwn(each.at, visit);
    const empty = emptyHandler(trial);
    if (empty) return void (empty.at = await sources.locate(empty.at, visit));

    // Whether a shared listener serves a control shows in what it does for one that it cannot know.
    const { handlers, doubt } =
      state?.controls.find(({ locator }) => locator === trial.locator) ?? {};
    const isShared = !doubt && handlers?.every(({ on }) => on === 'shared');
    if (!isShared || trial.effects.length + errors.length > 0 || trial.ran.length === 0) return;
    const twin = await operator.addDeadTwin(trial.locator);
    const point = await operator.pointOf(twin);
    if (!point) return;
    await operator.aim(twin);
    await visit.observer.window(visit.rules(this.#page, 'twin'), () => operator.click(point));
    trial.actsAsDeadButton = footprint() === own;
  }

  #takeWrites(messages: Omit<Write, 'method'>[]): Write[] {
    const writes = [
      ...this.gate.writes.splice(0),
      ...messages.map((m) => ({ method: 'SOCKET', ...m })),
    ];
    this.#writes.push(...writes);
    this.hasWritten ||= writes.some(({ held }) => !held);
    return writes;
  }

  async #locate({ control: { key, label }, operation }: Step): Promise<Operable | undefined> {
    const { controls, shape } = await this.surface();
    this.#shapes.add(shape);
    const alike = controls.filter((each) => each.key === key && each.state === 'ready');
    const control = alike.find((each) => each.label === label) ?? alike[0];
    const isInReach =
      control && (operation !== 'click' || (await this.operator.pointOf(control.locator)));
    return isInReach ? control : undefined;
  }

  /** The brief wait may have been too brief, so a control that is missing gets the full one. */
  async #find(step: Step, filling?: WindowEvidence): Promise<Operable | undefined> {
    const control = filling?.pageFault ? undefined : await this.#locate(step);
    if (control || filling?.pageFault) return control;
    await this.visit.observer.pass(this.visit.session.settings);
    this.#surface = undefined;
    return this.#locate(step);
  }

  async #perform(step: Step): Promise<void> {
    const { control, operation, value = '' } = step;
    const element = this.visit.page.locator(control.locator);
    this.#steps.push({ ...step, locator: await this.#locatorOf(control) });
    this.#surface = undefined;
    if (operation === 'fill') return element.fill(value, { force: true });
    if (operation === 'press') return element.press(value, { noWaitAfter: true });
    if (operation === 'select')
      return void (await element.selectOption({ label: value }, { force: true }));
    if (operation === 'hover') return element.hover({ force: true });
    // A page hears of a drag over it only at the second move of the pointer.
    if (operation === 'drag')
      return element.dragTo(this.visit.page.locator(value), { force: true, steps: 3 });
    const point = await this.operator.pointOf(control.locator);
    if (point) await this.operator.click(point, control.needsDoubleClick ? 2 : 1);
  }

  async #locatorOf({ role, label: name, locator }: Operable): Promise<DoneStep['locator']> {
    const { page } = this.visit;
    if (this.namesControls && name) {
      const named = page.getByRole(role as 'button', { name });
      const counts = [await named.count(), await named.and(page.locator(locator)).count()];
      if (counts.every((count) => count === 1)) return { kind: 'role', value: role, name };
    }
    return { kind: 'css', value: locator };
  }
}
