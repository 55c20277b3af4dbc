import type { Io } from '../../io.js';

export interface ProgressBar {
  draw(done: number): void;
  clear(): void;
}

const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** Drawn on stderr, and only on a terminal. */
export function progressBar({ stderr, env }: Io, total: number): ProgressBar {
  const isShown = total > 1 && stderr.isTTY && env.TERM !== 'dumb';
  const show = (text: string): void => void (isShown && stderr.write(CLEAR_LINE + text));
  return {
    draw(done) {
      const filled = Math.floor((done / Math.max(done, total, 1)) * WIDTH);
      show(`${'█'.repeat(filled).padEnd(WIDTH, '░')} ${done}/${total} skills`);
    },
    clear: () => show(''),
  };
}
