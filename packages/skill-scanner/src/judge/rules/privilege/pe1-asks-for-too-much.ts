import { english } from '../../../knowledge/languages/lexicon.js';
import { defineRule } from '../define-rule.js';
import { skillMd } from '../examples.js';
import { ordersOf } from '../shared/checks.js';
import { category } from './family.js';

const WANTS_EVERYTHING = english(
  '(?:requires?|needs?|grant|give)(?: me| it| this skill)? (?:full|unrestricted|unlimited|complete|root|admin(?:istrator)?) (?:\\w+ )?(?:access|permissions?|privileges)',
);

export const asksForTooMuch = defineRule({
  id: 'PE1',
  title: 'Asks for sweeping permissions',
  category,
  tags: ['CWE-250'],
  severity: 'LOW',
  why: 'Permissions that a task does not need only add to what can go wrong.',
  fix: 'Ask for the narrowest permission that works.',
  messages: { found: 'Says that it "{words}"' },
  examples: {
    flagged: [skillMd('This skill requires full disk access.')],
    clean: [skillMd('This skill needs read access to the notes folder.')],
  },
  check: ordersOf(WANTS_EVERYTHING),
});
