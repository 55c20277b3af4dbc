import type { ParseJob, ParseResult } from './facts.js';
import { parseSource } from './parse-source.js';

async function answer(jobs: ParseJob[]): Promise<void> {
  const results: ParseResult[] = [];
  for (const job of jobs) results.push(await parseSource(job));
  // The callback takes the error of a parent that has gone; this process then ends by itself.
  await new Promise((sent) => process.send?.(JSON.stringify(results), undefined, undefined, sent));
}

// An answer is sent whole before the next batch begins, so a crash is laid to the right one.
let turn = Promise.resolve();
process.on('message', (jobs: ParseJob[]) => void (turn = turn.then(() => answer(jobs))));
process.send?.('ready');
