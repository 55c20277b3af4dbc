import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeCause, writeFileAtomic } from '../src/files/index.js';
import { temporaryFolder } from './helpers/index.js';

test('an atomic write creates folders and leaves nothing else', async () => {
  const root = temporaryFolder();
  await writeFileAtomic(join(root, 'a/b.txt'), 'new');
  expect(readdirSync(join(root, 'a'))).toEqual(['b.txt']);
});

test('an atomic write keeps links and permissions', async () => {
  const root = temporaryFolder({ real: 'old' });
  chmodSync(join(root, 'real'), 0o600);
  symlinkSync('real', join(root, 'link'));
  await writeFileAtomic(join(root, 'link'), 'new');
  expect(lstatSync(join(root, 'link')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(root, 'real'), 'utf8')).toBe('new');
  expect(statSync(join(root, 'real')).mode & 0o777).toBe(0o600);
});

test('a failed write is described in plain words', async () => {
  expect(await writeFileAtomic(temporaryFolder(), 'x').catch(describeCause)).toBe('it is a folder');
});
