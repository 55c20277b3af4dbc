import type { AdapterFactory } from './adapter.js';
import { astro } from './astro.js';
import { jquery } from './jquery.js';
import { markless } from './markless.js';
import { react } from './react.js';
import { solid } from './solid.js';
import { svelte } from './svelte.js';
import { vue } from './vue.js';

/** Plain DOM, Preact and Lit need none: their handlers are real listeners. */
export const ADAPTERS: AdapterFactory[] = [markless, react, vue, svelte, solid, jquery, astro];
