import { realpath } from 'node:fs/promises';
import { addAbortSignal } from 'node:stream';
import { AssayError } from '@assay/contracts';
import type { ReportFormat } from '@assay/json-analyzer';
import { Command } from 'commander';
import { keepHeapSmall } from '../../engine-flags.js';
import { repeated, wholeNumberFrom } from '../../flag-values.js';
import { EXIT, type Io } from '../../io.js';
import { formatOption, outputOption, warn, writeReport, type OutputFlags } from '../../output.js';
import { showStatus } from '../../status-line.js';

interface JsonFlags extends OutputFlags<ReportFormat> {
  deep?: boolean;
  schema?: string;
  lines?: boolean;
  map?: string[];
  record?: string[];
  maxPaths?: number;
  all?: boolean;
  failOnIssues?: boolean;
}

export function jsonCommand(io: Io): Command {
  return new Command('json')
    .description('Find nulls, mixed types and other faults in JSON of any size')
    .argument('<file>', 'JSON or JSON Lines, gzipped or not; - for stdin')
    .option('--deep', 'report on every path (implied unless the input is one object)')
    .option('--schema <file>', 'validate against a JSON Schema; exit 1 if it is violated')
    .addOption(formatOption(['terminal', 'json', 'markdown', 'sarif', 'html', 'schema']))
    .addOption(outputOption())
    .option('--fail-on-issues', 'exit 1 on any issue, or if not all could be checked')
    .option('--all', 'list every issue and path in the terminal')
    .option('--lines', 'read JSON Lines, whatever the input looks like')
    .option('--no-lines', 'read one document, whatever the input looks like')
    .option('--map <path>', "fold this object's keys into one path (repeatable)", repeated)
    .option('--record <path>', "never fold this object's keys (repeatable)", repeated)
    .option('--max-paths <n>', 'the most paths to track (default: 20000)', wholeNumberFrom(1))
    .action(async (file: string, flags: JsonFlags) => {
      await refuseToReplace(file, flags.output);
      if (flags.schema === undefined) keepHeapSmall();
      const { analyzeJson, passes, renderAnalysis } = await import('@assay/json-analyzer');
      const { format, all } = flags;
      const analysis = await analyzeJson(
        file === '-' ? addAbortSignal(io.signal, io.stdin) : file,
        {
          name: file === '-' ? 'stdin' : file,
          deep: flags.deep || format === 'schema',
          listKeys: format === 'json',
          lines: flags.lines,
          schema: flags.schema,
          maps: flags.map,
          records: flags.record,
          maxPaths: flags.maxPaths,
          signal: io.signal,
          onProgress: ({ bytesRead }) => showStatus(io, `${Math.round(bytesRead / 1e6)} MB read`),
        },
      );

      await writeReport(io, flags.output, ({ color }) =>
        renderAnalysis(analysis, { format, color, all }),
      );
      if (format === 'schema') {
        // A schema has no place for them.
        for (const { message } of analysis.coverage.gaps) warn(io, message);
        for (const note of analysis.findings.notes ?? []) warn(io, note);
      }
      io.setExitCode(passes(analysis, flags) ? EXIT.passed : EXIT.gateFailed);
    });
}

async function refuseToReplace(input: string, output: string | undefined): Promise<void> {
  const existing = output && (await realpath(output).catch(() => undefined));
  if (existing && existing === (await realpath(input).catch(() => undefined))) {
    throw new AssayError('usage', `The report would replace its input, ${input}.`, {
      hint: 'Choose another path for --output.',
    });
  }
}
