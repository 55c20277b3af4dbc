import type { FrameworkAdapter } from './adapter.js';

/** Svelte 5 keeps delegated handlers under a symbol; its earlier releases use `__click`. */
export function svelte(): FrameworkAdapter {
  return {
    handlers(holder) {
      if (!('__svelte' in window)) return [];
      const symbol = Object.getOwnPropertySymbols(holder).find((s) => s.description === 'events');
      const stored = Object(symbol && Reflect.get(holder, symbol)) as Record<string, unknown>;
      const earlier = Object.keys(holder).filter((key) =>
        /^__(?:\w*click|\w*input|change|(?:key|mouse|pointer|touch|focus)[a-z]+)$/.test(key),
      );
      return [
        ...Object.keys(stored).filter((event) => stored[event]),
        ...earlier.filter((key) => Reflect.get(holder, key)).map((key) => key.slice(2)),
      ].map((event) => ({ event }));
    },
    dispatches: (_, { listener }) =>
      '__svelte' in window &&
      typeof listener === 'function' &&
      ['ownerDocument', 'composedPath', 'currentTarget'].every((word) =>
        String(listener).includes(word),
      ),
  };
}
