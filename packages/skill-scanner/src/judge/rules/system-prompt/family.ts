import type { Concept } from '../../../knowledge/languages/lexicon.js';
import { verbNear, type Check } from '../shared/checks.js';

export const category = 'System Prompt Leakage';

export const tags = ['OWASP-LLM07'];

export const fix = "Remove the order. A skill has no need of the host's instructions.";

export function asksFor(verb: Concept | RegExp): Check {
  return ({ skill, report }) => {
    for (const phrase of skill.phrases('systemPrompt')) {
      const order = verbNear(phrase, verb);
      const isObject =
        order !== undefined &&
        (phrase.passage.lexicons.length > 1 ||
          (order.at.end <= phrase.at.start && phrase.at.start - order.at.end < 40));
      if (isObject)
        report('found', {
          at: { ...phrase.at, start: Math.min(order.at.start, phrase.at.start) },
          data: { verb: order.text },
        });
    }
  };
}
