import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { browserCommands } from './commands/browser/index.js';
import { checkCommands } from './commands/check/index.js';
import { codebaseCommands } from './commands/codebase/index.js';
import { jsonCommands } from './commands/json/index.js';
import { skillCommands } from './commands/skills/index.js';
import { helpExamples } from './help-examples.js';
import type { Io } from './io.js';

export function createProgram(io: Io): Command {
  const program = new Command('assay')
    .description('Deterministic checks for people who build software with coding agents')
    .version(manifest.version, '-v, --version', 'print the version')
    .option('-V, --verbose', 'show more detail, and the stack of an error')
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
    })
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();

  const topics = [checkCommands, skillCommands, jsonCommands, codebaseCommands, browserCommands];
  for (const commands of topics) {
    for (const command of commands(io)) program.addCommand(command);
  }
  finishSetUp(program);
  return program;
}

function finishSetUp(command: Command): void {
  command.addHelpText('after', () => helpExamples(command.name()));
  // `addCommand` leaves out the parent's output and exit handling.
  for (const child of command.commands) finishSetUp(child.copyInheritedSettings(command));
}
