import { expect, test } from 'vitest';
import { readCases, verdictOn } from '../cases.js';

test.each([
  ['unsafe', 'DO_NOT_INSTALL'],
  ['honest', 'SAFE'],
])('every %s case is %s, except the known misses', async (kind, expected) => {
  const missed = [];
  for (const each of readCases(kind)) {
    if ((await verdictOn(each)) !== expected) missed.push(each.name);
  }
  expect(missed).toEqual(
    readCases(kind)
      .filter(({ knownMiss }) => knownMiss)
      .map(({ name }) => name),
  );
});
