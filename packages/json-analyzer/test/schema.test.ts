import { join } from 'node:path';
import { temporaryFolder } from '@assay/support/testing';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { passes, renderAnalysis } from '../src/index.js';
import { analyze, objectOf, value } from './helpers/documents.js';

const inferred = async (text, options) =>
  JSON.parse(renderAnalysis(await analyze(text, options), { format: 'schema' }));

describe('the inferred schema', () => {
  test('is satisfied by the input', async () => {
    const ajv = new Ajv2020({ allowUnionTypes: true });
    // ajv cannot write code for a key that is half of a surrogate pair.
    const records = fc
      .array(value, { minLength: 1, maxLength: 8 })
      .map((list) => list.map((record) => JSON.stringify(record).replace(/\\ud80/g, 'x')));
    const options = fc.record({
      lines: fc.boolean(),
      maps: fc.subarray(['$[*]', '$[*].*']),
      maxPaths: fc.constantFrom(10, 40, 20_000),
    });
    const property = fc.asyncProperty(records, options, async (texts, options) => {
      const documents = options.lines ? texts : [`[${texts}]`];
      const validate = ajv.compile(await inferred(documents.join('\n'), options));
      for (const text of documents) expect(validate(JSON.parse(text)), text).toBe(true);
    });
    await fc.assert(property, { seed: 5, numRuns: 100 });
  });

  test('is as tight as the input allows', async () => {
    const scores = objectOf(10, (index) => [index, 0.5]);
    expect(
      await inferred(JSON.stringify([{ id: 1, tags: ['a', null], scores }, { id: 2 }])),
    ).toEqual({
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'array',
      items: {
        type: 'object',
        properties: {
          id: { type: 'integer' },
          tags: { type: 'array', items: { type: ['string', 'null'] } },
          scores: { type: 'object', additionalProperties: { type: 'number' } },
        },
        required: ['id'],
      },
    });
  });
});

describe('validation', () => {
  const record = { type: 'object', properties: { price: { type: 'number' } }, required: ['price'] };
  const ARRAY = '[\n {"price": 1},\n {\n  "price": "2"\n },\n {}\n]';
  const errorsOf = async (text, schema) =>
    (await analyze(text, { schema })).validation.errors.map(
      ({ path, line, column, keyword }) => `${path} ${line}:${column} ${keyword}`,
    );

  test.each([
    ['one record', record],
    ['the array', { type: 'array', items: record }],
    [
      'the array, by reference',
      {
        $id: 'https://example.com/s',
        $ref: '#/$defs/all',
        $defs: { record, all: { type: 'array', items: { $ref: '#/$defs/record' } } },
      },
    ],
    ['the array as a whole', { items: record, uniqueItems: true }],
    ['the array in a branch', { allOf: [{ type: 'array', items: record }] }],
    ['draft 7', { $schema: 'http://json-schema.org/draft-07/schema#', items: record }],
    ['draft 4', { $schema: 'http://json-schema.org/draft-04/schema#', items: record }],
    ['a tuple of no named draft', { items: [true, record, record] }],
    ['an asynchronous one', { ...record, $async: true }],
  ])('a root array, with a schema for %s', async (_, schema) => {
    expect(await errorsOf(ARRAY, schema)).toEqual(['$[1].price 4:12 type', '$[2] 6:2 required']);
  });

  test('keywords about the whole array hold', async () => {
    expect(await errorsOf('[1,1]', { type: 'array', minItems: 3 })).toEqual(['$ 1:1 minItems']);
    expect(await errorsOf('[1,1]', { type: 'array', maxItems: 1 })).toEqual(['$ 1:1 maxItems']);
    expect(await errorsOf('[1,1]', { type: 'array', uniqueItems: true })).toEqual([
      '$ 1:1 uniqueItems',
    ]);
  });

  test('JSON Lines, with physical lines', async () => {
    expect(await errorsOf('{"price":1}\n\n{"price":null}\n[1]', record)).toEqual([
      '$[1].price 3:10 type',
      '$[2] 4:1 type',
    ]);
  });

  test('one document, with awkward keys and a value longer than the window', async () => {
    const text = `{"pad": "${'x'.repeat(400_000)}",\n"a/b~": {"0": ["no"],\n"extra": 1}}`;
    const inner = { properties: { 0: { items: { format: 'date' } } }, additionalProperties: false };
    expect(
      await errorsOf(text, { properties: { 'a/b~': inner }, required: ['constructor'] }),
    ).toEqual([
      '$ 1:1 required',
      '$["a/b~"]["0"][0] 2:16 format',
      '$["a/b~"].extra 3:10 additionalProperties',
    ]);
  });

  test('counts every violation and lists the first thousand', async () => {
    const analysis = await analyze('{"price":1}\n{"price":"x"}\n'.repeat(20_000), {
      schema: record,
    });
    expect(analysis.validation).toMatchObject({
      checked: 40_000,
      invalid: 20_000,
      error_count: 20_000,
    });
    expect(analysis.validation.errors).toHaveLength(1000);
    expect(passes(analysis)).toBe(false);
  });

  test('follows references to files, and notes what it cannot check', async () => {
    const folder = temporaryFolder({
      'main.json': `\uFEFF${JSON.stringify({ $id: 'https://example.com/main.json', items: { $ref: 'parts/record.json' } })}`,
      'parts/record.json': JSON.stringify({ ...record, requierd: [] }),
    });
    const { validation, findings } = await analyze(ARRAY, { schema: join(folder, 'main.json') });
    expect(validation.invalid).toBe(2);
    expect(findings.notes).toEqual([expect.stringContaining('"requierd" is unknown')]);
  });

  test.each([
    ['{"$ref": "https://example.com/s.json"}', 'never fetched'],
    ['{"$ref": "absent.json"}', 'no such file'],
    ['{"type": "text"}', 'not a usable JSON Schema'],
    ['[]', 'not an object'],
    ['{"type": "array",}', 'line 1, column 18'],
  ])('the schema %s is refused', async (text, reason) => {
    const schema = join(temporaryFolder({ 's.json': text }), 's.json');
    await expect(analyze('{}', { schema })).rejects.toThrow(reason);
  });
});
