import { expect, test } from 'vitest';
import * as report from '../src/report/index.js';
import { sarifErrors } from './helpers/index.js';

test('terminal text cannot drive the terminal or a CI runner', () => {
  expect(report.terminalText('\x1b[2Ja\nb\u202E')).toBe('\\u{1B}[2Ja\\nb\\u{202E}');
  expect(report.terminalText(' ::error::x ##[group]')).toBe(' :\\:error::x #\\#[group]');
  expect(report.terminalText('👩‍💻 日本語 a::b')).toBe('👩‍💻 日本語 a::b');
});

test('Markdown output keeps text as text', () => {
  expect(report.markdownText('<b>[a](https://x.example)|')).toBe(
    '\\<b\\>\\[a\\](https\\://x.example)\\|',
  );
  expect(report.markdownCode('`a|b`', { inTable: true })).toBe('`` `a\\|b` ``');
  expect(report.markdownFence('```\nx')).toBe('````text\n```\nx\n````');
});

test('a code frame numbers and marks its lines', () => {
  const frame = { lines: ['a', 'b', ''], firstLine: 9, marked: [10, 10] };
  expect(report.renderCodeFrame(frame, report.palette(false))).toEqual([
    '   9 | a',
    '> 10 | b',
    '  11 |',
  ]);
});

test('a finding becomes valid SARIF, whatever its path', () => {
  const location = { file: 'a b/ü#1\uD800.py', startLine: 2 };
  const flow = [{ location, message: 'reads' }];
  const result = report.sarifResult({
    ruleId: 'X',
    severity: 'HIGH',
    message: 'm',
    location,
    flow,
    fingerprint: 'f',
  });
  const log = report.sarifLog([{ tool: { driver: { name: 'assay' } }, results: [result] }]);
  expect(sarifErrors(log)).toEqual([]);
  expect(result).toMatchObject({ level: 'error', partialFingerprints: { 'assay/v1': 'f' } });
  expect(sarifErrors({ ...log, version: '3' })).not.toEqual([]);
});
