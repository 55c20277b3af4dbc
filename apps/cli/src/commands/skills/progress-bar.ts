import type { Io } from '../../io.js';

export interface ProgressBar {
  advance(): void;
  /** Takes the bar out of the way of other output on the same terminal. */
  around(write: () => Promise<unknown>): Promise<unknown>;
  clear(): void;
}

const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** Drawn on stderr, and only on a terminal. */
export function progressBar({ stdout, stderr, env }: Io, total: number | undefined): ProgressBar {
  const isShown = total !== undefined && total > 0 && stderr.isTTY && env.TERM !== 'dumb';
  let done = 0;
  const clear = (): void => void (isShown && stderr.write(CLEAR_LINE));
  const draw = (): void => {
    if (!isShown) return;
    const bar = '█'.repeat(Math.floor((done / total) * WIDTH)).padEnd(WIDTH, '░');
    stderr.write(`${CLEAR_LINE}${bar} ${done}/${total} skills`);
  };
  draw();
  return {
    advance() {
      done++;
      draw();
    },
    around(write) {
      if (stdout.isTTY) clear();
      return write();
    },
    clear,
  };
}
