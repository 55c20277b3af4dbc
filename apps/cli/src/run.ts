import { AssayError } from '@assay/contracts';
import { terminalText } from '@assay/support/report';
import { CommanderError } from 'commander';
import { EXIT, type Io } from './io.js';
import { createProgram } from './program.js';
import { clearStatus } from './status-line.js';

/** The one place where an error becomes a message and an exit code. */
export async function run(argv: string[], io: Io): Promise<void> {
  const program = createProgram(io);
  try {
    await program.parseAsync(argv, { from: 'user' });
  } catch (error) {
    clearStatus(io);
    if (error instanceof CommanderError) {
      io.setExitCode(error.exitCode === 0 ? EXIT.passed : EXIT.couldNotRun);
    } else if (!io.signal.aborted) {
      io.stderr.write(describeError(error, program.getOptionValue('verbose') === true));
      io.setExitCode(EXIT.couldNotRun);
    }
  }
  if (io.signal.aborted) io.setExitCode(EXIT.interrupted);
}

function describeError(error: unknown, verbose: boolean): string {
  const message = error instanceof Error ? error.message : String(error);
  const lines =
    error instanceof AssayError
      ? [`error: ${message}`, error.hint]
      : [
          `error: Assay failed unexpectedly: ${message}`,
          'Run it again with --verbose for the stack.',
        ];
  if (verbose && error instanceof Error) lines.push(error.stack);
  return lines
    .flatMap((text) => text?.split('\n') ?? [])
    .map((line) => `${terminalText(line)}\n`)
    .join('');
}
