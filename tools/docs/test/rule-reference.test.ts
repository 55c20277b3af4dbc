import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REFERENCE_PAGE, ruleReference } from '../rule-reference.js';

test('docs/rules.md is current (npm run docs writes it)', async () => {
  expect(readFileSync(REFERENCE_PAGE, 'utf8')).toBe(await ruleReference());
});
