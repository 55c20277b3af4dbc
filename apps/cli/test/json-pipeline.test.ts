import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { assay } from './helpers/cli.js';

const RUN = '.assay/runs/r';
const STATE = `${RUN}/pipeline-state.json`;
const read = (cwd, path) => readFileSync(join(cwd, path), 'utf8');
const statusesIn = (cwd, path) => JSON.parse(read(cwd, path)).phases.map(({ status }) => status);

/** Runs a command, and checks that it ends in this status and gives no other. */
async function pipeline(cwd, command, status) {
  const result = await assay(['pipeline', ...command.split(' ')], { cwd });
  expect(result.stdout.match(/DONE\w*|NEEDS_CONTEXT|BLOCKED/g), result.stderr).toEqual([status]);
  expect(result.stdout.split('\n').slice(-2)).toEqual([status, '']);
  expect(result.code).toBe(status.startsWith('DONE') ? 0 : 2);
  return result;
}

test('a run keeps its three files, and a resume redoes only what is out of date', async () => {
  const first = temporaryFolder({ 'in.json': '{"a":null,"b":1}' });
  await pipeline(first, 'run in.json --run-id r', 'DONE_WITH_CONCERNS');
  expect(readdirSync(join(first, RUN)).sort()).toEqual([
    'findings.json',
    'pipeline-state.json',
    'report.md',
  ]);
  expect(JSON.parse(read(first, STATE))).toMatchObject({
    status: 'completed_with_concerns',
    phases: [
      {
        name: 'analyze',
        status: 'completed_with_concerns',
        outputs: [{ findings_path: join(first, RUN, 'findings.json'), issue_count: 1 }],
      },
      { name: 'review', status: 'completed', outputs: [{ verdict: 'approved' }] },
      { name: 'report', outputs: [{ report_path: join(first, RUN, 'report.md') }] },
    ],
  });

  const cwd = join(temporaryFolder(), 'moved');
  renameSync(first, cwd);
  const findings = read(cwd, `${RUN}/findings.json`);
  rmSync(join(cwd, RUN, 'report.md'));
  await pipeline(cwd, 'resume', 'DONE_WITH_CONCERNS');
  expect(read(cwd, `${RUN}/findings.json`)).toBe(findings);

  writeFileSync(join(cwd, 'in.json'), '{"a":true,"b":1}');
  await pipeline(cwd, 'resume r', 'DONE');
  expect(read(cwd, `${RUN}/report.md`)).toContain('| a | boolean | no | no | 0 |');
});

test('a run without its input waits for it', async () => {
  const cwd = temporaryFolder();
  await pipeline(cwd, 'resume', 'NEEDS_CONTEXT');
  expect((await pipeline(cwd, 'run in.json --run-id r', 'NEEDS_CONTEXT')).stderr).toContain(
    'does not exist',
  );
  const { stdout } = await assay(['pipeline', 'status'], { cwd });
  expect(stdout).toMatch(/Status: blocked[^]*analyzer: blocked[^]*reviewer: pending/);
  writeFileSync(join(cwd, 'in.json'), '{"a":1}');
  await pipeline(cwd, 'resume', 'DONE');
});

test('a corrupt state is reported and left alone', async () => {
  const cwd = temporaryFolder({ [STATE]: '{"phases": [' });
  expect((await pipeline(cwd, 'resume', 'BLOCKED')).stderr).toContain('is corrupt');
  expect((await assay(['pipeline', 'status', 'r'], { cwd })).code).toBe(2);
  expect(read(cwd, STATE)).toBe('{"phases": [');
});

test('a run that another tool began, in the general dialect, is finished', async () => {
  const phases = [
    ['analyze', 'done'],
    ['review', 'done'],
    ['report', 'pending'],
  ].map(([name, status]) => ({ name, status, outputs: [] }));
  const findings = {
    source_path: '/in.json',
    analyzed_at: '',
    total_keys: 0,
    issue_count: 0,
    keys: [],
  };
  const cwd = temporaryFolder({
    [STATE]: JSON.stringify({ pipeline_name: 'theirs', status: 'running', phases }),
    [`${RUN}/findings.json`]: JSON.stringify(findings),
  });
  await pipeline(cwd, 'resume', 'DONE_WITH_CONCERNS');
  expect(read(cwd, `${RUN}/report.md`)).toContain('CONCERNS: the input has no keys');
});

test('the steps run alone, from a context file', async () => {
  const phases = Array(3).fill({ status: 'pending' });
  const cwd = temporaryFolder({
    'in.json': '{"a":[1,"x"]}',
    'state.json': JSON.stringify({ run_id: 'r', phases }),
  });
  const paths = {
    input_path: 'in.json',
    findings_output_path: 'f.json',
    findings_path: 'f.json',
    report_output_path: 'output/report.md',
    state_path: 'state.json',
    root: '.',
  };
  const context = Object.fromEntries(
    Object.entries(paths).map(([name, path]) => [name, join(cwd, path)]),
  );
  await pipeline(cwd, 'step analyzer --context c.json', 'NEEDS_CONTEXT');
  writeFileSync(
    join(cwd, 'c.json'),
    `\uFEFF${JSON.stringify({ ...context, run_id: 'r', reviewer_verdict: 'approved' })}`,
  );

  await pipeline(cwd, 'step analyzer --context c.json', 'DONE_WITH_CONCERNS');
  expect((await pipeline(cwd, 'step reviewer --context c.json', 'DONE')).stdout).toMatch(
    /^REVIEWER VERDICT: approved\n/,
  );
  await pipeline(cwd, 'step reporter --context c.json', 'DONE_WITH_CONCERNS');
  expect(statusesIn(cwd, 'state.json')).toEqual(['completed', 'pending', 'completed']);

  writeFileSync(join(cwd, 'in.json'), '[]');
  await pipeline(cwd, 'step analyzer --context c.json', 'BLOCKED');
  expect(statusesIn(cwd, 'state.json')[0]).toBe('blocked');
});
