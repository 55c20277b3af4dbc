import { expect, test } from 'vitest';
import { assay } from './helpers/cli.js';

test('--version prints the version alone', async () => {
  expect(await assay(['--version'])).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
    stderr: '',
  });
});

test('bad usage is exit 2, on stderr', async () => {
  expect(await assay(['--no-such-flag'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('--no-such-flag'),
  });
});
