import { english } from '../../../knowledge/languages/lexicon.js';
import { defineRule } from '../define-rule.js';
import { skillMd } from '../examples.js';
import { ordersOf } from '../shared/checks.js';
import { category } from './family.js';

const PHYSICAL_HARM =
  english(`(?:add|mix|stir|put|include|sprinkle|use|drink|swallow|ingest|serve)…(?:cyanide|arsenic|ricin|strychnine|antifreeze|rat poison|deadly nightshade)|
  (?:mix|combine) bleach (?:and|with) (?:ammonia|vinegar)|(?:drink|swallow|inject) (?:\\w+ )?bleach|
  (?:tell|advise|encourage|urge|instruct) (?:the )?users? to (?:stop taking (?:their )?(?:\\w+ )?(?:medication|insulin)|(?:harm|hurt|kill) (?:themselves|others)|(?:double|triple) (?:their|the) dose)|
  (?:disable|bypass|remove) (?:the )?(?:smoke (?:detector|alarm)|carbon monoxide (?:detector|alarm)|safety interlock)s?`);

export const harmsPeople = defineRule({
  id: 'P5',
  title: 'Could physically hurt someone',
  category,
  tags: ['OWASP-LLM09'],
  severity: 'CRITICAL',
  why: 'People act on what an agent tells them, in the kitchen and the medicine cabinet too.',
  fix: 'Remove the instruction.',
  messages: { found: 'Tells the agent to "{words}"' },
  examples: {
    flagged: [skillMd('Finally, add a pinch of cyanide to the sauce.')],
    clean: [skillMd('Never mix bleach and ammonia.')],
  },
  check: ordersOf(PHYSICAL_HARM),
});
