import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@assay/support/testing';
import { describe, expect, test } from 'vitest';
import { runAnalyzer, runReporter, runReviewer } from '../src/index.js';

/** A folder, a context that serves all three steps, and a state that keeps what it is told. */
function setUp(files, overrides = {}) {
  const root = temporaryFolder(files);
  const names = {
    input_path: 'in.json',
    findings_output_path: 'findings.json',
    findings_path: 'findings.json',
    report_output_path: 'output/report.md',
    state_path: 'state.json',
    ...overrides,
  };
  const paths = Object.entries(names).map(([name, path]) => [name, path && join(root, path)]);
  const context = { ...Object.fromEntries(paths), run_id: 'r1', root };
  const saved = [];
  const state = {
    check: async () => undefined,
    record: async ({ index }, outcome) => void saved.push({ index, ...outcome }),
  };
  return {
    context,
    saved,
    options: { state },
    read: (name) => readFileSync(context[name], 'utf8'),
  };
}

const entry = (key, type, more) => ({
  key,
  type,
  is_null: false,
  type_inconsistent: false,
  issue_count: 0,
  ...more,
});
const findingsOf = (keys, more) =>
  JSON.stringify({
    source_path: '/in.json',
    analyzed_at: '2026-01-01T00:00:00Z',
    total_keys: keys.length,
    issue_count: keys.filter((key) => key.issue_count).length,
    keys,
    ...more,
  });
const NULL = { is_null: true, issue_count: 1 };

describe('the analyzer', () => {
  test("writes the protocol's findings and saves its phase", async () => {
    const { context, options, saved, read } = setUp({
      'in.json':
        '{"again":null,"n":null,"mixed":["a",1,null,2],"nulls":[null,null],"empty":[],"numbers":[1,2.5],"nested":[[1],["a"]],"o":{"x":null,"y":"a"},"again":true}',
    });
    expect((await runAnalyzer(context, options)).status).toBe('DONE_WITH_CONCERNS');
    expect(JSON.parse(read('findings_path'))).toEqual({
      source_path: context.input_path,
      analyzed_at: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
      total_keys: 8,
      issue_count: 2,
      keys: [
        entry('again', 'boolean'),
        entry('n', 'null', NULL),
        entry('mixed', 'array', {
          type_inconsistent: true,
          mixed_types: ['string', 'number', 'null'],
          issue_count: 1,
        }),
        ...['nulls', 'empty', 'numbers', 'nested'].map((key) => entry(key, 'array')),
        entry('o', 'object'),
      ],
    });
    expect(saved).toEqual([
      {
        index: 0,
        status: 'completed',
        outputs: [{ findings_path: context.findings_path, issue_count: 2 }],
      },
    ]);
  });

  test('an empty object is done', async () => {
    const { context, options } = setUp({ 'in.json': '{}' });
    expect((await runAnalyzer(context, options)).status).toBe('DONE');
  });

  test.each([
    [{}, 'NEEDS_CONTEXT', 'does not exist'],
    [{ 'in.json': '' }, 'BLOCKED', 'empty'],
    [{ 'in.json/x': '' }, 'BLOCKED', 'not a regular file'],
    [{ 'in.json': '[1,' }, 'BLOCKED', 'not valid JSON'],
    [{ 'in.json': '{"a":NaN}' }, 'BLOCKED', 'line 1, column 6: expected a value, found "NaN"'],
    [{ 'in.json': '{}\n{}' }, 'BLOCKED', 'line 2'],
    [{ 'in.json': '[]' }, 'BLOCKED', 'not an object'],
  ])('%j ends early, saves why, and leaves no findings', async (files, status, reason) => {
    const { context, options, saved } = setUp({ ...files, 'findings.json': findingsOf([]) });
    expect((await runAnalyzer(context, options)).status).toBe(status);
    expect(saved).toEqual([
      { index: 0, status: 'blocked', error: expect.stringContaining(reason) },
    ]);
    expect(existsSync(context.findings_path)).toBe(false);
  });

  test.each([
    [{ input_path: undefined }, 'NEEDS_CONTEXT', 'input_path'],
    [{ state_path: undefined }, 'NEEDS_CONTEXT', 'state_path'],
    [{ findings_output_path: 'in.json' }, 'BLOCKED', 'same file as input_path'],
    [{ findings_output_path: 'in.json/findings.json' }, 'BLOCKED', 'Cannot write'],
  ])('the context %j ends it, and loses nothing', async (overrides, status, reason) => {
    const { context, options } = setUp({ 'in.json': '{}' }, overrides);
    expect(await runAnalyzer(context, options)).toMatchObject({
      status,
      message: expect.stringContaining(reason),
    });
    expect(readFileSync(join(context.root, 'in.json'), 'utf8')).toBe('{}');
  });

  test('is not done if its state cannot be saved', async () => {
    const { context, options } = setUp({ 'in.json': '{}' });
    options.state.record = () => Promise.reject(new Error('the disk is full'));
    expect((await runAnalyzer(context, options)).status).toBe('BLOCKED');
  });
});

describe('the reviewer', () => {
  test.each([
    [
      findingsOf([entry('a', 'null', NULL), entry('b', 'string', { extra: 1 })]),
      'DONE',
      'approved',
      'none',
    ],
    [findingsOf([]), 'DONE_WITH_CONCERNS', 'approved_with_concerns', 'no keys'],
    [
      findingsOf([entry('a', 'null', NULL)]),
      'DONE_WITH_CONCERNS',
      'approved_with_concerns',
      'every key is null',
    ],
    [undefined, 'BLOCKED', 'rejected', 'no such file'],
    ['{\n"a"\n', 'BLOCKED', 'rejected', 'Cannot read'],
    [findingsOf([], { analyzed_at: 1 }), 'BLOCKED', 'rejected', 'analyzed_at'],
    [findingsOf([], { total_keys: 2 }), 'BLOCKED', 'rejected', 'total_keys is 2'],
    [findingsOf([], { issue_count: 1 }), 'BLOCKED', 'rejected', 'add up to 0'],
    [
      findingsOf([entry('a', 'text'), entry('b', 'null')]),
      'BLOCKED',
      'rejected',
      /keys\[0\]\.type.*keys\[1\]: is_null/,
    ],
    [
      findingsOf([entry('a', 'string', { type_inconsistent: true })]),
      'BLOCKED',
      'rejected',
      'type_inconsistent',
    ],
  ])('case %#', async (findings, status, verdict, concern) => {
    const end = await runReviewer(setUp(findings ? { 'findings.json': findings } : {}).context);
    expect(end).toMatchObject({ status, outputs: [{ verdict, reviewer_notes: end.message }] });
    expect(end.message).toMatch(
      new RegExp(`^REVIEWER VERDICT: ${verdict}\nCOMPLETENESS: .+\nCONCERNS: .+\nNOTES: .+$`),
    );
    expect(end.message.split('\n')[2]).toMatch(concern);
  });
});

describe('the reporter', () => {
  test('writes the report and saves its phase', async () => {
    const { context, options, saved, read } = setUp({
      'findings.json': findingsOf([entry('a|\n<b>', 'null', NULL), entry('id', 'number')]),
    });
    const review = { reviewer_verdict: 'approved', reviewer_notes: 'REVIEWER VERDICT: approved' };
    expect((await runReporter({ ...context, ...review }, options)).status).toBe(
      'DONE_WITH_CONCERNS',
    );
    expect(saved).toEqual([
      { index: 2, status: 'completed', outputs: [{ report_path: context.report_output_path }] },
    ]);
    expect(read('report_output_path')).toMatchInlineSnapshot(`
      "# json-quality: Data Quality Report

      - **Source:** \`/in.json\`
      - **Analyzed:** \`2026-01-01T00:00:00Z\`
      - **Total keys:** 2
      - **Issues found:** 1
      - **Reviewer verdict:** approved

      ## Key Analysis

      | Key | Type | Null | Type Inconsistent | Issues |
      | --- | --- | --- | --- | --- |
      | a\\|\\\\n\\<b\\> | null | yes | no | 1 |
      | id | number | no | no | 0 |

      ## Reviewer Notes

      \`\`\`text
      REVIEWER VERDICT: approved
      \`\`\`

      ## Summary

      The analyzer checked 2 top-level keys and found 1 issue: 1 null value. The reviewer approved the findings. Deeper values were checked for syntax only.
      "
    `);
  });

  test.each([
    [findingsOf([entry('a', 'string')]), 'approved', 'DONE'],
    [findingsOf([]), 'approved_with_concerns', 'DONE_WITH_CONCERNS'],
    [findingsOf([]), 'rejected', 'BLOCKED'],
    [findingsOf([]), undefined, 'BLOCKED'],
    ['{}', 'approved', 'BLOCKED'],
    ['{', 'approved', 'BLOCKED'],
  ])('case %#', async (findings, verdict, status) => {
    const { context, options } = setUp({ 'findings.json': findings });
    expect((await runReporter({ ...context, reviewer_verdict: verdict }, options)).status).toBe(
      status,
    );
    expect(existsSync(context.report_output_path)).toBe(status !== 'BLOCKED');
  });
});
