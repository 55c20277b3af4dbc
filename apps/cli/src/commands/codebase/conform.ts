import { resolve } from 'node:path';
import { Command } from 'commander';
import { EXIT, type Io } from '../../io.js';
import { formatOption, outputOption, warn, writeReport, type OutputFlags } from '../../output.js';
import { showCount } from '../../status-line.js';

interface ConformFlags extends OutputFlags<'terminal' | 'json' | 'sarif'> {
  since?: string;
  root?: string;
  failOnIncomplete?: boolean;
}

export function conformCommand(io: Io): Command {
  return new Command('conform')
    .description("Hold new code against the repository's own conventions")
    .argument('[file...]', 'files or folders to check (default: what has changed)')
    .option('--since <ref>', 'check what has changed since a branch, tag or commit')
    .option('--root <dir>', "the project's folder (default: the repository that holds the files)")
    .addOption(formatOption(['terminal', 'json', 'sarif']))
    .addOption(outputOption())
    .option('--fail-on-incomplete', 'exit 1 if a file could not be read')
    .action(
      async (files: string[], { format, output, since, root, failOnIncomplete }: ConformFlags) => {
        const { checkConformance, renderConformance } = await import('@assay/codebase-profiler');
        const report = await checkConformance({
          cwd: io.cwd,
          files,
          since,
          root: root && resolve(io.cwd, root),
          signal: io.signal,
          onProgress: ({ parsed, total }) => showCount(io, parsed, total, 'files'),
        });
        for (const { message } of report.coverage.gaps) warn(io, message);
        await writeReport(io, output, ({ color }) => renderConformance(report, { format, color }));
        const failed =
          report.outcome === 'failed' || (failOnIncomplete && !report.coverage.complete);
        io.setExitCode(failed ? EXIT.gateFailed : EXIT.passed);
      },
    );
}
