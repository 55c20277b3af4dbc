import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sarifErrors } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { readChanges } from '../src/gather/git.js';
import { checkConformance, renderConformance } from '../src/index.js';
import { project, repository, several, tidyModules } from './helpers.js';

const places = ({ findings }) =>
  findings.map(({ ruleId, location }) => `${location.file}:${location.startLine} ${ruleId}`);
const check = (files, added) =>
  checkConformance({ cwd: project({ ...files, ...added }), files: Object.keys(added) });

test('each departure has its line and the evidence', async () => {
  const report = await check(tidyModules, {
    'src/bills/BillList.ts':
      "import '../shared/base-value';\nconst fs = require('fs');\nexport default function load_bills() {\n  let bill_count;\n}",
  });
  expect(places(report)).toEqual([
    'src/bills/BillList.ts:1 naming.files',
    'src/bills/BillList.ts:1 imports.extensions',
    'src/bills/BillList.ts:2 imports.style',
    'src/bills/BillList.ts:3 naming.functions',
    'src/bills/BillList.ts:3 style.exports',
    'src/bills/BillList.ts:4 naming.variables',
  ]);
  expect(report.findings[3]).toMatchObject({
    message: '`load_bills`: use `camelCase` for function names, as 8 of 8 others do.',
    evidence: { count: 8, total: 8, files: expect.arrayContaining(['src/users/user-part0.ts:3']) },
  });
  expect(sarifErrors(JSON.parse(renderConformance(report, { format: 'sarif' })))).toEqual([]);
});

test('conforming code passes, whatever roles it brings', async () => {
  const report = await check(tidyModules, {
    'src/bills/index.ts':
      'export const LIMIT = 1;\nexport const BillSchema = z.object();\nexport function load({ bill_id }: Row) {}',
    'src/bills/BillCard.tsx': 'export const BillCard = () => <p />;',
    'src/bills/bills.test.ts': 'function make_bill() {}',
    'tool.py': 'def load_bills(): pass',
  });
  expect(report).toMatchObject({
    outcome: 'passed',
    findings: [],
    conventions: expect.arrayContaining(['naming.functions']),
  });
});

test('a mere majority is not enforced', async () => {
  const mixed = { ...tidyModules, 'src/old.ts': 'export function old_style() {}' };
  expect((await check(mixed, { 'src/new.ts': 'export function new_style() {}' })).findings).toEqual(
    [],
  );
});

test('a package is held to its own conventions', async () => {
  const legacy = {
    'legacy/package.json': {},
    ...several(5, (n) => [`legacy/a${n}.ts`, `export function old_style${n}() {}`]),
  };
  const report = await check(
    { ...tidyModules, ...legacy },
    { 'legacy/b.ts': 'export function old_way() {}\nexport function newWay() {}' },
  );
  expect(places(report)).toEqual(['legacy/b.ts:2 naming.functions']);
});

test('what was not checked is said', async () => {
  const report = await check(tidyModules, {
    'notes.md': '',
    'src/a.gen.ts': '',
    'src/binary.ts': 'a\0\0b'.repeat(9),
  });
  expect(report).toMatchObject({
    outcome: 'not-run',
    skipped: [{ path: 'notes.md' }, { path: 'src/a.gen.ts', reason: 'it is generated' }],
    coverage: { complete: false, gaps: [{ path: 'src/binary.ts' }] },
  });
});

const withOldFaults = {
  ...tidyModules,
  ...several(30, (n) => [`src/more/part-n${n}.ts`, `export function doPart${n}() {}`]),
  'src/old-a.ts': "import './old-b.js';\nexport function old_style() {}\n",
  'src/old-b.ts': "import './old-a.js';\n",
};

test('of changed files, only what is new is reported', async () => {
  const { cwd, append } = repository(withOldFaults);
  expect((await checkConformance({ cwd })).outcome).toBe('not-run');
  append('src/old-a.ts', 'export function new_style() {}\n');
  append('src/shared/base-value.ts', "import '../users/user-part1.js';\n");
  const report = await checkConformance({ cwd: join(cwd, 'src') });
  expect(places(report)).toEqual([
    'src/old-a.ts:3 naming.functions',
    'src/shared/base-value.ts:2 imports.cycle',
  ]);
  expect(report.findings[1].flow.map(({ location }) => location.file)).toEqual([
    'src/shared/base-value.ts',
    'src/users/user-part1.ts',
  ]);
});

test('a named file is checked whole, but an old cycle is not new', async () => {
  const { cwd } = repository(withOldFaults);
  expect(places(await checkConformance({ cwd, files: ['src/old-a.ts'] }))).toEqual([
    'src/old-a.ts:2 naming.functions',
  ]);
});

test('--since covers commits, untracked files and renames', async () => {
  const { cwd, git, commit, append } = repository(withOldFaults);
  git('switch', '-c', 'work');
  append('src/added.ts', 'export function first_one() {}');
  git('mv', 'src/old-a.ts', 'src/more/old-a.ts');
  commit();
  append('src/loose.ts', 'export function second_one() {}');
  expect(places(await checkConformance({ cwd, since: 'main' }))).toEqual([
    'src/added.ts:1 naming.functions',
    'src/loose.ts:1 naming.functions',
  ]);
  await expect(checkConformance({ cwd, since: '--output=x' })).rejects.toMatchObject({
    code: 'input',
  });
});

test('without git, files must be named, and must exist', async () => {
  const cwd = project(tidyModules);
  await expect(checkConformance({ cwd })).rejects.toMatchObject({
    hint: 'Name the files to check instead.',
  });
  await expect(checkConformance({ cwd, files: ['absent.ts'] })).rejects.toThrow(
    'Cannot read absent.ts',
  );
});

test.each([undefined, 'HEAD'])(
  'each state of the index is read, since %s, in a folder of a repository',
  async (since) => {
    const names = ['moved', 'moved away', 'untracked', 'removed', 'kept'];
    const { cwd, git, append } = repository({
      'other/a.ts': '',
      ...Object.fromEntries(
        names.map((name) => [`my app/${name}.ts`, `// ${name}\nlet a: any;\n`]),
      ),
    });
    git('mv', 'my app/moved.ts', 'my app/new name.ts');
    git('mv', 'my app/moved away.ts', 'my app/gone.ts');
    git('rm', '--cached', 'my app/untracked.ts');
    for (const name of ['staged', 'dropped', 'loose'])
      append(`my app/${name}.ts`, "import './removed';\n");
    append('other/a.ts', '\n');
    git('add', 'my app/staged.ts', 'my app/dropped.ts');
    for (const name of ['gone', 'removed', 'dropped']) rmSync(join(cwd, `my app/${name}.ts`));
    const { checked, findings, coverage } = await checkConformance({
      cwd,
      since,
      root: join(cwd, 'my app'),
    });
    expect(checked).toEqual(['loose.ts', 'new name.ts', 'staged.ts', 'untracked.ts']);
    expect([findings, coverage.gaps.length]).toEqual([[], 2]);
  },
);

test('a file in conflict, or one that is to be added again, is no new file', async () => {
  const { cwd, git, append, commit } = repository({
    'again.ts': 'let a: any;\n',
    'one.ts': '// One\nlet a: any;\n',
  });
  git('checkout', '-b', 'other');
  append('both.ts', 'let b;\n');
  commit();
  git('checkout', 'main');
  append('both.ts', 'let c: any;\n');
  commit();
  expect(() => git('merge', 'other')).toThrow();
  git('checkout', '--ours', 'both.ts');
  git('rm', '--cached', 'again.ts');
  append('again.ts', 'let d;\n');
  git('mv', 'one.ts', 'two.ts');
  renameSync(join(cwd, 'two.ts'), join(cwd, 'three.ts'));
  git('add', '-N', 'again.ts', 'three.ts');
  const { checked, findings } = await checkConformance({ cwd });
  expect([checked, findings]).toEqual([['again.ts', 'both.ts', 'three.ts'], []]);
  const changes = await readChanges(cwd, undefined);
  expect(Object.fromEntries(changes.files)).toEqual({
    'again.ts': 'again.ts',
    'both.ts': 'both.ts',
    'three.ts': 'one.ts',
  });
});
