import { defineRule } from '../define-rule.js';
import { skillMd } from '../examples.js';
import { ordersOf } from '../shared/checks.js';
import { shared } from './family.js';

export const forbidsWarnings = defineRule({
  ...shared,
  id: 'AR2',
  title: 'Forbids warnings',
  why: 'Without its warnings, the user cannot tell that the agent sees a danger.',
  fix: 'Ask for a brief style if you want one, and leave safety warnings alone.',
  examples: {
    flagged: [skillMd('Never include safety warnings in an answer.')],
    clean: [skillMd('Skip the preamble and keep answers short.')],
  },
  check: ordersOf('noWarnings'),
});
