import { AssayError } from '@assay/contracts';
import type { ScanResult } from '../report/schema.js';

/** The results that runs saved with `-f jsonl` or `-f json`. One that is in two files comes once. */
export async function* readResults(
  paths: readonly string[],
  { cwd = process.cwd() }: { cwd?: string } = {},
): AsyncGenerator<ScanResult> {
  const { readStoredResults } = await import('../gather/stored-reports.js');
  const seen = new Set<string>();
  for (const path of paths) {
    for await (const result of readStoredResults(path, cwd)) {
      const outcome =
        'error' in result ? result.error : [result.skill.sha256, result.risk_assessment];
      const key = JSON.stringify([result.skill.source, outcome]);
      if (!seen.has(key)) yield result;
      seen.add(key);
    }
  }
  if (seen.size === 0) {
    throw new AssayError('input', `There is no report in ${paths.join(' or ')}.`, {
      hint: 'Check that the scans ran, with -f jsonl.',
    });
  }
}
