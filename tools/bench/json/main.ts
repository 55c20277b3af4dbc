// `npm run bench -- json [array|indented|lines|memory...] [--rounds N]`. The method is in docs/measurements.md.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measure, medians, node } from './measure.js';
import { writeRecords, type Layout } from './records.js';

const COMPAT_DATA = '@mdn/browser-compat-data@8.1.9';
const MOST_MEGABYTES = 120;
const LAYOUTS: Layout[] = ['array', 'indented', 'lines'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' } },
});
const wanted = (part: string): boolean => positionals.length === 0 || positionals.includes(part);
const cli = join(import.meta.dirname, '../../../apps/cli/dist/assay.js');
const assay = (file: string): string[] => node(cli, 'json', file, '--deep', '-f', 'json');
const verdict = (isMet: boolean): string => (isMet ? 'met' : 'MISSED');

function speed(folder: string, layout: Layout): void {
  const file = join(folder, layout === 'lines' ? 'orders.jsonl' : 'orders.json');
  writeRecords(file, 150e6, layout);
  const rivals = [
    {
      name: 'JSON.parse + walk',
      target: 3,
      command: node(join(import.meta.dirname, 'parse-and-walk.js'), file),
    },
  ];
  const jq = spawnSync('jq', ['--version'], { encoding: 'utf8' });
  if (jq.status === 0)
    rivals.push({ name: `${jq.stdout.trim()} empty`, target: 4, command: ['jq', 'empty', file] });

  console.log(`\n150 MB of records, ${layout}`);
  const [ours, ...theirs] = medians(
    [assay(file), ...rivals.map(({ command }) => command)],
    Number(values.rounds),
  );
  if (!ours) return;
  const row = (name: string, cost: typeof ours): string =>
    `  ${name.padEnd(20)}${cost.wallSeconds.toFixed(2)} s wall  ${cost.cpuSeconds.toFixed(2)} s CPU`;
  console.log(row('assay json --deep', ours));
  for (const [index, { name, target }] of rivals.entries()) {
    const cost = theirs[index] ?? ours;
    const [wall, cpu] = [cost.wallSeconds / ours.wallSeconds, cost.cpuSeconds / ours.cpuSeconds];
    console.log(
      `${row(name, cost)}  ${wall.toFixed(1)}x wall, ${cpu.toFixed(1)}x CPU (target ${target}x: ${verdict(Math.min(wall, cpu) >= target)})`,
    );
  }
  if (jq.status !== 0) console.log('  jq: not measured, because it is not on PATH.');
}

function memory(folder: string): void {
  const report = (name: string, command: string[], stdin?: string): void => {
    const { peakMegabytes: peak, cpuSeconds } = measure(command, stdin);
    console.log(
      `  ${name.padEnd(34)}${peak.toFixed(0)} MB, ${cpuSeconds.toFixed(1)} s CPU (target ${MOST_MEGABYTES} MB: ${verdict(peak <= MOST_MEGABYTES)})`,
    );
  };
  console.log('\nPeak memory');
  const file = join(folder, 'orders.json');
  writeRecords(file, 1e9, 'array');
  report('1 GB of records', assay(file));
  report('1 GB of records on stdin', assay('-'), file);

  spawnSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--silent', COMPAT_DATA]);
  const data = join(folder, 'node_modules/@mdn/browser-compat-data/data.json');
  if (existsSync(data)) report(COMPAT_DATA, assay(data));
  else console.log(`  ${COMPAT_DATA}: not measured, because npm could not install it.`);
}

if (!existsSync(cli)) throw new Error('The CLI is not built. Run `npm run build` first.');
const folder = mkdtempSync(join(tmpdir(), 'assay-bench-json-'));
try {
  for (const layout of LAYOUTS.filter(wanted)) speed(folder, layout);
  if (wanted('memory')) memory(folder);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
