import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { assay } from './helpers/cli.js';

const files = {
  'requirements.txt': 'flask==3.0.0',
  ...Object.fromEntries(
    [1, 2, 3, 4, 5].map((n) => [`shop/part_${n}.py`, `import flask\ndef load_part${n}(): pass\n`]),
  ),
};

test('profile writes three files, and --check tells when they are stale', async () => {
  const cwd = temporaryFolder(files);
  expect(await assay(['profile'], { cwd })).toEqual({
    code: 0,
    stdout: expect.stringContaining('flask 3.0'),
    stderr: '',
  });
  expect(readdirSync(join(cwd, '.sparc-session/analysis'))).toEqual([
    'convention-guide.md',
    'dependency-map.md',
    'project-profile.json',
  ]);
  expect((await assay(['profile', '--check'], { cwd })).code).toBe(0);
  writeFileSync(join(cwd, 'requirements.txt'), 'flask==3.1.0');
  expect(await assay(['profile', '--check'], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Stale:'),
  });
});

test('-f json prints alone on stdout, warns on stderr and writes nothing', async () => {
  const cwd = temporaryFolder({
    ...files,
    'web/deep.js': `x = ${'!'.repeat(500_000)}1;${'\n'.repeat(5000)}`,
  });
  const { code, stdout, stderr } = await assay(['profile', '-f', 'json', '--evidence'], { cwd });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^warning: Skipped web\/deep\.js: /)]);
  expect(JSON.parse(stdout)).toMatchObject({
    framework: 'flask',
    evidence: { claims: { 'patterns.naming.functions': { count: 5 } } },
  });
  expect(readdirSync(cwd)).toEqual(['requirements.txt', 'shop', 'web']);
});

test('a missing folder is exit 2', async () => {
  expect(await assay(['profile', 'no-such-folder'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('no-such-folder'),
  });
});

test('conform exits 1 on a departure, and 0 without', async () => {
  const root = temporaryFolder({
    ...files,
    'shop/good.py': 'def load_bills(): pass',
    'shop/bad.py': '\ndef loadBills(): pass',
  });
  expect((await assay(['conform', join(root, 'shop/good.py')])).code).toBe(0);
  expect(await assay(['conform', 'shop/bad.py'], { cwd: root })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('shop/bad.py:2'),
  });
});

test('a file that conform cannot parse fails only with --fail-on-incomplete', async () => {
  const cwd = temporaryFolder({ ...files, 'shop/broken.py': 'def ) (' });
  expect(await assay(['conform', 'shop/broken.py'], { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('shop/broken.py'),
  });
  expect((await assay(['conform', 'shop/broken.py', '--fail-on-incomplete'], { cwd })).code).toBe(
    1,
  );
});
