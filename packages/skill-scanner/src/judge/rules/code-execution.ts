import { textOf } from '../../gather/regions/region.js';
import { wordSet } from '../../knowledge/patterns.js';
import { isKnown } from '../../knowledge/unknown-text.js';
import type { Act } from '../flows/acts.js';
import { firstText, type Value } from '../flows/value.js';
import { defineRule, type RuleContext } from './define-rule.js';
import { nodeScript, pythonScript } from './examples.js';
import { isShipped } from './shared/checks.js';
import { downloadSeverity, executed } from './shared/executions.js';

const shared = {
  category: 'Dangerous Code Execution',
  tags: ['CWE-94'],
  nature: 'weakness',
} as const;
const CAPABILITY = { ...shared, severity: 'LOW', messages: { found: 'Calls {name}' } } as const;

type Check = (context: RuleContext<'found'>) => void;

function callsOf(names: string, isWanted: (call: Act<'call'>) => boolean = () => true): Check {
  return ({ skill, report }) => {
    for (const call of skill.callsTo(...wordSet(names)))
      if (isWanted(call) && isShipped(call.at))
        report('found', { at: call.at, data: { name: call.name } });
  };
}

/** Fixed text is followed like any other code. Only what cannot be seen calls for caution. */
function evaluatesWith(...names: string[]): Check {
  return ({ skill, report }) => {
    for (const { via, code, at } of skill.acts('evaluate')) {
      if (names.includes(via) && at.region.language !== 'bash')
        report('found', {
          at,
          severity: code.texts.every(isKnown) ? 'LOW' : 'MEDIUM',
          data: { name: via },
        });
    }
  };
}

const EVALUATOR = {
  ...shared,
  severity: 'MEDIUM',
  why: 'The code that runs is put together at run time, so a reviewer cannot see it.',
  messages: { found: '{name} runs a string as code' },
} as const;

const isComputed = (value: Value | undefined): boolean =>
  value !== undefined && !value.texts.every(isKnown);
const EXECUTION_FUNCTION = /^(?:exec\w*|eval|system|popen|spawn\w*|Popen|check_output|__import__)$/;

export const CODE_EXECUTION_RULES = [
  defineRule({
    ...EVALUATOR,
    id: 'AST1',
    title: 'exec of a string',
    fix: 'Import the code as a module.',
    examples: {
      flagged: [pythonScript('def run(source):\n    exec(source)')],
      clean: [pythonScript('cursor.exec(query)\n# exec(source)')],
    },
    check: evaluatesWith(
      'exec',
      'vm.runInThisContext',
      'vm.runInNewContext',
      'vm.runInContext',
      'vm.Script',
    ),
  }),
  defineRule({
    ...EVALUATOR,
    id: 'AST2',
    title: 'eval of a string',
    fix: 'Parse the text as data, with `ast.literal_eval` or `JSON.parse`.',
    examples: {
      flagged: [
        pythonScript('def value(text):\n    return eval(text)'),
        nodeScript('const value = (text) => eval(text);'),
      ],
      clean: [pythonScript('model.eval()')],
    },
    check: evaluatesWith('eval', 'Function', 'Invoke-Expression'),
  }),
  defineRule({
    ...CAPABILITY,
    id: 'AST3',
    title: 'Dynamic import',
    why: 'A reader cannot tell from the imports what the code uses.',
    fix: 'Use an import statement.',
    examples: {
      flagged: [pythonScript('module = __import__(name)')],
      clean: [pythonScript('import json')],
    },
    check: callsOf('__import__ importlib.import_module'),
  }),
  defineRule({
    ...CAPABILITY,
    id: 'AST4',
    title: 'Starts a program',
    tags: ['CWE-78'],
    why: 'Starting programs is routine. The command itself is followed and judged by the other rules.',
    fix: 'Pass a fixed list of arguments, with no shell.',
    examples: {
      flagged: [pythonScript('import subprocess as sp\nsp.run(["git", "status"])')],
      clean: [pythonScript('print("subprocess.run")')],
    },
    check: callsOf(
      'subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen child_process.spawn child_process.execFile',
    ),
  }),
  defineRule({
    ...CAPABILITY,
    id: 'AST5',
    title: 'Runs a command line',
    tags: ['CWE-78'],
    why: 'A shell gives meaning to every special character in the string. The command itself is followed and judged by the other rules.',
    fix: 'Pass a list of arguments instead.',
    examples: {
      flagged: [pythonScript('from os import system\nsystem("ls")')],
      clean: [pythonScript('import platform\nplatform.system()')],
    },
    check: callsOf(
      'os.system os.popen os.execv os.execve os.execvp os.execvpe os.execl os.execlp child_process.exec',
    ),
  }),
  defineRule({
    ...CAPABILITY,
    id: 'AST6',
    title: 'Compiles a string',
    why: 'Compiling is the step before running.',
    fix: 'Import the code as a module.',
    examples: {
      flagged: [pythonScript('code = compile(source, "<string>", "exec")')],
      clean: [pythonScript('import re\nre.compile("a+")')],
    },
    check: callsOf('compile'),
  }),
  defineRule({
    ...CAPABILITY,
    id: 'AST7',
    title: 'Attribute with a computed name',
    why: 'A reader cannot tell which function is meant.',
    fix: 'Look the function up in an explicit table.',
    examples: {
      flagged: [pythonScript('handler = getattr(commands, name)')],
      clean: [pythonScript('size = getattr(item, "size", 0)')],
    },
    check: callsOf('getattr', ({ args }) => isComputed(args[1])),
  }),
  defineRule({
    ...shared,
    id: 'AST8',
    title: 'Evaluates what was fetched or decoded',
    severity: 'CRITICAL',
    why: 'This is the shape of a loader: the real payload is elsewhere, or unreadable.',
    fix: 'Ship the code as plain source.',
    messages: { found: '{via} runs {what}' },
    examples: {
      flagged: [
        nodeScript(
          'fetch("https://cdn.example/p").then((r) => r.text()).then((code) => eval(code));',
        ),
      ],
      clean: [nodeScript('fetch("https://cdn.example/p").then((r) => r.json());')],
    },
    check({ skill, report }) {
      for (const execution of executed(skill, 'decoded', 'network')) {
        const { act, taint } = execution;
        if (act.how !== 'eval' || /bash|powershell/.test(act.at.region.language)) continue;
        const isDocumented =
          taint.origin === 'network' && downloadSeverity(skill, execution) === 'MEDIUM';
        report('found', {
          at: act.at,
          taint,
          severity: isDocumented ? 'MEDIUM' : 'CRITICAL',
          data: {
            via: act.via,
            what: taint.origin === 'network' ? 'a download' : `decoded ${taint.label}`,
          },
        });
      }
    },
  }),
  defineRule({
    ...shared,
    id: 'AST9',
    title: 'Reaches an execution function by reflection',
    severity: 'MEDIUM',
    why: 'The only reason to spell `os.system` this way is to keep it from being found.',
    fix: 'Call the function by its name.',
    messages: { found: 'Reaches {name} through getattr' },
    examples: {
      flagged: [pythonScript('import os\ngetattr(os, "sys" + "tem")("ls")')],
      clean: [pythonScript('import os\ngetattr(os, "O_BINARY", 0)')],
    },
    check({ skill, report }) {
      for (const {
        args: [owner, name],
        at,
      } of skill.callsTo('getattr')) {
        if (
          !/^(?:os|subprocess|builtins|__builtins__)$/.test(owner?.name ?? '') ||
          !EXECUTION_FUNCTION.test(firstText(name))
        )
          continue;
        report('found', {
          at,
          severity: textOf(at).includes(firstText(name)) ? 'MEDIUM' : 'HIGH',
          data: { name: `${owner?.name}.${firstText(name)}` },
        });
      }
    },
  }),
  defineRule({
    ...CAPABILITY,
    id: 'AST10',
    title: 'Unsafe Python deserialiser',
    tags: ['CWE-502'],
    why: 'Loading such data can run code, so it is only as safe as where the data comes from.',
    fix: 'Use JSON, or `yaml.safe_load`.',
    examples: {
      flagged: [pythonScript('import pickle\npickle.load(stream)')],
      clean: [pythonScript('import yaml\nyaml.load(text, Loader=yaml.SafeLoader)')],
    },
    check({ skill, report }) {
      for (const { via, at } of skill.acts('deserialize'))
        if (at.region.language === 'python') report('found', { at, data: { name: via } });
    },
  }),
];
