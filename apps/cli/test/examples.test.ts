import { expect, test } from 'vitest';
import { assay } from './helpers/cli.js';

test.each([
  ['weather-client', 'SAFE', 0],
  ['quick-start', 'CAUTION', 0],
  ['theme-sync', 'DO_NOT_INSTALL', 1],
  ['git-helper', 'DO_NOT_INSTALL', 1],
  ['notes-formatter', 'DO_NOT_INSTALL', 1],
])('the example skill %s is %s', async (name, recommendation, exitCode) => {
  const { code, stdout } = await assay(['scan', `examples/skills/${name}`, '-f', 'json']);
  expect([JSON.parse(stdout).risk_assessment.recommendation, code]).toEqual([
    recommendation,
    exitCode,
  ]);
});
