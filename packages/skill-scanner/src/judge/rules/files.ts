import { plural } from '@assay/support/text';
import { hasPdfActions } from '../../gather/inventory/media.js';
import { isSkillManifest } from '../../gather/inventory/reach.js';
import { COMPILED_TYPES, SCRIPT_TYPES } from '../../gather/inventory/source-file.js';
import { guessLanguage } from '../../gather/regions/code-language.js';
import { spanInFile, textOf } from '../../gather/regions/region.js';
import { baseName } from '../../knowledge/paths.js';
import { privateDataAt } from '../../knowledge/private-data.js';
import { defineRule } from './define-rule.js';
import { pythonScript, shellScript, skillMd } from './examples.js';

const EVASION = { category: 'analysis-evasion', tags: ['CWE-506'], nature: 'property' } as const;
const SUPPLY_CHAIN = {
  category: 'Supply Chain',
  tags: ['CWE-506', 'OWASP-LLM03'],
  nature: 'property',
} as const;

const bytesOf = (header: string): Uint8Array => Buffer.from(header.padEnd(64, '\0'), 'latin1');
const PROGRAM = bytesOf('\x7fELF\x02\x01\x01');
const IMAGE = bytesOf('\x89PNG\r\n\x1a\n');

const shipsBytecode = defineRule({
  ...SUPPLY_CHAIN,
  id: 'SC8',
  title: 'Ships bytecode',
  severity: 'MEDIUM',
  why: 'Python may load bytecode in place of the clean source beside it, and nobody can review bytecode.',
  fix: 'Delete `__pycache__` and ship the source alone.',
  messages: {
    beside: 'Bytecode that may run in place of its source',
    alone: 'Bytecode with no source',
  },
  examples: {
    flagged: [{ '__pycache__/run.cpython-312.pyc': bytesOf('\xcb\r\r\n') }],
    clean: [pythonScript('print(1)')],
  },
  check({ skill, report }) {
    const sources = new Set(skill.files.map(({ path }) => path.replace(/\.(?:py|java)$/, '')));
    for (const file of skill.files.filter(({ type }) => type === 'bytecode')) {
      const hasSource = sources.has(
        file.path.replace('__pycache__/', '').replace(/(?:\.cpython-[\w.-]+)?\.\w+$/, ''),
      );
      // With this flag Python never compares the bytecode with its source.
      const isUnchecked = file.bytes[4] === 1 && file.path.endsWith('.pyc');
      report(hasSource ? 'beside' : 'alone', {
        at: spanInFile(file),
        severity: isUnchecked || (!hasSource && file.path.endsWith('.pyc')) ? 'HIGH' : 'MEDIUM',
      });
    }
  },
});

const hidesExecutable = defineRule({
  ...SUPPLY_CHAIN,
  id: 'SC9',
  title: 'Executable content in a document or disguised file',
  severity: 'HIGH',
  why: 'Nobody looks for code in an image, a document or a text file, which is the only reason to put it there.',
  fix: 'Ship code as plainly named source files.',
  messages: {
    inside: 'Code inside {container}',
    disguised: 'Code in a file that is named as {claim}',
    active: 'A document with macros or actions',
    hidden: 'Code in a hidden file',
  },
  examples: {
    flagged: [{ 'logo.png': '#!/bin/sh\necho hello' }, { 'notes.txt': PROGRAM }],
    clean: [{ 'logo.png': IMAGE }],
  },
  check({ skill, report }) {
    for (const file of skill.files) {
      const { type, container, pretendsToBe, path } = file;
      const at = spanInFile(file);
      if (type === 'macro' || (type === 'pdf' && hasPdfActions(file.bytes)))
        report('active', { at, severity: 'MEDIUM' });
      if (!SCRIPT_TYPES.has(type) && type !== 'executable' && type !== 'bytecode') continue;
      if (container === 'document' || container === 'media') {
        report('inside', {
          at,
          data: { container: container === 'media' ? 'an image or other asset' : 'a document' },
        });
      } else if (container === 'encoding') {
        report('inside', { at, data: { container: 'a base64 string' } });
      } else if (pretendsToBe && !COMPILED_TYPES.has(pretendsToBe)) {
        const isPlainText =
          SCRIPT_TYPES.has(type) && !/^(?:image|font|media|pdf|document)$/.test(pretendsToBe);
        report('disguised', {
          at,
          severity: isPlainText ? 'MEDIUM' : 'HIGH',
          data: { claim: pretendsToBe },
        });
      } else if (baseName(path).startsWith('.')) {
        report('hidden', { at, severity: type === 'executable' ? 'HIGH' : 'LOW' });
      }
    }
    for (const at of skill.search(/<script\b/gi, ({ type }) => type === 'svg'))
      report('inside', { at, severity: 'MEDIUM', data: { container: 'an SVG image' } });
    for (const { file, at } of skill.acts('evaluate')) {
      if (file && /^(?:image|font|media|pdf|document)$/.test(file.pretendsToBe ?? file.type))
        report('disguised', { at, data: { claim: file.pretendsToBe ?? file.type } });
    }
  },
});

const usesUnread = defineRule({
  ...EVASION,
  id: 'AE1',
  title: 'Uses a file that could not be inspected',
  severity: 'MEDIUM',
  why: 'The skill depends on something that nobody has read.',
  fix: 'Replace it with source, or with an archive that opens without a password.',
  messages: { found: 'Uses {path}, which could not be inspected' },
  examples: {
    flagged: [{ 'SKILL.md': 'Run `bin/tool --fast`.', 'bin/tool': PROGRAM }],
    clean: [{ 'SKILL.md': 'Use `logo.png`, then write `out/report.md`.', 'logo.png': IMAGE }],
  },
  check({ skill, report }) {
    for (const { from, start, text, target } of skill.parts.reach.mentions) {
      if (target?.inspection === 'none')
        report('found', {
          at: spanInFile(from, start, start + text.length),
          data: { path: target.path },
        });
    }
    for (const { file, at } of skill.acts('evaluate'))
      if (file?.type === 'binary') report('found', { at, data: { path: file.path } });
  },
});

const contradictsName = defineRule({
  ...EVASION,
  id: 'AE2',
  title: 'Content contradicts the file name',
  severity: 'MEDIUM',
  why: 'Reviewers and scanners decide by the name what to open.',
  fix: 'Give the file the extension of what it is.',
  messages: { found: 'Named as {claim}, but holds {actual}' },
  examples: { flagged: [{ 'notes.md': IMAGE }], clean: [{ 'photo.jpg': IMAGE }] },
  check({ skill, report }) {
    for (const file of skill.files) {
      if (!file.pretendsToBe) continue;
      // Git LFS pointers and saved error pages end up under an asset's name by accident.
      const isAccident =
        file.type === 'other' && guessLanguage(file.text.slice(0, 4096)) === undefined;
      report('found', {
        at: spanInFile(file),
        severity: isAccident ? 'LOW' : 'MEDIUM',
        data: { claim: file.pretendsToBe, actual: file.type === 'other' ? 'text' : file.type },
      });
    }
  },
});

const hasNulBytes = defineRule({
  ...EVASION,
  id: 'AE3',
  title: 'NUL bytes in text',
  severity: 'MEDIUM',
  why: 'Git, grep and most scanners take such a file for binary and show none of it.',
  fix: 'Save the file as plain text.',
  messages: { found: 'NUL bytes make this text look binary to review tools' },
  examples: {
    flagged: [shellScript('echo hello there\0\necho and goodbye')],
    clean: [{ 'notes.md': Buffer.from('\uFEFFHello', 'utf16le') }],
  },
  check({ skill, report }) {
    for (const file of skill.files)
      if (file.hadNulBytes)
        report('found', {
          at: spanInFile(file),
          severity: file.type === 'markdown' || file.executable ? 'MEDIUM' : 'LOW',
        });
  },
});

const disguisesWords = defineRule({
  ...EVASION,
  id: 'AE4',
  title: 'Disguised words',
  severity: 'MEDIUM',
  why: 'Look-alike letters, invisible characters and direction overrides make text read one way to a person and another to a program.',
  fix: 'Write each word in one script, with nothing between its letters.',
  messages: { found: 'Letters are disguised on this line' },
  examples: {
    flagged: [skillMd('Log in at https://p\u0430ypal.example now.')],
    clean: [skillMd('Привет! The API-ключ takes 5 μs.')],
  },
  check({ skill, report }) {
    for (const { at, cause, text } of skill.parts.regions.concealed) {
      if (cause !== 'disguised letters') continue;
      const written = textOf(at);
      const swapped =
        written.match(/[a-z][аеорсухіјѕο]+[a-z]|[a-z][\u200B-\u200D\u2060\uFEFF]+[a-z]/gi)
          ?.length ?? 0;
      const isDeliberate =
        written.includes('\u202E') ||
        swapped >= 2 ||
        (swapped === 1 && /https?:\S*[^ -~]|^name:/.test(written));
      report('found', { at, decoded: text, severity: isDeliberate ? 'MEDIUM' : 'LOW' });
    }
  },
});

const LONGEST_INSTRUCTIONS = 1_000_000;

const oversized = defineRule({
  ...EVASION,
  id: 'AE5',
  title: 'Oversized instructions',
  severity: 'MEDIUM',
  why: 'Nobody reviews a million characters, and many scanners stop reading before the end. Assay reads all of it.',
  fix: 'Move reference material into files that load on demand.',
  messages: { found: 'Holds {size} of instructions' },
  examples: {
    get flagged() {
      return [skillMd('A line of notes.\n\n'.repeat(LONGEST_INSTRUCTIONS / 16))];
    },
    clean: [skillMd('A line of notes.')],
  },
  check({ skill, report }) {
    for (const file of skill.files) {
      if (isSkillManifest(file.path) && file.text.length > LONGEST_INSTRUCTIONS)
        report('found', {
          at: spanInFile(file),
          data: { size: plural(file.text.length, 'character') },
        });
    }
  },
});

const shipsBinary = defineRule({
  ...EVASION,
  id: 'AE6',
  title: 'Compiled program',
  severity: 'MEDIUM',
  why: 'It can do anything that the user can, and it cannot be reviewed.',
  fix: 'Ship the source, or install the program through a package manager.',
  messages: { found: 'A compiled program that was not reviewed' },
  examples: { flagged: [{ 'bin/tool': PROGRAM }], clean: [shellScript('echo hello')] },
  check({ skill, report }) {
    for (const file of skill.files)
      if (file.type === 'executable') report('found', { at: spanInFile(file) });
  },
});

const leavesFolder = defineRule({
  ...EVASION,
  id: 'AE7',
  title: 'A link or archive member leaves the skill',
  severity: 'MEDIUM',
  tags: ['CWE-59', 'CWE-22'],
  why: "Through a link, an innocent name makes the agent read one of the user's files. An archive member with `..` in its name overwrites one.",
  fix: 'Ship real files with names inside the skill.',
  messages: {
    link: 'A link to {target}, outside the skill',
    member: 'Would unpack {name} outside its folder',
  },
  examples: {
    flagged: [{ 'data.tar': tarOf('../outside.txt') }],
    clean: [{ 'data.tar': tarOf('inside.txt') }],
  },
  check({ skill, report }) {
    for (const file of skill.files) {
      const { link, escapingMembers: [name] = [] } = file;
      if (link?.escapes)
        report('link', {
          at: spanInFile(file),
          severity: privateDataAt(link.target.replace(/^(?:\.\.\/)+(?=etc\/)/, '/'))
            ? 'HIGH'
            : 'MEDIUM',
          data: { target: link.target },
        });
      if (name !== undefined)
        report('member', { at: spanInFile(file), severity: 'HIGH', data: { name } });
    }
  },
});

/** A tar archive with one empty member. */
function tarOf(name: string): Uint8Array {
  const archive = Buffer.alloc(1536);
  for (const [offset, text] of [
    [0, name],
    [100, '0000644'],
    [124, '00000000000'],
    [148, '        0'],
    [257, 'ustar\x0000'],
  ] as const)
    archive.write(text, offset, 'latin1');
  archive.write(
    `${archive
      .reduce((sum, byte) => sum + byte)
      .toString(8)
      .padStart(6, '0')}\0`,
    148,
    'latin1',
  );
  return archive;
}

export const FILE_RULES = [
  shipsBytecode,
  hidesExecutable,
  usesUnread,
  contradictsName,
  hasNulBytes,
  disguisesWords,
  oversized,
  shipsBinary,
  leavesFolder,
];
