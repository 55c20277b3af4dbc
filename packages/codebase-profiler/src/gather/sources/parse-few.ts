import type { RunOptions } from '@assay/contracts';
import { languageOf, LANGUAGES } from '../../catalog/languages.js';
import { readText } from '../read-text.js';
import type { ParseJob, ParseResult } from './facts.js';
import { parseSource } from './parse-source.js';
import type { ParseProgress } from './parser-pool.js';

const FEW = 20;
const SMALL_BYTES = 200_000;
/** Well below the several thousand levels at which the native parser overflows its stack. */
const SAFE_NESTING = 1200;

/** Starting a process takes longer than parsing a few files, so those that are safe are parsed here. */
export async function parseFew(
  jobs: ParseJob[],
  options: RunOptions<ParseProgress>,
): Promise<ParseResult[]> {
  if (jobs.length > FEW || !jobs.every(isSafe))
    return (await import('./parser-pool.js')).ParserPool.with(options, (pool) => pool.parse(jobs));
  const results = [];
  for (const job of jobs) results.push(await parseSource(job, false));
  return results;
}

function isSafe({ path, source }: ParseJob): boolean {
  try {
    const text = 'text' in source ? source.text : readText(source.file, SMALL_BYTES).text;
    // The other parsers are WebAssembly, which cannot end the process.
    return (
      LANGUAGES[languageOf(path) ?? 'javascript'].ecosystem !== 'npm' ||
      nestingBound(text) <= SAFE_NESTING
    );
  } catch {
    return false;
  }
}

/** Each level of a syntax tree takes a token, of the statements that are still open or of an `else`. */
function nestingBound(text: string): number {
  const outer: number[] = [];
  let [open, most, branches] = [0, 0, 0];
  for (const [token] of text.matchAll(/\w+|\S/g)) {
    if (token === 'else') branches++;
    if ('([{'.includes(token)) outer.push(++open);
    else if (')]}'.includes(token)) open = outer.pop() ?? open;
    else if (token === ';' || token === ',') open = outer.at(-1) ?? 0;
    else open++;
    most = Math.max(most, open);
  }
  return most + branches;
}
