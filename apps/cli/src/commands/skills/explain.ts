import { Command } from 'commander';
import type { Io } from '../../io.js';
import { formatOption, outputOption, writeReport, type OutputFlags } from '../../output.js';

export function explainCommand(io: Io): Command {
  return new Command('explain')
    .description("Say what one of the scanner's rules finds and how to fix it, or list them all")
    .argument('[rule]', 'an id, such as TT3')
    .addOption(formatOption(['terminal', 'json', 'markdown']))
    .addOption(outputOption())
    .action(
      async (
        id: string | undefined,
        { format, output }: OutputFlags<'terminal' | 'json' | 'markdown'>,
      ) => {
        const { explainRules, listRules, render } = await import('@assay/skill-scanner');
        const rules = listRules(id);
        await writeReport(io, output, ({ color }) =>
          format === 'json' ? render(rules, { format }) : explainRules(rules, { format, color }),
        );
      },
    );
}
