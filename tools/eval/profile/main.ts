// `npm run eval -- profile <folder> [labels.json]`: the profiler against model-labelled profiles.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { profileCodebase } from '@assay/codebase-profiler';

interface Labelled {
  repo: string;
  commit: string;
  /** The accepted answers, by the field's place in the profile. */
  expect: Record<string, (string | boolean)[]>;
}

const [folder = '', labelsFile = join(import.meta.dirname, 'expected.json')] =
  process.argv.slice(2);
const corpus = JSON.parse(readFileSync(labelsFile, 'utf8')) as Labelled[];
const checkoutOf = ({ repo }: Labelled): string => join(folder, repo.replace('/', '+'));

function fieldOf(profile: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (value as Record<string, unknown>)[key], profile);
}

async function evaluate(): Promise<void> {
  let right = 0;
  let total = 0;
  for (const labelled of corpus) {
    const { profile } = await profileCodebase(checkoutOf(labelled));
    const fields = Object.entries(labelled.expect);
    const wrong = fields.filter(
      ([path, accepted]) => !accepted.includes(fieldOf(profile, path) as string),
    );
    right += fields.length - wrong.length;
    total += fields.length;
    console.log(`${fields.length - wrong.length}/${fields.length}\t${labelled.repo}`);
    for (const [path, accepted] of wrong)
      console.log(`\t${path}: ${String(fieldOf(profile, path))}, not ${accepted.join(' or ')}`);
  }
  console.log(`\n${right} of ${total} fields right (${((right / total) * 100).toFixed(1)}%)`);
  if (right < total * 0.98) process.exitCode = 1;
}

const missing = corpus.filter((labelled) => !existsSync(checkoutOf(labelled)));
if (missing.length === 0) {
  await evaluate();
} else {
  console.error(
    'Usage: npm run eval -- profile <folder>\nThe folder lacks these checkouts. In it, run:',
  );
  for (const { repo, commit } of missing) {
    const name = repo.replace('/', '+');
    console.error(
      `  git clone https://github.com/${repo} ${name} && git -C ${name} checkout ${commit}`,
    );
  }
  process.exitCode = 2;
}
