// Shares the files of one run among parser processes.
import { availableParallelism } from 'node:os';
import { AssayError, type RunOptions } from '@assay/contracts';
import pMap from 'p-map';
import { languageOf, LANGUAGES } from '../../catalog/languages.js';
import { unreadable } from '../read-text.js';
import type { ParseJob, ParseResult } from './facts.js';
import { ParserProcess } from './parser-process.js';

export interface ParseProgress {
  parsed: number;
  total: number;
}

/** Small enough to share the work evenly. */
const BATCH = 50;
/** Enough to keep a process busy while this one reads the manifests. */
const BATCHES_AHEAD = 30;
/** A further process starts past each of these numbers of files. One takes about 100 MB. */
const PROCESS_THRESHOLDS = [400, 12_000, 24_000];
/** JavaScript is linked about as fast as one process parses it, so a file of it counts for little. */
const SCRIPT_LOAD = 1 / 30;
const IDLE_MS = 2000;

/** Kept for a moment after a run, since runs often come in a row. It never keeps a program alive. */
let spare: { parser: ParserProcess; timer: NodeJS.Timeout } | undefined;

/** One result for each job, in the same order. */
export async function parseSources(
  jobs: ParseJob[],
  { signal, onProgress }: RunOptions<ParseProgress>,
  onBatch?: (jobs: ParseJob[], results: ParseResult[]) => Promise<void>,
): Promise<ParseResult[]> {
  const count = processesFor(jobs);
  let parsers: ParserProcess[] = [];
  let isOver = false;
  let parsed = 0;

  async function parse(batch: ParseJob[]): Promise<ParseResult[]> {
    signal?.throwIfAborted();
    if (isOver) return [];
    parsers = parsers.filter(({ hasEnded }) => !hasEnded);
    if (parsers.length < count) parsers.push(acquire());
    const answer = await parsers.reduce((a, b) => (a.load <= b.load ? a : b)).ask(batch);
    if ('json' in answer) return JSON.parse(answer.json) as ParseResult[];
    signal?.throwIfAborted();
    if (answer.lost === 'at the start') {
      throw new AssayError('environment', 'Cannot start a process to parse the sources.', {
        hint: 'Check that Node may start child processes here, and that Assay is installed whole.',
      });
    }
    if (answer.lost === 'before it') return parse(batch);
    // Trying each file alone finds the one that ended the process.
    if (batch.length > 1) return (await Promise.all(batch.map((job) => parse([job])))).flat();
    return batch.map(({ path }) => ({
      warning: unreadable(path, 'it is too deeply nested or too complex to parse'),
    }));
  }

  const batches = Array.from({ length: Math.ceil(jobs.length / BATCH) }, (_, index) =>
    jobs.slice(index * BATCH, (index + 1) * BATCH),
  );
  const take = async (batch: ParseJob[]): Promise<ParseResult[]> => {
    const answers = await parse(batch);
    await onBatch?.(batch, answers);
    onProgress?.({ parsed: (parsed += answers.length), total: jobs.length });
    return answers;
  };
  try {
    // Several processes take few batches at a time, or one would be left with the slow ones.
    const concurrency = count === 1 ? BATCHES_AHEAD : count * 2;
    return (await pMap(batches, take, { concurrency, signal })).flat();
  } finally {
    isOver = true;
    parsers.forEach(release);
  }
}

function processesFor(jobs: ParseJob[]): number {
  const scripts = jobs.filter(
    ({ path }) => LANGUAGES[languageOf(path) ?? 'javascript'].ecosystem === 'npm',
  );
  const load = jobs.length - scripts.length * (1 - SCRIPT_LOAD);
  const wanted = 1 + PROCESS_THRESHOLDS.filter((count) => load > count).length;
  return Math.min(availableParallelism(), wanted);
}

/** Has a process start while the files are still being listed. */
export function startParser(): void {
  release(acquire());
}

function acquire(): ParserProcess {
  const kept = spare;
  spare = undefined;
  clearTimeout(kept?.timer);
  return kept && !kept.parser.hasEnded ? kept.parser : new ParserProcess();
}

function release(parser: ParserProcess): void {
  if (spare || parser.load > 0) return parser.end();
  spare = { parser, timer: setTimeout(parser.end, IDLE_MS).unref() };
}
