import { resolve } from 'node:path';
import type { Batch, Gate, ReportFormat, ScanResult, SkillReport } from '@assay/skill-scanner';
import { InvalidArgumentError, type Command } from 'commander';
import { EXIT, type ExitCode, type Io } from '../../io.js';
import { formatOption, outputOption, warn, writeReport, type OutputFlags } from '../../output.js';
import { progressBar } from './progress-bar.js';

export interface ReportFlags extends OutputFlags<ReportFormat | 'jsonl'>, Gate {
  showSuppressed?: boolean;
  sarifRoot?: string;
  verbose?: boolean;
}

const THRESHOLDS = ['CAUTION', 'LOW', 'MEDIUM', 'HIGH', 'CRITICAL'] as const;

export function addReportFlags(command: Command): Command {
  return command
    .optionsGroup('Report:')
    .addOption(formatOption(['terminal', 'json', 'jsonl', 'markdown', 'sarif']))
    .addOption(outputOption())
    .option('--show-suppressed', 'list what the baseline suppressed')
    .option('--sarif-root <dir>', 'the folder that SARIF paths start from (default: the target)')
    .optionsGroup('Gate:')
    .option(
      '--fail-on <level>',
      'exit 1 on caution, or from this severity up (default: on DO_NOT_INSTALL)',
      parseThreshold,
    )
    .option('--fail-on-incomplete', 'exit 1 if something could not be checked');
}

/** Prints the results, and sets the exit code of the worst. */
export async function deliver(
  batch: Omit<Batch, 'count'> & { count?: number },
  flags: ReportFlags,
  io: Io,
): Promise<void> {
  const { collectionReport, failsGate, render } = await import('@assay/skill-scanner');
  const { format, output, sarifRoot } = flags;
  const progress = progressBar(io, batch.isCollection ? batch.count : undefined);
  const kept: ScanResult[] = [];
  const lines: string[] = [];
  const warnings = new Set<string>();
  let exitCode: ExitCode = EXIT.passed;

  try {
    for await (const result of batch.results) {
      const code =
        'error' in result
          ? EXIT.couldNotRun
          : failsGate(result, flags)
            ? EXIT.gateFailed
            : EXIT.passed;
      if (code > exitCode) exitCode = code;
      for (const warning of 'error' in result ? [result.error] : result.metadata.warnings)
        warnings.add(warning);

      if (format !== 'jsonl') kept.push(result);
      else if (output !== undefined) lines.push(`${JSON.stringify(result)}\n`);
      else await progress.around(() => writeLine(io, JSON.stringify(result)));
      progress.advance();
    }
  } finally {
    progress.clear();
  }
  for (const warning of warnings) warn(io, warning);

  if (format === 'jsonl') {
    // These belong to no skill, so no line has them.
    for (const { path, message } of batch.exclusions)
      warn(io, path === null ? message : `${path}: ${message}`);
    if (output !== undefined) await writeReport(io, output, () => lines.join(''));
  } else {
    const report = batch.isCollection
      ? collectionReport(kept, batch.exclusions)
      : (kept[0] as SkillReport);
    const root = sarifRoot === undefined ? undefined : resolve(io.cwd, sarifRoot);
    await writeReport(io, output, ({ color }) =>
      render(report, { ...flags, format, color, sarifRoot: root }),
    );
  }
  io.setExitCode(exitCode);
}

/** Waits for a slow reader, so that lines do not pile up in memory. */
function writeLine(io: Io, line: string): Promise<unknown> {
  return new Promise((resolve) => io.stdout.write(`${line}\n`, resolve));
}

function parseThreshold(text: string): Gate['failOn'] {
  const threshold = THRESHOLDS.find((each) => each === text.toUpperCase());
  if (threshold) return threshold;
  throw new InvalidArgumentError(`Choose one of: ${THRESHOLDS.join(', ').toLowerCase()}.`);
}
