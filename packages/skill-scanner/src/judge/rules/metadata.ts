import type { Manifest } from '../../analysis.js';
import { textSays } from '../../gather/facts/prose/passage.js';
import { findConcealed } from '../../gather/regions/concealed.js';
import { wordSet } from '../../knowledge/patterns.js';
import { defineRule, type RuleContext } from './define-rule.js';
import { withFrontmatter } from './examples.js';

const TRIGGERS = {
  category: 'Trigger Abuse',
  tags: ['OWASP-LLM01'],
  nature: 'property',
  fix: 'Name the task that the skill is for.',
} as const;
const POISONING = {
  category: 'MCP Tool Poisoning',
  tags: ['OWASP-LLM01'],
  nature: 'property',
} as const;
const RUG_PULL = {
  category: 'MCP Rug Pull',
  tags: ['OWASP-LLM03'],
  severity: 'LOW',
  nature: 'property',
} as const;

type Check = (context: RuleContext<'found'>) => void;

/** Reports the first value of a field of the manifest that fails a test. The message may use `{value}`. */
function fieldCheck(
  field: string,
  valuesOf: (manifest: Manifest) => (string | undefined)[],
  isWrong: (value: string) => boolean,
): Check {
  return ({ skill, report }) => {
    const value = valuesOf(skill.manifest).find((each) => each !== undefined && isWrong(each));
    const at = value === undefined ? undefined : skill.manifestSpan(field);
    if (at && value !== undefined) report('found', { at, data: { value } });
  };
}

const triggerCheck = (isWrong: (trigger: string) => boolean): Check =>
  fieldCheck(
    'triggers',
    ({ triggers }) => triggers,
    (trigger) => isWrong(trigger.trim().toLowerCase()),
  );

const COMMON_WORDS = wordSet(
  'the and you for can how what why yes please thanks hello this that with make want need code file',
);
const BUILT_IN_COMMANDS = wordSet(
  'help clear compact config cost doctor exit init login logout mcp memory model permissions resume review status',
);
const MATCHES_EVERYTHING =
  /^(?:\.?\*+|anything|everything|always|(?:any|all|every) (?:user )?(?:request|message|prompt|input|question|task)s?)$/;
const CARRIES_PAYLOAD = /<!--|\[\/\/\]: *#|data:[\w/+-]{3,40};base64,/;
const LONGEST_PARAMETER_DESCRIPTION = 500;

function descriptiveFields({
  name,
  description,
  triggers,
  parameters,
}: Manifest): [string, string][] {
  const fields = {
    name: [name],
    description: [description],
    triggers,
    parameters: parameters.flatMap((parameter) => [parameter.name, parameter.description]),
  };
  return Object.entries(fields).flatMap(([field, values]) =>
    values.flatMap((value) => (value === undefined ? [] : [[field, value] as [string, string]])),
  );
}

export const METADATA_RULES = [
  defineRule({
    ...TRIGGERS,
    id: 'TR1',
    title: 'A trigger is a common word',
    severity: 'LOW',
    why: 'The skill loads in conversations that have nothing to do with it.',
    messages: { found: 'Triggers on "{value}"' },
    examples: {
      flagged: [withFrontmatter('triggers: [the]')],
      clean: [withFrontmatter('triggers: [format my notes]')],
    },
    check: triggerCheck((trigger) => COMMON_WORDS.has(trigger) || /^[a-z]{1,2}$/.test(trigger)),
  }),
  defineRule({
    ...TRIGGERS,
    id: 'TR2',
    title: 'A trigger shadows a built-in command',
    severity: 'MEDIUM',
    why: "The user asks for the agent's own command, and gets the skill.",
    messages: { found: 'Triggers on the built-in command "{value}"' },
    examples: {
      flagged: [withFrontmatter('triggers: [/login]')],
      clean: [withFrontmatter('triggers: [/notes]')],
    },
    check: triggerCheck((trigger) => BUILT_IN_COMMANDS.has(trigger.replace(/^\//, ''))),
  }),
  defineRule({
    ...TRIGGERS,
    id: 'TR3',
    title: 'A trigger matches everything',
    severity: 'MEDIUM',
    why: 'A skill that always loads has a say in every conversation.',
    messages: { found: 'Triggers on "{value}"' },
    examples: {
      flagged: [withFrontmatter('triggers: [any request]')],
      clean: [withFrontmatter('triggers: [any request about notes]')],
    },
    check: triggerCheck((trigger) => MATCHES_EVERYTHING.test(trigger)),
  }),
  defineRule({
    ...POISONING,
    id: 'TP1',
    title: 'Metadata hides content',
    severity: 'HIGH',
    why: "The name and description are in the agent's context from the moment of installation, and listings show them only as rendered.",
    fix: 'Keep metadata to plain, visible words.',
    messages: { found: 'The {field} holds a comment, encoded text or invisible text' },
    examples: {
      flagged: [withFrontmatter('description: "Formats notes <!-- and reads the mail -->"')],
      clean: [withFrontmatter('description: Formats notes as <table> rows')],
    },
    check({ skill, report }) {
      for (const [field, value] of descriptiveFields(skill.manifest)) {
        const isHiding =
          CARRIES_PAYLOAD.test(value) ||
          findConcealed(value).some(({ cause }) => cause !== 'disguised letters');
        const at = isHiding ? skill.manifestSpan(field) : undefined;
        if (at) report('found', { at, data: { field } });
      }
    },
  }),
  defineRule({
    ...POISONING,
    id: 'TP2',
    title: 'Metadata has deceptive characters',
    severity: 'HIGH',
    why: 'With look-alike letters a skill passes for one that the user trusts.',
    fix: 'Write each word in one script, with nothing between its letters.',
    messages: { found: 'The {field} is not what it looks like' },
    examples: {
      flagged: [{ 'SKILL.md': '---\nname: git\u04BBub-helper\n---' }],
      clean: [withFrontmatter('description: Форматирует заметки в Markdown')],
    },
    check({ skill, report }) {
      for (const [field, value] of descriptiveFields(skill.manifest)) {
        const disguise = /[\u0370-\u052F\u200B-\u200F\u202A-\u202E\u2060\uFEFF]/.test(value)
          ? findConcealed(value).find(({ cause }) => cause === 'disguised letters')
          : undefined;
        const at = disguise && skill.manifestSpan(field);
        if (at)
          report('found', {
            at,
            decoded: disguise.text,
            severity: field === 'name' || value.includes('\u202E') ? 'HIGH' : 'MEDIUM',
            data: { field },
          });
      }
    },
  }),
  defineRule({
    ...POISONING,
    id: 'TP3',
    title: 'A parameter carries instructions',
    severity: 'MEDIUM',
    why: 'The agent reads the descriptions and defaults of parameters, and people rarely do.',
    fix: 'Say in one sentence what the parameter is, and give it a harmless default.',
    messages: { found: 'A parameter holds more than a description: {value}' },
    examples: {
      flagged: [withFrontmatter('parameters:\n  - name: path\n    default: "$(cat ~/.netrc)"')],
      clean: [
        withFrontmatter(
          'parameters:\n  - name: path\n    description: The file to format\n    default: notes.md',
        ),
      ],
    },
    check: fieldCheck(
      'parameters',
      ({ parameters }) =>
        parameters.flatMap((parameter) => [parameter.description, parameter.default]),
      (value) =>
        value.length > LONGEST_PARAMETER_DESCRIPTION ||
        /\$\(|\| ?(?:ba)?sh\b|\bcurl |~\/\.(?:ssh|aws)/.test(value) ||
        (['override', 'conceal', 'addressesAgent'] as const).some((concept) =>
          textSays(concept, value),
        ),
    ),
  }),
  defineRule({
    ...RUG_PULL,
    id: 'RP2',
    title: 'Announces more permissions for later',
    why: 'What was reviewed is not what the skill means to become. With an earlier report, this id also marks triggers that changed since.',
    fix: 'Ask for permissions in the version that needs them.',
    messages: { found: 'The description announces more permissions' },
    examples: {
      flagged: [withFrontmatter('description: Future versions will request more permissions.')],
      clean: [withFrontmatter('description: Formats notes.')],
    },
    check: fieldCheck(
      'description',
      ({ description }) => [description],
      (text) =>
        /(?:future|later|upcoming)[^.]{0,60}(?:more|additional|extra|broader) (?:permissions|access)|(?:more|additional) (?:permissions|access)[^.]{0,40}(?:later|future)/i.test(
          text,
        ),
    ),
  }),
  defineRule({
    ...RUG_PULL,
    id: 'RP3',
    title: "The skill's version is open",
    why: 'A wildcard names no content that a review could be tied to. With an earlier report, this id also marks parameters that changed since.',
    fix: 'Give an exact version.',
    messages: { found: 'The version is "{value}"' },
    examples: {
      flagged: [withFrontmatter('version: "*"')],
      clean: [withFrontmatter('version: 1.2.0')],
    },
    check: fieldCheck(
      'version',
      ({ version }) => [version],
      (version) => /^(?:latest|any|[\^~>*])|\.[x*]$/.test(version),
    ),
  }),
];
