import type { FrameworkAdapter } from '../../adapters/adapter.js';
import type { PageMemory } from './watch.js';

type Lookup<Result> = (holder: Element, events: RegExp, control?: Element) => Result[];

/** An element's own handlers for some events, and their source text, which is empty where unknown. */
export function handlerReader(
  adapters: FrameworkAdapter[],
  { listenersOf }: PageMemory,
): { handlersOf: Lookup<unknown>; codeOf: Lookup<string>; textOf: (handler: unknown) => string } {
  const LONGEST = 2000;
  const unpack = (handler: unknown): unknown[] => {
    // Solid keeps a handler with its argument, and Vue's listener only calls those that it holds.
    if (Array.isArray(handler)) return handler.slice(0, 1);
    return typeof handler === 'function' && 'value' in handler ? [handler.value].flat() : [handler];
  };
  const textOf = (handler: unknown): string =>
    typeof handler === 'function'
      ? Function.prototype.toString.call(handler).slice(0, LONGEST)
      : '';
  const handlersOf: Lookup<unknown> = (holder, events, control = holder) => {
    const listeners = Object.values(listenersOf?.(holder) ?? {}).flat();
    const real = listeners
      .filter((each) => events.test(each.type))
      .filter((each) => !adapters.some((adapter) => adapter.dispatches?.(holder, each, listeners)))
      .map(({ listener }) => listener);
    const stored = adapters
      .flatMap((adapter) => adapter.handlers?.(holder, control) ?? [])
      .filter(({ event }) => events.test(event))
      .map(({ run }) => run);
    return [...real, ...stored].flatMap(unpack);
  };
  return { handlersOf, textOf, codeOf: (...query) => handlersOf(...query).map(textOf) };
}
