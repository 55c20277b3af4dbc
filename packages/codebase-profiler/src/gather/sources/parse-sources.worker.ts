import { setImmediate } from 'node:timers/promises';
import type { ParseJob, ParseResult } from './facts.js';
import { parseSource } from './parse-source.js';

let sent: Promise<unknown> = Promise.resolve();

async function answer(jobs: ParseJob[]): Promise<void> {
  // A file that comes alone is blamed if it gets no answer, so no other may be under way beside it.
  const isAlone = jobs.length === 1;
  if (isAlone) await sent;
  const results: ParseResult[] = [];
  for (const job of jobs) results.push(await parseSource(job));
  // The callback takes the error of a parent that has gone; this process then ends by itself.
  sent = new Promise((done) => process.send?.(JSON.stringify(results), undefined, undefined, done));
  await (isAlone ? sent : setImmediate());
}

let turn = Promise.resolve();
process.on('message', (jobs: ParseJob[]) => void (turn = turn.then(() => answer(jobs))));
process.send?.('ready');
