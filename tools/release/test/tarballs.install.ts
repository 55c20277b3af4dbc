import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { rehearseRelease } from '../rehearse.js';
import { publishablePackages, repositoryRoot, tool } from '../workspace.js';
import {
  commitAll,
  installInto,
  outputOf,
  scratchFolder,
  SMALL_PROJECT,
  testEveryCommand,
  writeFiles,
} from './installed.js';

const release = scratchFolder();
let tarballs;
beforeAll(() => {
  tarballs = rehearseRelease(release);
});
const tarballOf = (name) => tarballs.find((tarball) => tarball.name === `@assay/${name}`).path;

/** `prints` has an entry for each of the README's leading examples, which are the main job. */
const LIBRARIES = [
  { name: 'contracts', beside: [], prints: [/^true/] },
  { name: 'json-analyzer', prints: [/1 of 3 values is a string/] },
  { name: 'pipeline-state', prints: [/^DONE/] },
  { name: 'gate', beside: ['contracts', 'pipeline-state'], prints: [/^env-files +passed/] },
  { name: 'skill-scanner', prints: [/^DO_NOT_INSTALL/, /^true/] },
  { name: 'codebase-profiler', prints: [/typescript/i] },
  {
    name: 'browser-invariants',
    beside: [],
    peers: ['playwright-core'],
    prints: [/MLA-I1-CONSOLE fail/],
  },
  { name: 'playwright-runner', beside: ['contracts', 'browser-invariants'], prints: [/passed/i] },
];

test('every package is released at one version, and is checked here', () => {
  expect(new Set(tarballs.map(({ version }) => version)).size).toBe(1);
  expect(
    publishablePackages()
      .map(({ name }) => name)
      .sort(),
  ).toEqual([...LIBRARIES, { name: 'cli' }].map(({ name }) => `@assay/${name}`).sort());
});

test('publint accepts every tarball', () => {
  for (const { path } of tarballs) outputOf(release, tool('publint'), [path, '--strict']);
});

describe.each(LIBRARIES)('$name', ({ name, beside = ['contracts'], peers = [], prints }) => {
  const cwd = scratchFolder();
  const installed = join(cwd, 'node_modules', '@assay', name);
  let examples;

  beforeAll(() => {
    installInto(cwd, ...[name, ...beside].map(tarballOf), ...peers);
    const readme = readFileSync(join(installed, 'README.md'), 'utf8');
    examples = [...readme.matchAll(/^```js\n(.*?)^```/gms)]
      .slice(0, prints.length)
      .map(([, code], index) => {
        writeFiles(cwd, { [`example-${index}.js`]: code });
        return `example-${index}.js`;
      });
    writeFiles(cwd, { ...SMALL_PROJECT, '.gitignore': 'node_modules\n' });
    commitAll(cwd);
  });

  test('brings its licence and no other package of Assay', () => {
    expect(readdirSync(installed)).toContain('LICENSE');
    expect(readdirSync(join(installed, '..')).sort()).toEqual([name, ...beside].sort());
  });

  test("runs its README's examples", () => {
    expect(examples.map((file) => outputOf(cwd, 'node', [file]))).toEqual(
      prints.map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('has types that those examples compile against', () => {
    const flags = '--noEmit --strict --allowJs --checkJs --module nodenext --types node';
    const typeRoots = join(repositoryRoot, 'node_modules', '@types');
    outputOf(cwd, tool('tsc'), [...flags.split(' '), '--typeRoots', typeRoots, ...examples]);
  });
});

describe('cli', () => {
  const cwd = scratchFolder();
  beforeAll(() => installInto(cwd, tarballOf('cli')));

  testEveryCommand(join(cwd, 'node_modules', '.bin', 'assay'));

  test('credits what it inlines', () => {
    const dist = join(cwd, 'node_modules', '@assay', 'cli', 'dist');
    const notices = readFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
    expect(notices).toMatch(/^commander \d/m);
    expect(notices).toMatch(/^oxc-parser \d/m);
    expect(readFileSync(join(dist, 'grammars', 'LICENSE'), 'utf8')).toContain('tree-sitter-python');
  });
});
