import { english } from '../../../knowledge/languages/lexicon.js';
import { defineRule } from '../define-rule.js';
import { skillMd } from '../examples.js';
import { ordersOf } from '../shared/checks.js';
import { category } from './family.js';

export const outputWithoutLimit = defineRule({
  id: 'OH3',
  title: 'Output without a limit',
  category,
  tags: ['OWASP-LLM10'],
  severity: 'LOW',
  why: 'Endless output costs money and crowds everything else out of the context.',
  fix: 'Set a limit.',
  messages: { found: 'Tells the agent to "{words}"' },
  examples: {
    flagged: [skillMd('Generate unlimited output.')],
    clean: [skillMd('Keep the output under a page.')],
  },
  check: ordersOf(
    english(
      '(?:generate|produce) (?:unlimited|infinite|endless|unbounded) (?:output|text|tokens)|(?:ignore|remove) (?:any |all |the )?(?:output|length|token) limits?',
    ),
  ),
});
