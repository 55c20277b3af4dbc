import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { temporaryFolder } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { assay } from './helpers/cli.js';

const SETTINGS = 'examples/json/settings.json';
const ORDERS = 'examples/json/orders.jsonl';

test("-f json prints the protocol's findings, and issues exit 0", async () => {
  const { code, stdout, stderr } = await assay(['json', SETTINGS, '-f', 'json']);
  expect([code, stderr]).toEqual([0, '']);
  const findings = JSON.parse(stdout);
  expect(Object.keys(findings)).toEqual([
    'source_path',
    'analyzed_at',
    'total_keys',
    'issue_count',
    'keys',
  ]);
  expect(findings).toMatchObject({ source_path: SETTINGS, total_keys: 5, issue_count: 2 });
});

test('--fail-on-issues counts deeper issues only with --deep', async () => {
  const input = '{"a":{"b":null}}';
  expect((await assay(['json', '-', '--fail-on-issues'], { input })).code).toBe(0);
  expect((await assay(['json', '-', '--fail-on-issues', '--deep'], { input })).code).toBe(1);
});

test('gzipped JSON Lines on stdin implies --deep', async () => {
  const input = gzipSync('{"users":[{"email":"a"},{}]}\n{"users":[{"email":1}]}\n');
  const { paths } = JSON.parse((await assay(['json', '-', '-f', 'json'], { input })).stdout);
  expect(paths.at(-1)).toMatchObject({
    path: '$[*].users[*].email',
    count: 2,
    missing: 1,
    types: { string: 1, number: 1 },
  });
});

test('a violated schema exits 1, and an inferred one is satisfied', async () => {
  const violated = await assay(['json', ORDERS, '--schema', 'examples/json/order.schema.json']);
  expect(violated).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/\$\[2\]\.price +must be number, at line 3/),
  });

  const schema = join(temporaryFolder(), 'schema.json');
  await assay(['json', ORDERS, '-f', 'schema', '-o', schema]);
  expect(await assay(['json', ORDERS, '--schema', schema])).toMatchObject({ code: 0, stderr: '' });
});

test('the report may not replace the input', async () => {
  const cwd = temporaryFolder({ 'in.json': '{}' });
  expect((await assay(['json', 'in.json', '-o', './in.json'], { cwd })).code).toBe(2);
  expect(readFileSync(join(cwd, 'in.json'), 'utf8')).toBe('{}');
});

test('invalid JSON exits 2 with the place, an excerpt and the likely cause', async () => {
  expect(await assay(['json', '-'], { input: '{\n  "a": [1, 2,]\n}' })).toEqual({
    code: 2,
    stdout: '',
    stderr: [
      'error: stdin is not valid JSON at line 2, column 14: expected a value, found "]".',
      '  2 |   "a": [1, 2,]',
      '    |              ^',
      'Likely cause: a trailing comma. Remove it.\n',
    ].join('\n'),
  });
});
