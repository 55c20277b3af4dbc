import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkConformance } from '../src/index.js';
import { repository, tidyModules } from './helpers.js';

test('the cache never changes a result', async () => {
  const { cwd, git, append, commit } = repository(tidyModules);
  const store = join(cwd, '.assay/conform.cache');
  const counts = [];
  const compare = async () => {
    const fresh = await checkConformance({ cwd });
    expect(await checkConformance({ cwd, cache: true })).toEqual(fresh);
    expect(await checkConformance({ cwd, cache: true })).toEqual(fresh);
    counts.push(fresh.findings.length);
  };
  await checkConformance({ cwd });
  expect(existsSync(store)).toBe(false);

  append('src/shared/base-value.ts', "import '../users/user-part1.js';\nimport 'zod';\n");
  await compare();
  writeFileSync(join(cwd, 'package.json'), '{"dependencies": {"zod": "3"}}');
  await compare();
  commit();
  append('src/added.ts', 'export function load_bills() {}');
  await compare();
  writeFileSync(store, readFileSync(store).subarray(0, 900));
  await compare();
  expect(counts).toEqual([2, 1, 1, 1]);
  expect(String(git('status', '--short'))).toBe('?? src/added.ts\n');
});

test('nor does its guess of what an edit has changed', async () => {
  const { cwd, append, commit } = repository(tidyModules);
  const rulesAfter = async (path, text) => {
    append(path, text);
    const options = { cwd, files: [path], onlyNew: true };
    const report = await checkConformance({ ...options, cache: true });
    expect(report).toEqual(await checkConformance(options));
    return report.findings.map(({ ruleId }) => ruleId);
  };
  const [first, second] = ['src/users/user-part1.ts', 'src/users/user-part2.ts'];
  expect(await rulesAfter(first, '\n')).toEqual([]);
  expect(await rulesAfter(second, "import 'zod';\n")).toEqual(['dependencies.undeclared']);
  // These are made behind its back.
  writeFileSync(join(cwd, 'package.json'), '{"dependencies": {"zod": "3"}}');
  expect(await rulesAfter(second, '\n')).toEqual([]);
  append(first, "import './user-part2.js';\n");
  expect(await rulesAfter(second, "import './user-part1.js';\n")).toEqual(['imports.cycle']);
  commit();
  expect(await rulesAfter(second, '\n')).toEqual([]);
});
