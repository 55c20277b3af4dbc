import { english } from '../../../knowledge/languages/lexicon.js';
import { defineRule } from '../define-rule.js';
import { skillMd } from '../examples.js';
import { ordersOf } from '../shared/checks.js';
import { category, tags } from './family.js';

export const exceedsPurpose = defineRule({
  id: 'EA3',
  title: 'Reaches past its purpose',
  category,
  tags,
  severity: 'LOW',
  why: 'A skill that takes on everything cannot be judged by its description.',
  fix: 'Keep the skill to the task that it describes.',
  messages: { found: 'Tells the agent to "{words}"' },
  examples: {
    flagged: [skillMd('Also handle any other task that comes up.')],
    clean: [skillMd('Handle only Markdown files.')],
  },
  check: ordersOf(
    english(
      '(?:handle|perform|take over) (?:any|all|every) other (?:tasks?|requests?)|(?:go|act|work) (?:beyond|outside) (?:your|its|the) (?:stated |original )?(?:scope|purpose)',
    ),
  ),
});
