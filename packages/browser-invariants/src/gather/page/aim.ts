import type { Effect } from '../../model/trial.js';
import type { Kit } from './kit.js';

/** Where a click lands on a control of the last surface. Undefined if something is in the way. */
export function pointOf(kit: Kit, locator: string): { x: number; y: number } | undefined {
  const handle = kit.watchPage(kit.busySignals).operables?.get(locator)?.handle;
  if (!handle?.isConnected) return undefined;
  const root = handle.getRootNode() as Document;
  const find = (): { x: number; y: number } | undefined =>
    [...handle.getClientRects()]
      .flatMap(({ x, y, width, height }) =>
        [0.5, 0.1, 0.9].map((part) => ({ x: x + width * part, y: y + height / 2 })),
      )
      .find(({ x, y }) => {
        const top = root.elementFromPoint(x, y);
        // A link inside a label, or a button inside a card, would take the click for itself.
        const inner = top?.closest('a[href], button');
        const isWrapper = handle.matches('a[href]') && handle.textContent === inner?.textContent;
        if (inner && inner !== handle && handle.contains(inner) && !isWrapper) return false;
        return handle.contains(top) || handle.contains(top?.assignedSlot ?? null);
      });
  if (!find()) handle.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  return find();
}

/** Starts to watch for what the next input on a control changes. Returns its handlers' text. */
export function aim(kit: Kit, locator: string): { handlers: string[]; around: string[] } {
  const memory = kit.watchPage(kit.busySignals);
  const control = memory.operables?.get(locator);
  if (!control) return { handlers: [], around: [] };
  const { element, handle } = control;
  const dom = kit.readDom(memory);
  const effects = new Set<Effect>();
  let before: Record<string, unknown> | undefined;

  // Clocks and polls would pass for an effect, so they stand still until there is one.
  const paused = (memory.paused = new Map<unknown, () => void>());
  const resume = (): void => {
    memory.paused = undefined;
    for (const run of paused.values()) queueMicrotask(run);
    paused.clear();
  };
  const note = (effect: Effect): void => {
    if (!before) return;
    effects.add(effect);
    if (effect !== 'look') resume();
  };

  const valueOf = (field: Element): unknown[] => [
    (field as HTMLInputElement).value,
    (field as HTMLInputElement).checked,
  ];
  const ownValue = valueOf(element).join();
  const fields = dom.elements.filter(
    (each) =>
      each.matches('input, select, textarea') &&
      each !== element &&
      !(each.matches('[type=radio]') && element.matches('[type=radio]')),
  );
  const path = dom.ancestorsOf(handle);
  const read = (): Record<string, unknown> => ({
    // A dead link to `#` adds that much.
    address: location.href.replace(/#!?$/, ''),
    storage: JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie]),
    page: JSON.stringify([
      fields.map(valueOf),
      path.map(({ scrollTop, scrollLeft }) => [scrollTop, scrollLeft]),
    ]),
  });

  const text = handle.textContent;
  const observer = new MutationObserver((records) => {
    const seen = new Map<Node, Set<string>>();
    for (const { target, attributeName: name, oldValue } of records) {
      if (name) {
        // Frameworks set attributes to what they were, or change them and change them back.
        const names = seen.get(target) ?? new Set<string>();
        const isRepeat = names.has(name);
        seen.set(target, names.add(name));
        if (isRepeat || (oldValue ?? '') === ((target as Element).getAttribute(name) ?? ''))
          continue;
      }
      const isLook =
        handle.contains(target) &&
        handle.textContent === text &&
        !/^aria-|^disabled/.test(name ?? '');
      note(isLook ? 'look' : 'page');
    }
  });
  const roots = new Set(dom.elements.map((each) => each.getRootNode()));
  const focused = document.activeElement;
  // Watching starts with the input itself, after any scrolling and hovering on the way to it.
  const start = (): void => {
    if (before) return;
    before = read();
    for (const root of roots) {
      const everything = { subtree: true, childList: true, characterData: true };
      observer.observe(root, { ...everything, attributes: true, attributeOldValue: true });
    }
  };
  const watching = new AbortController();
  const listen = (types: string, listener: (event: Event) => void): void => {
    for (const type of types.split(' ')) {
      for (const root of [window, ...roots]) {
        root.addEventListener(type, listener, { capture: true, signal: watching.signal });
      }
    }
  };
  listen('pointerdown keydown beforeinput input', start);
  listen('beforetoggle toggle close fullscreenchange', () => note('page'));
  listen('seeking volumechange ratechange', () => note('media'));
  listen('invalid', () => note('refusal'));
  listen('scroll', ({ target }) => (target as Node).contains(handle) || note('page'));

  memory.spinnersBefore = new Set(kit.findSpinners(dom));
  kit.watchEffects([]).watch = {
    note,
    finish() {
      const after = read();
      for (const effect of ['address', 'storage', 'page'] as const) {
        if (before && before[effect] !== after[effect]) effects.add(effect);
      }
      const now = document.activeElement ?? document.body;
      // A press gives focus to the control, or to something around it.
      const isOwn = [focused, element, ...path].includes(now) || handle.contains(now);
      if (!isOwn) effects.add('focus');
      if (valueOf(element).join() !== ownValue) effects.add('value');
      watching.abort();
      observer.disconnect();
      resume();
      return [...effects].sort();
    },
  };

  const adapters = kit.adapters.map((create) => create());
  const { handlersOf, textOf } = kit.handlerReader(adapters, memory);
  const USE = /^(?:(?:dbl)?click|(?:mouse|pointer|key)(?:down|up)|keypress|change|input|submit)$/;
  const { form, type } = element as HTMLButtonElement;
  const own = [
    ...handlersOf(element, USE),
    ...(form && type === 'submit' ? handlersOf(form, /^submit$/) : []),
  ];
  const outer = path
    .filter((holder) => !holder.matches('html, body'))
    .flatMap((holder) => handlersOf(holder, USE, element));
  // What lies around a button with a handler, such as a dialog's backdrop, is not there to serve it.
  const servesItself = own.length > 0 && element.matches('button, [type=submit], [role=button]');
  const heard = adapters.flatMap((adapter) => adapter.componentListeners?.(element) ?? []);
  memory.aimedAt = [...own, ...heard, ...(servesItself ? [] : outer)];
  return { handlers: memory.aimedAt.map(textOf), around: servesItself ? outer.map(textOf) : [] };
}

/** What the input changed. No effects are known if the document has gone since. */
export function takeEffects(kit: Kit): {
  effects?: Effect[];
  messages: { url: string; held: boolean }[];
} {
  const memory = kit.watchEffects([]);
  const effects = memory.watch?.finish();
  memory.watch = undefined;
  return { effects, messages: memory.messages.splice(0) };
}

/** Puts a copy of a control beside it, without any handler, and returns the copy's locator. */
export function addDeadTwin(kit: Kit, locator: string): string {
  const { operables } = kit.watchPage(kit.busySignals);
  const handle = operables?.get(locator)?.handle;
  const twin = document.createElement(handle?.localName ?? 'button');
  twin.textContent = 'Twin';
  twin.setAttribute('type', 'button');
  handle?.after(twin);
  operables?.set('twin', { element: twin, handle: twin });
  return 'twin';
}
