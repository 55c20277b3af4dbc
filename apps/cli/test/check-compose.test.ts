import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { temporaryFolder } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { repositoryRoot } from './helpers/cli.js';

test('the example that composes three packages runs, and keeps its work the second time', async () => {
  const skills = ['examples/skills/weather-client', 'examples/skills/theme-sync'];
  const fromSource = ['--liftoff-only', '--conditions=@assay/source', '--import=tsx'];
  const args = [...fromSource, 'examples/compose/vet-skills.js', temporaryFolder(), ...skills];
  const run = async () =>
    (await promisify(execFile)(process.execPath, args, { cwd: repositoryRoot })).stdout;

  const first = await run();
  expect(first).toMatch(
    /^scan: weather-client is SAFE, theme-sync is DO_NOT_INSTALL\nanalyze: 2 manifests, \d+ paths\n$/,
  );
  expect(await run()).toBe(first.replace(/^(\w+):/gm, '$1 (kept):'));
});
