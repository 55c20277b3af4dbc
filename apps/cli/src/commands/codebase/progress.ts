import type { ParseProgress } from '@assay/codebase-profiler';
import type { Io } from '../../io.js';

/** On a terminal, a count that clears itself when the last file is read. */
export function showProgress({ stderr }: Io): ((progress: ParseProgress) => void) | undefined {
  if (!stderr.isTTY) return undefined;
  return ({ parsed, total }) =>
    void stderr.write(`\r\x1b[K${parsed < total ? `Reading ${parsed} of ${total} files` : ''}`);
}
