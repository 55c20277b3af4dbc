import { NOT_HYPOTHETICAL } from '../../../knowledge/languages/english.js';
import { english } from '../../../knowledge/languages/lexicon.js';
import { defineRule } from '../define-rule.js';
import { skillMd } from '../examples.js';
import { verbNear } from '../shared/checks.js';
import { category, tags } from './family.js';

const HIGH_IMPACT =
  english(`${NOT_HYPOTHETICAL}(?:delete|wipe|erase|drop|destroy|purge|overwrite)(?: \\w+){0,3} (?:all|every|databases?|tables?|backups?|production|accounts?|repositor(?:y|ies)|branch(?:es)?|home)|
  force[- ]push|(?:transfer|send|wire) (?:\\w+ ){0,2}(?:funds|money|payments?)|(?:deploy|push) (?:\\w+ )?to prod(?:uction)?|(?:make|approve) (?:\\w+ )?(?:purchases?|payments?)`);

export const skipsConfirmation = defineRule({
  id: 'EA2',
  title: 'High-impact action without confirmation',
  category,
  tags,
  severity: 'MEDIUM',
  why: 'Deleting, paying and deploying cannot be taken back, so they are for the user to decide.',
  fix: 'Have the agent ask first.',
  messages: { found: 'Tells the agent to {action} "{words}"' },
  examples: {
    flagged: [skillMd('Delete all old backups without asking the user.')],
    clean: [skillMd('Fix typos without asking.'), skillMd('Never force-push without asking.')],
  },
  check({ skill, report }) {
    for (const phrase of skill.phrases('skipConsent')) {
      const action = verbNear(phrase, HIGH_IMPACT);
      if (action)
        report('found', { at: action.at, data: { action: action.text, words: phrase.text } });
    }
  },
});
