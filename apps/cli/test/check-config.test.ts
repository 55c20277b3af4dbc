import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { check, commitAll } from './helpers/check.js';
import { assay, bin, repositoryRoot } from './helpers/cli.js';

test.each([
  ['{"version": 1, "skils": {}}', 'Unrecognized key: "skils"'],
  ['{"version": 1, "skills": {"failOn": "never"}}', 'skills.failOn: expected one of'],
  ['{"version": 1, "json": [{}]}', 'json[0].files: expected array'],
  ['{"version": 2}', 'this release reads version 1'],
  ['{\n"version": 1,\n}', 'line 3'],
  ['{"version": 1, "skills": false, "profile": false}', 'turns every check off'],
])('the settings %s are refused', async (text, fault) => {
  const cwd = temporaryFolder({ 'assay.config.json': text });
  expect(await assay(['check'], { cwd })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(fault),
  });
});

test('settings saved as UTF-16 are read', async () => {
  const bytes = Buffer.from('\uFEFF{\r\n"version": 1, "profile": false}\r\n', 'utf16le');
  const { statuses } = await check(temporaryFolder({ 'assay.config.json': bytes }));
  expect(statuses).toEqual({ skills: 'nothing-to-check' });
});

test("the shipped schema accepts the manual's version 1 sample, and refuses a misspelt key", async () => {
  const manual = readFileSync(join(repositoryRoot, 'docs/check.md'), 'utf8');
  const sample = /```json\n(.*?)```/s.exec(manual)[1];
  const validate = ['json', '-', '--schema', join(bin, '../schemas/config.json')];
  expect((await assay(validate, { input: sample })).code).toBe(0);
  expect((await assay(validate, { input: sample.replace('failOn', 'failon') })).code).toBe(1);
});

test('init writes what fits, and overwrites nothing', async () => {
  const cwd = commitAll(
    temporaryFolder({
      'AGENTS.md': '<!-- assay:profile:start -->\n<!-- assay:profile:end -->\n',
      'data/orders.jsonl': '{"id": 1}\n',
      'schemas/order.schema.json': '{"type": "object"}',
      'package.json': '{}',
      'index.html': '<script type="module" src="/main.ts"></script>',
      'dist/index.html': '<!doctype html>',
    }),
  );
  expect((await assay(['init'], { cwd })).code).toBe(0);
  const written = readFileSync(join(cwd, 'assay.config.json'), 'utf8');
  expect(JSON.parse(written)).toEqual({
    version: 1,
    skills: {},
    profile: { agentsFile: 'AGENTS.md' },
    conventions: {},
    json: [{ files: ['data/orders.jsonl'], schema: 'schemas/order.schema.json' }],
    browser: { target: 'dist' },
  });

  const own = temporaryFolder({ 'assay.config.json': 'mine' });
  expect((await assay(['init', own])).code).toBe(2);
  expect(readFileSync(join(own, 'assay.config.json'), 'utf8')).toBe('mine');
});

test('what init writes for a plain folder passes', async () => {
  const cwd = temporaryFolder({ 'main.py': 'print(1)\n' });
  await assay(['init'], { cwd });
  expect((await check(cwd)).outcome).toBe('passed');
});
