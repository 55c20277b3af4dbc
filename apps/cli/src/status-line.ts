import { terminalText } from '@assay/support/report';
import { truncate } from '@assay/support/text';
import type { Io } from './io.js';

type Terminal = Pick<Io, 'stderr' | 'env'>;

const BAR_WIDTH = 24;
const shown = new WeakMap<Terminal['stderr'], string>();

/** Replaces the one line of progress on stderr. Only a terminal gets it. */
export function showStatus({ stderr, env }: Terminal, text: string): void {
  if (!stderr.isTTY || env.TERM === 'dumb' || text === (shown.get(stderr) ?? '')) return;
  shown.set(stderr, text);
  // A line that wraps could not be erased.
  stderr.write(`\r\x1b[K${truncate(terminalText(text), (stderr.columns || 80) - 1)}`);
}

export function clearStatus(io: Terminal): void {
  showStatus(io, '');
}

/** A bar, when there is more than one thing to do. It goes once all is done. */
export function showCount(io: Terminal, done: number, total: number, unit: string): void {
  if (total < 2 || done >= total) return clearStatus(io);
  const bar = '█'.repeat(Math.floor((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  showStatus(io, `${bar} ${done}/${total} ${unit}`);
}
