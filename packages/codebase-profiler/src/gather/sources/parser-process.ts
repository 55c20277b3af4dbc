// Sources are parsed in child processes. A native parser can overflow its stack on odd input, which
// ends the whole process: no `catch` and no worker thread contains that.
import { fork, type ChildProcess } from 'node:child_process';
import { dirname } from 'node:path';
import { PARSE_TIMEOUT_MS } from '../../limits.js';
import type { ParseJob } from './facts.js';
import { IS_BUILT, WORKER_PATH } from './worker-path.js';

const ENGINE_FLAGS = [
  // Otherwise V8 spends seconds optimising grammars that are used only briefly.
  '--liftoff-only',
  // Syntax trees die young, and the other cores are busy parsing too.
  '--single-threaded-gc',
  '--v8-pool-size=1',
  '--min-semi-space-size=8',
  '--max-semi-space-size=8',
  '--initial-old-space-size=48',
  // Inlining the large syntax-tree builders costs more than one run earns back.
  '--no-turbo-inlining',
];

/** The results as JSON, or why there are none: the process ended on this batch, or before it. */
export type Answer = { json: string } | { lost: 'on it' | 'before it' | 'at the start' };

/** Takes batches ahead of time, so that it never waits for this process, and answers them in order. */
export class ParserProcess {
  readonly #child: ChildProcess;
  readonly #waiting: ((answer: Answer) => void)[] = [];
  #timer?: NodeJS.Timeout;
  #isReady = false;
  hasEnded = false;

  constructor() {
    this.#child = fork(WORKER_PATH, {
      cwd: dirname(WORKER_PATH),
      execArgv: [
        ...ENGINE_FLAGS,
        ...(IS_BUILT ? [] : ['--import=tsx', '--conditions=@assay/source']),
      ],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    // While an answer is due, its time limit keeps the program alive.
    this.#child.unref();
    this.#child.channel?.unref();
    this.#child.on('close', this.end).on('error', this.end);
    this.#child.on('message', (json: string) => {
      if (this.#isReady) this.#waiting.shift()?.({ json });
      this.#isReady = true;
      this.#restartTimer();
    });
  }

  get load(): number {
    return this.#waiting.length;
  }

  ask(batch: ParseJob[]): Promise<Answer> {
    return new Promise((resolve) => {
      if (this.#waiting.push(resolve) === 1) this.#restartTimer();
      // A send that fails is followed by the end of the process, which says which batch was at fault.
      this.#child.send(batch, () => undefined);
    });
  }

  #restartTimer(): void {
    clearTimeout(this.#timer);
    if (this.load > 0) this.#timer = setTimeout(this.end, PARSE_TIMEOUT_MS);
  }

  readonly end = (): void => {
    if (this.hasEnded) return;
    this.hasEnded = true;
    clearTimeout(this.#timer);
    if (this.load > 0) this.#child.kill('SIGKILL');
    else if (this.#child.connected) this.#child.disconnect();
    for (const [place, resolve] of this.#waiting.splice(0).entries())
      resolve({ lost: !this.#isReady ? 'at the start' : place === 0 ? 'on it' : 'before it' });
  };
}
