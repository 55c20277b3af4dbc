import fc from 'fast-check';
import { analyzeJson } from '../../src/index.js';

export const analyze = (text, options) =>
  analyzeJson(Buffer.from(text), { deep: true, ...options });

export const pathsOf = (analysis) =>
  Object.fromEntries(analysis.paths.map((summary) => [summary.path, summary]));

export const objectOf = (count, entry) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));

export async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

// Few enough that keys repeat, and awkward on purpose.
const key = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom('a', 'b', 'ab', 'abc', 'abcd', 'A', 'long_key_name') },
  {
    weight: 2,
    arbitrary: fc.constantFrom('', '*', '0', 'é', '😀', 'a"b', '\ud800', '\ud801', '\n'),
  },
  { weight: 1, arbitrary: fc.constantFrom('__proto__', 'constructor', 'toString', '_id', '$ref') },
  { weight: 2, arbitrary: fc.nat(30).map(String) },
);

export const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      fc.constant(null),
      fc.boolean(),
      fc.integer(),
      fc.string({ unit: 'binary', maxLength: 8 }),
    ),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.array(tie('value'), { maxLength: 6 }),
    {
      weight: 2,
      arbitrary: fc.array(fc.tuple(key, tie('value')), { maxLength: 8 }).map(Object.fromEntries),
    },
  ),
}));

export const documentText = fc
  .tuple(value, fc.constantFrom(0, 1, 6, '\t', '\r'))
  .map(([content, indent]) => JSON.stringify(content, null, indent));
