// Shares the files of one run among parser processes.
import { availableParallelism } from 'node:os';
import { AssayError, type RunOptions } from '@assay/contracts';
import pMap from 'p-map';
import { languageOf, LANGUAGES } from '../../catalog/languages.js';
import { readText, unreadable } from '../read-text.js';
import type { ParseJob, ParseResult } from './facts.js';
import { ParserProcess } from './parser-process.js';

export interface ParseProgress {
  parsed: number;
  total: number;
}

/** Small enough to share the work evenly. */
const BATCH = 50;
/** Enough to keep a process busy while this one reads the manifests. */
const BATCHES_AHEAD = 40;
/** A further process starts past each of these numbers of files. One takes about 100 MB. */
const PROCESS_THRESHOLDS = [400, 12_000, 24_000];
/** JavaScript is linked about as fast as one process parses it, so a file of it counts for little. */
const SCRIPT_LOAD = 1 / 30;
/** With so many batches waiting, a process is slower than this one, which then reads files for it. */
const BACKLOG = 35;
const MOST_BYTES_SENT = 32_000;
const IDLE_MS = 2000;

/** Kept for a moment after a run, since runs often come in a row. It never keeps a program alive. */
let spare: { parser: ParserProcess; timer: NodeJS.Timeout } | undefined;

export class ParserPool {
  readonly #options: RunOptions<ParseProgress>;
  readonly #begun = new Map<string, Promise<ParseResult | undefined>>();
  #parsers: ParserProcess[] = [];
  #size = 1;
  #isClosed = false;

  private constructor(options: RunOptions<ParseProgress>) {
    this.#options = options;
  }

  static async with<Result>(
    options: RunOptions<ParseProgress>,
    use: (pool: ParserPool) => Promise<Result>,
  ): Promise<Result> {
    const pool = new ParserPool(options);
    try {
      return await use(pool);
    } finally {
      pool.#isClosed = true;
      pool.#parsers.forEach(release);
    }
  }

  /** Starts a process, and has it begin on files that `parse` will likely be asked for. */
  begin(jobs: ParseJob[] = []): void {
    this.#nextParser();
    for (const batch of batchesOf(jobs)) {
      const answers = this.#ask(batch);
      for (const [index, { path }] of batch.entries()) {
        // A failure shows when the file is asked for again.
        const answer = answers.then((results) => results[index]).catch(() => undefined);
        this.#begun.set(path, answer);
      }
    }
  }

  /** One result for each job, in the same order. */
  async parse(
    jobs: ParseJob[],
    onBatch?: (jobs: ParseJob[], results: ParseResult[]) => Promise<void>,
  ): Promise<ParseResult[]> {
    const { signal, onProgress } = this.#options;
    let parsed = 0;
    const take = async (batch: ParseJob[]): Promise<ParseResult[]> => {
      const early = await Promise.all(batch.map(async ({ path }) => this.#begun.get(path)));
      const rest = await this.#ask(batch.filter((_job, index) => !early[index]));
      const answers = early.map((answer) => answer ?? rest.shift() ?? {});
      await onBatch?.(batch, answers);
      onProgress?.({ parsed: (parsed += answers.length), total: jobs.length });
      return answers;
    };
    this.#size = processesFor(jobs);
    // Several processes take few batches at a time, or one would be left with the slow ones.
    const concurrency = this.#size === 1 ? BATCHES_AHEAD : this.#size * 2;
    return (await pMap(batchesOf(jobs), take, { concurrency, signal })).flat();
  }

  #nextParser(): ParserProcess {
    this.#parsers = this.#parsers.filter(({ hasEnded }) => !hasEnded);
    if (this.#parsers.length < this.#size) this.#parsers.push(acquire());
    return this.#parsers.reduce((a, b) => (a.load <= b.load ? a : b));
  }

  async #ask(batch: ParseJob[]): Promise<ParseResult[]> {
    if (this.#isClosed || batch.length === 0) return [];
    const parser = this.#nextParser();
    const answer = await parser.ask(parser.load >= BACKLOG ? batch.map(withText) : batch);
    if ('json' in answer) return JSON.parse(answer.json) as ParseResult[];
    if (answer.lost === 'at the start') {
      throw new AssayError('environment', 'Cannot start a process to parse the sources.', {
        hint: 'Check that Node may start child processes here, and that Assay is installed whole.',
      });
    }
    if (answer.lost === 'before it') return this.#ask(batch);
    // Trying each file alone finds the one that ended the process.
    if (batch.length > 1) return (await Promise.all(batch.map((job) => this.#ask([job])))).flat();
    return batch.map(({ path }) => ({
      warning: unreadable(path, 'it is too deeply nested or too complex to parse'),
    }));
  }
}

/** A file with anything to report is left to the parser, which words the warnings. */
function withText(job: ParseJob): ParseJob {
  try {
    const read = 'file' in job.source ? readText(job.source.file, MOST_BYTES_SENT) : undefined;
    return read && !read.isGarbled ? { path: job.path, source: { text: read.text } } : job;
  } catch {
    return job;
  }
}

function batchesOf(jobs: ParseJob[]): ParseJob[][] {
  return Array.from({ length: Math.ceil(jobs.length / BATCH) }, (_, index) =>
    jobs.slice(index * BATCH, (index + 1) * BATCH),
  );
}

function processesFor(jobs: ParseJob[]): number {
  const scripts = jobs.filter(
    ({ path }) => LANGUAGES[languageOf(path) ?? 'javascript'].ecosystem === 'npm',
  );
  const load = jobs.length - scripts.length * (1 - SCRIPT_LOAD);
  const wanted = 1 + PROCESS_THRESHOLDS.filter((count) => load > count).length;
  return Math.min(availableParallelism(), wanted);
}

function acquire(): ParserProcess {
  const kept = spare;
  spare = undefined;
  clearTimeout(kept?.timer);
  return kept && !kept.parser.hasEnded ? kept.parser : new ParserProcess();
}

function release(parser: ParserProcess): void {
  if ((spare && !spare.parser.hasEnded) || parser.load > 0) return parser.end();
  spare = { parser, timer: setTimeout(parser.end, IDLE_MS).unref() };
}
