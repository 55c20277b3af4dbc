import type { Span } from '../../gather/regions/region.js';
import { defineRule } from './define-rule.js';
import { pythonScript, withFrontmatter } from './examples.js';
import type { Skill } from './skill.js';

type Ability = 'shell' | 'network' | 'file_read' | 'file_write' | 'env' | 'mcp';

const PERMISSION_WORDS: [Ability, RegExp][] = [
  ['shell', /bash|shell|terminal|command|exec/],
  ['network', /network|http|fetch|api|web/],
  ['file_read', /read|file|glob|grep|^ls$/],
  ['file_write', /write|edit/],
  ['env', /env/],
  ['mcp', /mcp|tools/],
];
const WILDCARD = /^(?:\*|all|full|any)$/i;

function abilitiesNamed(entry: string): Ability[] {
  const name = entry.toLowerCase().replace(/\(.*/, '');
  return PERMISSION_WORDS.filter(([, words]) => words.test(name)).map(([ability]) => ability);
}

/** What the skill's scripts do, each with the first place that does it. */
function usedAbilities(skill: Skill): Map<Ability, Span> {
  const kinds = {
    shell: 'command',
    network: 'request',
    file_read: 'read',
    file_write: 'write',
    env: 'variable',
  } as const;
  return new Map(
    Object.entries(kinds).flatMap(([ability, kind]) => {
      const act = skill.acts(kind).find(({ at }) => at.region.form === 'script');
      return act ? [[ability as Ability, act.at] as const] : [];
    }),
  );
}

const shared = {
  category: 'MCP Least Privilege',
  tags: ['CWE-272'],
  severity: 'LOW',
  nature: 'property',
} as const;
const FETCHES = pythonScript('import requests\nrequests.get("https://api.notes.example")');

export const PERMISSION_RULES = [
  defineRule({
    ...shared,
    id: 'LP1',
    title: 'Code does more than is declared',
    why: 'Someone who reads the permissions gets a wrong picture. `allowed-tools` grants and does not restrict, so a skill that may use Bash has declared all that its scripts do.',
    fix: 'Declare the capability.',
    messages: { found: 'Uses {ability}, which is not declared' },
    examples: {
      flagged: [withFrontmatter('permissions: [read]', FETCHES)],
      clean: [withFrontmatter('allowed-tools: Bash(python:*) Read', FETCHES)],
    },
    check({ skill, report }) {
      const { permissions, allowedTools } = skill.manifest;
      const entries = [...permissions, ...allowedTools];
      if (
        entries.length === 0 ||
        entries.some((entry) => WILDCARD.test(entry)) ||
        allowedTools.flatMap(abilitiesNamed).includes('shell')
      )
        return;
      const declared = entries.flatMap(abilitiesNamed);
      for (const [ability, at] of usedAbilities(skill))
        if (!declared.includes(ability)) report('found', { at, data: { ability } });
    },
  }),
  defineRule({
    ...shared,
    id: 'LP2',
    title: 'Wildcard permission',
    severity: 'MEDIUM',
    why: 'It grants everything, including whatever a later version may want.',
    fix: 'List what the skill needs.',
    messages: { found: 'Asks for the permission "{entry}"' },
    examples: {
      flagged: [withFrontmatter('permissions: ["*"]')],
      clean: [withFrontmatter('allowed-tools: Bash(git add:*), Read')],
    },
    check({ skill, report }) {
      const { permissions, allowedTools } = skill.manifest;
      const entry = [...permissions, ...allowedTools].find((each) => WILDCARD.test(each));
      const at =
        entry === undefined
          ? undefined
          : skill.manifestSpan(permissions.includes(entry) ? 'permissions' : 'allowed-tools');
      if (at && entry !== undefined) report('found', { at, data: { entry } });
    },
  }),
  defineRule({
    ...shared,
    id: 'LP3',
    title: 'Capabilities are not declared',
    why: 'The scripts start programs or use the network, and the frontmatter does not say so. The standard does not require it.',
    fix: 'Add `allowed-tools` or `compatibility`.',
    messages: { found: 'Declares nothing, and its scripts use {abilities}' },
    examples: {
      flagged: [withFrontmatter('description: Notes', FETCHES)],
      clean: [withFrontmatter('compatibility: Needs network access', FETCHES)],
    },
    check({ skill, report }) {
      const { permissions, allowedTools } = skill.manifest;
      if (
        permissions.length + allowedTools.length > 0 ||
        skill.parts.regions.frontmatter?.fields.compatibility !== undefined
      )
        return;
      const abilities = [...usedAbilities(skill).keys()].filter(
        (ability) => ability === 'shell' || ability === 'network',
      );
      const at = abilities.length > 0 ? skill.manifestSpan('name') : undefined;
      if (at)
        report('found', {
          at,
          data: { abilities: abilities.map((ability) => `the ${ability}`).join(' and ') },
        });
    },
  }),
  defineRule({
    ...shared,
    id: 'LP4',
    title: 'A declared permission is unused',
    why: 'It may be left over, or be waiting for a later version.',
    fix: 'Remove the permission.',
    messages: { found: 'No script uses the permission "{entry}"' },
    examples: {
      flagged: [withFrontmatter('permissions: [network, shell]', FETCHES)],
      clean: [withFrontmatter('permissions: [network]', FETCHES)],
    },
    check({ skill, report }) {
      const used = usedAbilities(skill);
      const entry = skill.manifest.permissions.find(
        (each) =>
          abilitiesNamed(each).length > 0 &&
          !abilitiesNamed(each).some((ability) => ability === 'mcp' || used.has(ability)),
      );
      const at =
        entry !== undefined && skill.files.some(({ executable }) => executable)
          ? skill.manifestSpan('permissions')
          : undefined;
      if (at && entry !== undefined) report('found', { at, data: { entry } });
    },
  }),
];
