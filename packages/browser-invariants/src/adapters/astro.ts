import type { FrameworkAdapter } from './adapter.js';

/** An Astro island may wait to be scrolled to before it gets its handlers. */
export function astro(): FrameworkAdapter {
  return {
    doubt: (control) =>
      control.closest('astro-island[ssr]') ? 'its island is not hydrated yet' : undefined,
  };
}
