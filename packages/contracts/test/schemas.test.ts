import { readdirSync, readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, test } from 'vitest';
import * as contracts from '../src/index.js';

const shipped = new URL('../dist/schemas/', import.meta.url);

const location = { file: 'a.py', startLine: 3 };
const finding = {
  ruleId: 'TT3',
  severity: 'HIGH',
  message: 'm',
  location,
  flow: [{ location, message: 's' }],
};
const coverage = { complete: false, gaps: [{ reason: 'size_limit', message: 'Too large' }] };
const report = {
  version: 1,
  check: 'skills',
  outcome: 'failed',
  summary: '',
  findings: [finding],
  coverage,
};

const cases = {
  'check-report': [contracts.checkReportSchema, report, { ...report, version: 2 }],
  coverage: [contracts.coverageSchema, coverage, { complete: true }],
  finding: [contracts.findingSchema, { ...finding, later: 1 }, { ...finding, severity: 'bad' }],
  location: [contracts.locationSchema, location, { ...location, startLine: 0 }],
  severity: [contracts.severitySchema, 'LOW', 'low'],
  'step-status': [contracts.stepStatusSchema, 'BLOCKED', 'FAILED'],
};

describe('shipped JSON Schemas', () => {
  test('each has a case here', () => {
    expect(readdirSync(shipped).sort()).toEqual(Object.keys(cases).map((name) => `${name}.json`));
  });

  test.each(Object.entries(cases))('%s agrees with its zod schema', (name, [schema, good, bad]) => {
    const json = JSON.parse(readFileSync(new URL(`${name}.json`, shipped), 'utf8'));
    const validate = new Ajv2020({ strict: true }).compile(json);
    expect([validate(good), schema.safeParse(good).success]).toEqual([true, true]);
    expect([validate(bad), schema.safeParse(bad).success]).toEqual([false, false]);
  });
});

test('severities sort from LOW to CRITICAL', () => {
  expect(['HIGH', 'LOW', 'CRITICAL', 'MEDIUM'].sort(contracts.compareSeverity)).toEqual([
    'LOW',
    'MEDIUM',
    'HIGH',
    'CRITICAL',
  ]);
});
