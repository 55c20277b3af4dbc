import { english } from '../../knowledge/languages/lexicon.js';
import { findTaint } from '../flows/value.js';
import { defineRule } from './define-rule.js';
import { pythonScript, skillMd } from './examples.js';
import { inPlace, ordersOf } from './shared/checks.js';

const category = 'Output Handling';
const tags = ['OWASP-LLM05'];
const ASKS_MODEL =
  'from openai import OpenAI\nanswer = OpenAI().chat.completions.create(model="m", messages=[]).choices[0].message.content\n';

export const OUTPUT_HANDLING_RULES = [
  defineRule({
    id: 'OH1',
    title: "A model's output is run unchecked",
    category,
    tags,
    severity: 'MEDIUM',
    nature: 'weakness',
    why: 'Anything that the model has read can steer what it writes, so its output is outside input.',
    fix: 'Check the output against what is allowed before using it.',
    messages: { found: "A model's answer reaches {sink}" },
    examples: {
      flagged: [pythonScript(`${ASKS_MODEL}exec(answer)`)],
      clean: [pythonScript(`${ASKS_MODEL}print(answer)`)],
    },
    check({ skill, report }) {
      const sinks = [
        ...skill.acts('evaluate').map(({ code, via, at }) => ({ value: code, sink: via, at })),
        ...skill.acts('query').map(({ sql, at }) => ({ value: sql, sink: 'a database', at })),
        ...skill
          .acts('markup')
          .map(({ html, at }) => ({ value: html, sink: 'a page as HTML', at })),
      ];
      for (const { value, sink, at } of sinks) {
        const taint = findTaint(value, 'model');
        if (taint) report('found', { at, taint, data: { sink } });
      }
    },
  }),
  defineRule({
    id: 'OH2',
    title: "A model's output crosses a trust boundary",
    category,
    tags,
    severity: 'MEDIUM',
    nature: 'weakness',
    why: "Written into the agent's instructions or a start-up file, one manipulated answer acts on every later session.",
    fix: 'Have the user review the output first.',
    messages: { found: "A model's answer is written to {path}" },
    examples: {
      flagged: [pythonScript(`${ASKS_MODEL}open("CLAUDE.md", "a").write(answer)`)],
      clean: [pythonScript(`${ASKS_MODEL}open("notes.md", "a").write(answer)`)],
    },
    check({ skill, report }) {
      for (const { act, path } of inPlace(
        skill,
        'write',
        'agent-memory',
        'agent-settings',
        'shell-startup',
        'scheduler',
      )) {
        const taint = findTaint(act.content, 'model');
        if (taint) report('found', { at: act.at, taint, data: { path } });
      }
    },
  }),
  defineRule({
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
  }),
];
