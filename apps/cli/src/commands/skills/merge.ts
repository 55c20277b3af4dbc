import { Command } from 'commander';
import type { Io } from '../../io.js';
import { addReportFlags, deliver, type ReportFlags } from './deliver.js';

export function mergeCommand(io: Io): Command {
  const command = new Command('merge')
    .description('Join the results of several scans, such as shards, into one report and exit code')
    .argument('<jsonl...>', 'files that assay scan wrote with -f jsonl or -f json');

  return addReportFlags(command).action(async (paths: string[]) => {
    const { readResults } = await import('@assay/skill-scanner');
    const batch = { results: readResults(paths, io), isCollection: true, exclusions: [] };
    await deliver(batch, command.optsWithGlobals<ReportFlags>(), io);
  });
}
