// `npm run bench -- conform <clone> <file> [rounds]`: the hook on one changed file, against `node -e 0`.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

const [clone = '', name = '', rounds = '11'] = process.argv.slice(2);
const file = resolve(clone, name);
const assay = resolve(import.meta.dirname, '../../../apps/cli/dist/assay.cjs');

function milliseconds(args: string[], input = ''): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: clone, input });
  if (status !== 0) throw new Error(String(stderr));
  return performance.now() - start;
}

/** Each round edits the file again, so that it is parsed again. */
function afterEdit(): number {
  appendFileSync(file, '\n');
  return milliseconds(
    [assay, 'conform', '--hook'],
    JSON.stringify({ tool_input: { file_path: file } }),
  );
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

if (name && existsSync(file)) {
  const original = readFileSync(file);
  try {
    console.log(`first run\t${afterEdit().toFixed(0)} ms`);
    const pairs = Array.from({ length: Number(rounds) }, () => [
      afterEdit(),
      milliseconds(['-e', '0']),
    ]);
    const [hook = 0, node = 0] = [0, 1].map((side) => median(pairs.map((pair) => pair[side] ?? 0)));
    console.log(
      `hook\t${hook.toFixed(0)} ms\nnode -e 0\t${node.toFixed(0)} ms\nratio\t${(hook / node).toFixed(1)}x`,
    );
  } finally {
    writeFileSync(file, original);
  }
} else {
  console.error('Usage: npm run bench -- conform <git clone> <source file in it> [rounds]');
  process.exitCode = 2;
}
