import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { passes } from '../src/index.js';
import { formatSegment } from '../src/path-syntax.js';
import { analyze, objectOf, pathsOf, value } from './helpers/documents.js';

const typeOf = (content) =>
  content === null ? 'null' : Array.isArray(content) ? 'array' : typeof content;

/**
 * The plain way, on parsed values: what `paths` must say of a document printed one member a line.
 * Only the choice of which keys have a path of their own is taken from the report.
 */
function expectedPaths(root, reported) {
  const expected = {};
  const objects = {};
  let line = 0;
  const visit = (content, path) => {
    const type = typeOf(content);
    const entry = (expected[path] ??= { count: 0, missing: 0, types: {}, first: {} });
    entry.count++;
    entry.types[type] = (entry.types[type] ?? 0) + 1;
    line++;
    entry.first[type] ??= { line };
    if (type !== 'array' && type !== 'object') return;
    if (type === 'object') (objects[path] ??= []).push({ content, line });
    for (const [key, child] of Object.entries(content)) {
      const named = path + formatSegment(key);
      const isFolded = reported[path]?.map && !reported[named];
      const childPath = type === 'array' ? `${path}[*]` : isFolded ? `${path}.*` : named;
      visit(child, childPath);
      if (childPath === named) fields.set(named, [path, key]);
    }
    if (Object.keys(content).length > 0) line++;
  };
  const fields = new Map();
  visit(root, '$');
  for (const [path, [parent, key]] of fields) {
    const without = objects[parent].filter(({ content }) => !Object.hasOwn(content, key));
    if (without.length === 0) continue;
    Object.assign(expected[path], { missing: without.length, first_missing_line: without[0].line });
  }
  return expected;
}

test('every count and line is exact, however maps are folded and wherever the cap falls', async () => {
  const maps = fc.subarray(['$[*]', '$[*].*', '$[*].a', '$[*][*]', '$[*].*.*']);
  const maxPaths = fc.oneof(fc.integer({ min: 4, max: 120 }), fc.constant(20_000));
  const records = fc.array(value, { minLength: 5, maxLength: 25 });
  const property = fc.asyncProperty(records, maps, maxPaths, async (content, maps, maxPaths) => {
    // Past the cap, the report cannot show whether a key such as `_id` was folded or left out.
    if (maxPaths < 20_000)
      content = JSON.parse(JSON.stringify(content).replace(/"[_$](id|ref)":/g, '"$1":'));
    const analysis = await analyze(JSON.stringify(content, null, 1), { maps, maxPaths });
    const reported = pathsOf(analysis);
    const expected = expectedPaths(content, reported);
    for (const [path, summary] of Object.entries(reported))
      expect(summary, path).toMatchObject(expected[path]);
    expect(analysis.paths.length).toBeLessThanOrEqual(maxPaths);
    expect(analysis.issues.filter(({ kind }) => kind === 'duplicate-key')).toEqual([]);
    expect(analysis.coverage.complete).toBe(analysis.paths.length === Object.keys(expected).length);
  });
  await fc.assert(property, { seed: 4, numRuns: 200, endOnFailure: true });
});

test('a type that changes late is found, with its count and line', async () => {
  const lines = Array.from({ length: 100_000 }, (_, index) =>
    index === 80_411 || index > 99_997 ? '{"price":"9.50"}' : `{"price":${index}}`,
  );
  expect((await analyze(lines.join('\n'))).issues).toEqual([
    {
      kind: 'mixed-types',
      severity: 'MEDIUM',
      path: '$[*].price',
      message: '3 of 100,000 values are strings, first at line 80,412; 99,997 are numbers',
      line: 80_412,
      column: 10,
    },
  ]);
});

test('a field that starts as null has nulls, not mixed types', async () => {
  const { issues, paths } = await analyze('[{"a":null},\n{"a":null},\n{"a":1}]');
  expect(issues.map(({ message }) => message)).toEqual(['2 of 3 values are null, first at line 1']);
  expect(paths[2]).toMatchObject({ nulls: 2, first: { number: { line: 3, column: 6 } } });
});

test('a key is missing if nearly all objects have it, and optional if not', async () => {
  const analysis = await analyze('[{"a":1,"b":1},\n{"a":1},\n{}]');
  expect(analysis.issues).toMatchObject([
    { path: '$[*].a', message: 'missing from 1 of 3 objects, at line 3' },
  ]);
  const among = (count) => analyze(`[{},{}${',{"a":1}'.repeat(count - 2)}]`);
  expect([(await among(19)).issues.length, (await among(20)).issues.length]).toEqual([0, 1]);
  expect(pathsOf(analysis)['$[*].b']).toMatchObject({ missing: 2, first_missing_line: 2 });
});

describe('keys', () => {
  test('duplicates are compared after unescaping, and do not hide a missing key', async () => {
    const paths = pathsOf(
      await analyze('[{"a":1,"b":1},{"a":1,"b":1,"\\u0061":2,\n"a":3},{"b":1}]'),
    );
    expect(paths['$[*].a']).toMatchObject({
      count: 4,
      missing: 1,
      duplicate_keys: { count: 2, first: { line: 1, column: 29 }, example: 'a' },
    });
    expect(paths['$[*].b'].duplicate_keys).toBeUndefined();
  });

  test.each([[[]], [['$[*]']]])('spellings of one key are one key (maps: %j)', async (maps) => {
    const { paths } = await analyze(
      '[{"\\u00e9":1},{"é":1},{"\\u00e9":1},{"\\u00e9":1,"\\u00E9":1}]',
      { maps },
    );
    expect(paths.slice(2)).toMatchObject([{ count: 5, missing: 0, duplicate_keys: { count: 1 } }]);
  });

  test("case, JavaScript's own names and digits make ordinary keys, in file order", async () => {
    const keys = ['id', 'ID', '__proto__', 'constructor', '10', '2', 'a.b', '*'];
    const analysis = await analyze(`{${keys.map((key) => `"${key}":1`)}}`);
    expect(analysis.findings.keys.map(({ key }) => key)).toEqual(keys);
    expect(analysis.paths.map(({ path }) => path).join(' ')).toBe(
      '$ $.id $.ID $.__proto__ $.constructor $["10"] $["2"] $["a.b"] $["*"]',
    );
    expect(analysis.issues).toEqual([]);
  });
});

test.each([
  ['9007199254740992', false],
  ['-9007199254740992', false],
  ['12345678901234567.5', false],
  ['1e30', false],
  ['9007199254740993', true],
  ['-9007199254740993', true],
  ['123456789012345678901234567890', true],
])('whether %s loses precision', async (digits, isUnsafe) => {
  const [, element] = (await analyze(`[${digits}]`)).paths;
  expect(element.types).toEqual({ number: 1 });
  expect(element.unsafe_integers?.example).toBe(isUnsafe ? digits : undefined);
});

describe('maps', () => {
  const word = (index) =>
    [...index.toString(20)].map((digit) => 'bcdfghjklmnpqrstvwxz'[parseInt(digit, 20)]).join('');
  const mapsIn = async (content, options) =>
    (await analyze(JSON.stringify(content), options)).paths
      .filter(({ map }) => map)
      .map(({ path }) => path);
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

  test.each([
    ['ids', objectOf(10, (index) => [`2024-01-1${index}`, index]), ['$']],
    ['like objects', objectOf(30, (index) => [word(index), { age: 1 }]), ['$']],
    [
      'changing keys',
      times(40, (row) => objectOf(3, (index) => [word(row * 3 + index), 'v'])),
      ['$[*]'],
    ],
    [
      'a map of maps',
      objectOf(30, (row) => [word(row), objectOf(9, (index) => [row * 9 + index, 1])]),
      ['$', '$.*'],
    ],
    ['wide records', times(3, () => objectOf(6000, (index) => [`col_${index}`, index])), []],
    ['one wide record', objectOf(500, (index) => [`col_${index}`, index]), []],
    [
      'records with a column a year',
      times(5, () => objectOf(40, (index) => [1980 + index, 1])),
      [],
    ],
    [
      'sparse records',
      times(200, (row) => ({ id: row, [word(row % 100)]: row % 2 ? 1 : 'a' })),
      [],
    ],
  ])('%s', async (_, content, expected) => {
    expect(await mapsIn(content)).toEqual(expected);
  });

  test('a large map folds while it is read, and its duplicates are still found', async () => {
    const entries = times(
      60_000,
      (index) => `"u${index}":{"age":${index === 50_000 ? '"old"' : 1}}`,
    );
    const analysis = await analyze(
      `{"users":{"_meta":1,\n${entries.join(',\n')},"u3":{"age":1},"u59999":{"age":1}}}`,
    );
    expect(analysis.paths.map(({ path }) => path)).toEqual([
      '$',
      '$.users',
      '$.users._meta',
      '$.users.*',
      '$.users.*.age',
    ]);
    expect(analysis.issues).toMatchObject([
      { path: '$.users.*.age', line: 50_002 },
      { path: '$.users.*', message: expect.stringMatching(/^2 duplicate keys.*"u3"$/) },
    ]);
  });

  test('either choice can be overridden', async () => {
    const content = [{ ids: objectOf(10, (index) => [index, 1]), 'my prefs': { a: 1 } }];
    const options = { records: ['$[*].ids'], maps: ['$[*]["my prefs"]'] };
    expect(await mapsIn(content, options)).toEqual(['$[*]["my prefs"]']);
    expect((await analyze('{}', { maps: ['$.nope'] })).findings.notes).toEqual([
      'No object with keys is at $.nope.',
    ]);
    await expect(analyze('{}', { maps: ['users'] })).rejects.toThrow('users is not a path');
  });
});

test('past the cap on paths the report says so, the gate fails, and duplicates are still found', async () => {
  const clean = await analyze('{"a":1,"b":"x","c":true}', { maxPaths: 3 });
  expect(clean.coverage).toMatchObject({ complete: false, gaps: [{ reason: 'path_limit' }] });
  expect([passes(clean), passes(clean, { failOnIssues: true })]).toEqual([true, false]);

  const { issues } = await analyze('{"a":1,"b":"x","c":{"d":1,"d":2}}', { maxPaths: 3 });
  expect(issues).toMatchObject([{ kind: 'duplicate-key', path: '$..*', column: 27 }]);
});
