import { readFileSync, statSync } from 'node:fs';
import { AssayError, type CoverageGap } from '@assay/contracts';
import { describeCause } from '@assay/support/files';
import { decodeText, truncate } from '@assay/support/text';
import { MAX_CONFIG_BYTES } from '../limits.js';

/** Any encoding, with `\n` line ends, so that no reader has to care how a file was saved. */
export function toText(bytes: Uint8Array): string {
  return decodeText(bytes).text.replace(/\r\n?/g, '\n');
}

export function readText(path: string, maxBytes = MAX_CONFIG_BYTES): string {
  if (statSync(path).size > maxBytes) {
    throw new AssayError('limit', `it is larger than ${maxBytes / 1024 / 1024} MB`);
  }
  return toText(readFileSync(path));
}

export function unreadable(path: string, error: unknown): CoverageGap {
  // Parsers go on to quote the file, which may hold a secret.
  const [firstLine = ''] = describeCause(error).split('\n');
  const cause =
    error instanceof RangeError
      ? 'it is nested too deeply'
      : truncate(firstLine.replace(/[.:]$/, ''), 120);
  const reason =
    error instanceof AssayError && error.code === 'limit' ? 'size_limit' : 'unreadable';
  return { reason, path, message: `Skipped ${path}: ${cause}.` };
}
