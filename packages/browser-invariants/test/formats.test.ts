import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Ajv2020 from 'ajv/dist/2020.js';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import * as root from '../src/index.js';
import { jsonSchemas } from '../src/json-schemas.js';

const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8'));
const ajv = new Ajv2020({ strict: true });
const accepts = Object.fromEntries(
  Object.entries(jsonSchemas()).map(([name, schema]) => [name, ajv.compile(schema)]),
);
const pass = { id: 'BQA-I1-CONSOLE', status: 'pass', details: [] };
const fail = { id: 'MLA-EXT-OWN-CHECK', status: 'fail', details: ['no'] };
const named = { source: 'shop', lane: 'browser' };

test('the root bundles for a runtime with neither Node nor Playwright', async () => {
  const entryPoints = [fileURLToPath(new URL('../src/index.ts', import.meta.url))];
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    platform: 'neutral',
    write: false,
    metafile: true,
  });
  expect(Object.keys(metafile.inputs).filter((path) => /playwright|gather/.test(path))).toEqual([]);
});

describe('verdict reports', () => {
  test('version 1 upgrades to version 2, and the schema accepts both', () => {
    expect(root.readVerdictReport(fixture('report-v1'))).toEqual(fixture('report-v2'));
    expect(root.readVerdictReport(fixture('report-v2'))).toEqual(fixture('report-v2'));
    expect(
      ['report-v1', 'report-v2'].map((name) => accepts['verdict-report'](fixture(name))),
    ).toEqual([true, true]);
  });

  test('ids become canonical, and not-run fails nothing', () => {
    const report = root.createVerdictReport({
      ...named,
      results: [pass, { ...fail, status: 'not-run' }],
    });
    expect(report).toMatchObject({
      passed: true,
      results: [{ id: 'MLA-I1-CONSOLE' }, { id: fail.id }],
    });
    expect(report).not.toHaveProperty('metadata');
    expect(root.normalizeInvariantId('BQA-S4-STRIP-GUARANTEE')).toBe('MLA-S4-STRIP-GUARANTEE');
    expect(() => root.normalizeInvariantId('MLA-EXT-')).toThrow('$invariant.id');
  });

  test('an empty report passes only once it holds a result that does', () => {
    const empty = root.createVerdictReport(named);
    const one = root.appendInvariantResult(empty, pass);
    const broken = root.appendInvariantResult(root.appendInvariantResult(one, fail), pass);
    expect([empty.passed, one.passed, broken.passed]).toEqual([false, true, false]);
    expect(empty.results).toEqual([]);
  });

  test('a benchmark report is accepted by the reader and the schema', () => {
    const witness = root.createWitnessVerdict({
      name: 'b',
      tags: ['x', 'y'],
      passed: true,
      receiptPath: 'r.json',
    });
    const report = root.createBenchmarkVerdictReport({
      source: 'shop',
      benchmark: 'boot',
      results: [witness],
    });
    expect(report.results[0].details).toEqual(['box: b', 'tags: x, y', 'receipt: r.json']);
    expect(root.readVerdictReport(report)).toEqual(report);
    expect(accepts['verdict-report'](report)).toBe(true);
    expect(() => root.createBenchmarkVerdictReport({ source: 'a', benchmark: '' })).toThrow(
      '$report.benchmark',
    );
  });

  test.each([
    [{ version: 3 }, '$report.version'],
    [{ lane: '' }, '$report.lane'],
    [{ extra: 1 }, '$report.extra'],
    [{ passed: true }, '$report.passed'],
    [{ results: [{ ...pass, id: 'I9' }] }, '$report.results[0].id'],
    [
      { version: 1, actions: [{ invariants: [pass, { ...pass, status: 'ok' }] }] },
      '$report.actions[0].invariants[1].status',
    ],
  ])('%j is refused at %s', (change, path) => {
    const report = { ...fixture('report-v2'), ...change };
    expect(() => root.readVerdictReport(report)).toThrow(path);
    expect(accepts['verdict-report'](report)).toBe(false);
  });
});

describe('matrices', () => {
  const changed = (path, value) => {
    const matrix = fixture('matrix-v1');
    const keys = path.split('.');
    keys.slice(0, -1).reduce((node, key) => node[key], matrix.routes[0])[keys.at(-1)] = value;
    return matrix;
  };

  test('a sound one is returned as it is', () => {
    const matrix = fixture('matrix-v1');
    expect(root.validateMatrixDocument(matrix)).toBe(matrix);
    expect(accepts['route-action-matrix'](matrix)).toBe(true);
  });

  test.each([
    ['routeFile', 'src/cart.tsx'],
    ...['cart', '//shop.example', '/\\shop.example', '/a/../b', '/#/..', '/a#b'].map((url) => [
      'fixtureUrls.0.url',
      url,
    ]),
    ['fixtureUrls.0.id', '-cart'],
    ['apiContracts.0.actionId', undefined],
    ['actions.0.value', undefined],
    ['actions.0.colour', 'red'],
    ['actions.0.expectedEventTypes', ['input', 'input']],
    ['actions.1.defaultCrawl', true],
    ['actions.1.reset.reason', ''],
    ['actions.1.pendingPolicy.maxAgeMs', 5001],
  ])('%s = %j is refused by the validator and the schema', (path, value) => {
    const matrix = changed(path, value);
    expect(() => root.validateMatrixDocument(matrix)).toThrow(
      `$matrix.routes[0].${path.replace(/\.(\d)/g, '[$1]')}`,
    );
    expect(accepts['route-action-matrix'](matrix)).toBe(false);
  });

  test.each([
    ['actions.0.fixtureUrlId', 'gone', 'actions.name.fixtureUrlId: gone'],
    ['actions.0.apiContractIds', ['order'], 'actions.name.apiContractIds: order'],
    ['actions.0.setupActionIds', ['buy'], 'cycle name -> buy -> name'],
    ['actions.1.id', 'name', 'actions[1].id: duplicate'],
  ])('the reference %s = %j is refused', (path, value, message) => {
    expect(() => root.validateMatrixDocument(changed(path, value))).toThrow(message);
  });

  test('other frameworks name their routes as they like', () => {
    const matrix = changed('routeFile', 'src/cart.tsx');
    expect(root.validateMatrixDocument(matrix, { routeFilePattern: /^src/ })).toBe(matrix);
    expect(accepts['app-matrix'](matrix)).toBe(true);
    expect(() => root.assertMatrixFileSetEquality(matrix, ['b', 'a'])).toThrow(
      'missing=[a, b], stale=[src/cart.tsx]',
    );
  });
});

test('settings are validated, and an ignore rule needs a reason', () => {
  const settings = fixture('settings-v1');
  expect(root.validateBrowserSettings(settings)).toEqual(settings);
  expect(accepts['browser-settings'](settings)).toBe(true);
  expect(() => root.validateBrowserSettings({ ignore: [{ match: 'x', reason: ' ' }] })).toThrow(
    '$settings.ignore[0].reason',
  );
});
