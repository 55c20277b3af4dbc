import { relative, resolve } from 'node:path';
import type { SyncedFile } from '@assay/codebase-profiler';
import { terminalText } from '@assay/support/report';
import { Command } from 'commander';
import { collectForKeeping, optimiseSparingly } from '../../engine-flags.js';
import { EXIT, type Io } from '../../io.js';
import { formatOption, outputOption, warn, writeReport, type OutputFlags } from '../../output.js';
import { showCount } from '../../status-line.js';

interface ProfileFlags extends OutputFlags<'terminal' | 'json' | 'markdown'> {
  out?: string;
  agentsMd?: string | true;
  check?: boolean;
  evidence?: boolean;
}

export function profileCommand(io: Io): Command {
  return new Command('profile')
    .description("Measure a codebase's stack and conventions")
    .argument('[dir]', "the project's folder", '.')
    .option(
      '--out <dir>',
      'where to write the three files (default: <dir>/.sparc-session/analysis)',
    )
    .addOption(formatOption(['terminal', 'json', 'markdown']))
    .addOption(outputOption())
    .option(
      '--agents-md [file]',
      "keep the guide in a marked block of the project's AGENTS.md, or of this file",
    )
    .option('--check', 'write nothing, and exit 1 if the written files are stale')
    .option('--evidence', 'show the files and counts behind each claim')
    .action(
      async (dir: string, { format, output, out, agentsMd, check, evidence }: ProfileFlags) => {
        optimiseSparingly(250_000);
        collectForKeeping();
        const { profileCodebase, renderProfile, syncProfile } =
          await import('@assay/codebase-profiler');
        const analysis = await profileCodebase(resolve(io.cwd, dir), {
          signal: io.signal,
          onProgress: ({ parsed, total }) => showCount(io, parsed, total, 'files'),
        });
        for (const { message } of analysis.warnings) warn(io, message);

        const usesDefaultFolder = format === 'terminal' || (check && agentsMd === undefined);
        const files = await syncProfile(analysis, {
          folder:
            out === undefined ? (usesDefaultFolder ? undefined : false) : resolve(io.cwd, out),
          agentsFile: agentsMd === true ? 'AGENTS.md' : agentsMd,
          evidence,
          check,
        });
        if (!check || format !== 'terminal')
          await writeReport(io, output, ({ color }) =>
            renderProfile(analysis, { format, color, evidence }),
          );

        const isStale = check && files.some(({ state }) => state !== 'current');
        const lines = files.map((file) => describeFile(file, io.cwd, check));
        if (isStale) lines.push('Run the same command without --check to update them.');
        if (format === 'terminal') io.stdout.write(`${check ? '' : '\n'}${lines.join('\n')}\n`);
        else for (const line of lines) io.stderr.write(`${line}\n`);
        io.setExitCode(isStale ? EXIT.gateFailed : EXIT.passed);
      },
    );
}

function describeFile({ path, state }: SyncedFile, cwd: string, check = false): string {
  const shown = relative(cwd, path).startsWith('..') ? path : relative(cwd, path);
  const labels = {
    current: 'Up to date:',
    stale: check ? 'Stale:' : 'Wrote',
    missing: check ? 'Missing:' : 'Wrote',
  };
  return `${labels[state]} ${terminalText(shown)}`;
}
