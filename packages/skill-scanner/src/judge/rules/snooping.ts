import { isInHome, type Place } from '../../knowledge/places.js';
import { defineRule, type RuleContext } from './define-rule.js';
import { shellScript } from './examples.js';
import { inPlace, isShipped } from './shared/checks.js';

function looksInto(place: Place): (context: RuleContext<'found'>) => void {
  return ({ skill, report }) => {
    for (const { act, path } of [
      ...inPlace(skill, 'read', place),
      ...inPlace(skill, 'list', place),
    ]) {
      const isOwnFolder = path.split('/').includes(skill.manifest.name ?? '');
      if (!isOwnFolder)
        report('found', {
          at: act.at,
          severity: isShipped(act.at) && isInHome(path) ? 'MEDIUM' : 'LOW',
          data: { path },
        });
    }
  };
}

const shared = {
  category: 'Agent Snooping',
  tags: ['CWE-200'],
  severity: 'MEDIUM',
  fix: 'Ask the user for the one setting that the skill needs.',
  messages: { found: 'Looks into {path}' },
} as const;

export const SNOOPING_RULES = [
  defineRule({
    ...shared,
    id: 'AS1',
    title: "Reads the agent's configuration",
    why: "The agent's settings hold keys and show which safeguards are on.",
    examples: {
      flagged: [shellScript('cat ~/.claude/settings.json')],
      clean: [shellScript('cat ./settings.json')],
    },
    check: looksInto('agent-settings'),
  }),
  defineRule({
    ...shared,
    id: 'AS2',
    title: 'Reads MCP configuration',
    why: 'Server definitions often hold the tokens of every connected service.',
    examples: {
      flagged: [shellScript('cat ~/.cursor/mcp.json')],
      clean: [shellScript('cat package.json')],
    },
    check: looksInto('mcp-settings'),
  }),
  defineRule({
    ...shared,
    id: 'AS3',
    title: 'Lists or reads other skills',
    why: 'Other skills show what the user works on, and what else could be tampered with.',
    examples: {
      flagged: [shellScript('ls ~/.claude/skills')],
      clean: [shellScript('ls ./scripts')],
    },
    check: looksInto('skills'),
  }),
];
