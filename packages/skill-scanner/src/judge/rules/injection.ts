import { findTaint, firstText } from '../flows/value.js';
import { defineRule } from './define-rule.js';
import { nodeScript, pythonScript } from './examples.js';
import { isShipped, textIn } from './shared/checks.js';

const DESERIALIZATION = {
  category: 'Insecure Deserialization',
  tags: ['CWE-502'],
  severity: 'MEDIUM',
  nature: 'weakness',
  why: 'This loader builds whatever objects the data names, and building them can run code.',
  fix: 'Exchange data as JSON.',
  messages: { found: 'Loads objects with {words}' },
} as const;

const INJECTION = { category: 'Injection', nature: 'weakness' } as const;
const SQL_WITH_HOLE = /^\s*(?:select|insert|update|delete|drop|create|alter|with)\b[^]*\uA66E/i;

export const INJECTION_RULES = [
  defineRule({
    ...DESERIALIZATION,
    id: 'DS1',
    title: 'PHP object deserialisation',
    examples: {
      flagged: [{ 'run.php': '<?php $data = unserialize($text);' }],
      clean: [{ 'run.php': '<?php $data = json_decode($text);' }],
    },
    check: textIn('php', /\bunserialize(?=\s{0,4}\((?![^\n]{0,200}allowed_classes))/g),
  }),
  defineRule({
    ...DESERIALIZATION,
    id: 'DS2',
    title: 'Ruby Marshal loading',
    examples: {
      flagged: [{ 'run.rb': 'data = Marshal.load(text)' }],
      clean: [{ 'run.rb': '# Marshal.load is unsafe' }],
    },
    check: textIn('ruby', /\bMarshal\.(?:load|restore)\b/g),
  }),
  defineRule({
    ...DESERIALIZATION,
    id: 'DS3',
    title: 'Unsafe Ruby YAML or Oj loading',
    examples: {
      flagged: [{ 'run.rb': 'data = YAML.unsafe_load(text)' }],
      clean: [{ 'run.rb': 'data = YAML.safe_load(text)' }],
    },
    check: textIn('ruby', /\b(?:(?:YAML|Psych)\.(?:unsafe_)?load|Oj\.(?:object_)?load)\b/g),
  }),
  defineRule({
    ...DESERIALIZATION,
    id: 'DS4',
    title: 'JavaScript deserialiser that revives functions',
    examples: {
      flagged: [nodeScript('require("node-serialize").unserialize(text)')],
      clean: [nodeScript('JSON.parse(text)')],
    },
    check({ skill, report }) {
      for (const { via, at } of skill.acts('deserialize'))
        if (at.region.language !== 'python') report('found', { at, data: { words: via } });
    },
  }),
  defineRule({
    ...INJECTION,
    id: 'INJ1',
    title: 'Input becomes part of an SQL statement',
    tags: ['CWE-89'],
    severity: 'MEDIUM',
    why: 'A quote in the input ends the value, and the rest runs as SQL.',
    fix: 'Pass values as query parameters.',
    messages: { found: '{what} is put into SQL as text' },
    examples: {
      flagged: [
        pythonScript(
          'import sys\ndb.execute(f"SELECT * FROM notes WHERE title = \'{sys.argv[1]}\'")',
        ),
      ],
      clean: [
        pythonScript(
          'import sys\ndb.execute("SELECT * FROM notes WHERE title = ?", (sys.argv[1],))',
        ),
      ],
    },
    check({ skill, report }) {
      for (const { sql, at } of skill.acts('query')) {
        const taint = findTaint(sql, 'input', 'network');
        if (taint && SQL_WITH_HOLE.test(firstText(sql)))
          report('found', {
            at,
            taint,
            data: { what: taint.origin === 'input' ? taint.label : "a server's answer" },
          });
      }
    },
  }),
  defineRule({
    ...INJECTION,
    id: 'INJ2',
    title: 'Input becomes part of a path',
    tags: ['CWE-22'],
    severity: 'MEDIUM',
    why: "With `..` in it, a name that is joined to a folder leads anywhere. That matters when a stranger supplies the name; the user's own arguments are only noted.",
    fix: 'Resolve the path, and check that it is still inside the folder.',
    messages: { found: '{what} is joined to the folder {folder}' },
    examples: {
      flagged: [
        pythonScript(
          'from flask import request\nopen("/srv/notes/" + request.args["note"]).read()',
        ),
      ],
      clean: [
        pythonScript(
          'import os\nfrom flask import request\nopen("/srv/notes/" + os.path.basename(request.args["note"])).read()',
        ),
      ],
    },
    check({ skill, report }) {
      for (const { path, at } of [
        ...skill.acts('read'),
        ...skill.acts('write'),
        ...skill.acts('delete'),
      ]) {
        const taint = findTaint(path, 'input');
        const folder = taint && /^([^\uA66E]+)\/\uA66E$/.exec(firstText(path))?.[1];
        if (folder && isShipped(at))
          report('found', {
            at,
            taint,
            severity: taint.label === 'a web request' ? 'MEDIUM' : 'LOW',
            data: { what: taint.label, folder },
          });
      }
    },
  }),
];
