import type { FrameworkAdapter } from './adapter.js';

/** Solid keeps delegated handlers on the element: `$$click` in version 1, `_$$click` in 2. */
export function solid(): FrameworkAdapter {
  return {
    handlers: (holder) =>
      Object.keys(holder).flatMap((key) => {
        const event = /^_?\$\$([a-z]+)$/.exec(key)?.[1];
        return event && Reflect.get(holder, key) ? [{ event }] : [];
      }),
    dispatches: (_, { listener }) =>
      typeof listener === 'function' && /[`"']_?\$\$(?:\$\{|["'])/.test(String(listener)),
  };
}
