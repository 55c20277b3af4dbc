import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sarifErrors, temporaryFolder } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { commitAll, unsafeSkill } from './helpers/check.js';
import { repositoryRoot } from './helpers/cli.js';

const { steps } = parse(readFileSync(join(repositoryRoot, 'action.yml'), 'utf8')).runs;

/** Runs the action's check step and its gate as a runner would. */
function runAction(cwd, inputs) {
  const temp = temporaryFolder();
  const runner = {
    GITHUB_ACTION_PATH: repositoryRoot,
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    RUNNER_TEMP: temp,
  };
  const run = (step, values) => {
    const own = Object.entries(step.env).map(([name, expression]) => [
      name,
      values[/([\w-]+) }}$/.exec(expression)[1]] ?? '',
    ]);
    const env = { ...process.env, ...runner, ...Object.fromEntries(own) };
    return spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], { cwd, env, encoding: 'utf8' });
  };
  const step = steps.find(({ id }) => id === 'check');
  const { stdout } = run(step, inputs);
  const lines = readFileSync(runner.GITHUB_OUTPUT, 'utf8').trim().split('\n');
  const outputs = Object.fromEntries(lines.map((line) => line.split('=')));
  const summary = readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8');
  return { stdout, outputs, summary, code: run(steps.at(-1), outputs).status };
}

test('the action annotates, summarises, leaves SARIF and fails the job', () => {
  const cwd = commitAll(temporaryFolder(unsafeSkill('my app/skills/a,b')));
  const { stdout, outputs, summary, code } = runAction(cwd, { path: 'my app', since: 'HEAD' });
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^::error file=my app\/skills\/a%2Cb\/run\.sh,line=1,.*title=Assay \w+::/m,
  );
  expect(summary).toMatch(/^# Assay: failed\n.*\| conventions \|/s);
  expect(sarifErrors(JSON.parse(readFileSync(outputs['sarif-file'], 'utf8')))).toEqual([]);
});

test('the action fails the job when the run cannot start', () => {
  expect(runAction(temporaryFolder(), { path: '.', config: 'gone.json' })).toEqual({
    code: 2,
    stdout: '',
    outputs: { 'exit-code': '2' },
    summary: expect.stringContaining('could not run'),
  });
});
