// `npm run bench -- <suite> [arguments]` and `npm run eval -- ...`: each suite is `<kind>/<suite>/main.ts`.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const [kind = 'bench', ...words] = process.argv.slice(2);
const folder = join(import.meta.dirname, kind);
const entryOf = (suite: string): string => join(folder, suite, 'main.ts');
const suites = readdirSync(folder).filter((suite) => existsSync(entryOf(suite)));

const named = suites.find((suite) => suite === words[0]);
const suiteArguments = named ? words.slice(1) : words;

for (const suite of named ? [named] : suites) {
  if (!named) console.log(`\n== ${suite}`);
  const { status } = spawnSync(
    process.execPath,
    ['--import', 'tsx', '--conditions=@assay/source', entryOf(suite), ...suiteArguments],
    { stdio: 'inherit' },
  );
  if (status !== 0) process.exitCode = status ?? 2;
}
