import { Argument, Command, Option } from 'commander';
import type { Io } from '../../io.js';
import { formatOption, outputOption } from '../../output.js';
import type {
  ResumeFlags,
  RunFlags,
  StatusFlags,
  StepFlags,
  StepName,
} from './pipeline-actions.js';

export function pipelineCommand(io: Io): Command {
  const actions = (): Promise<typeof import('./pipeline-actions.js')> =>
    import('./pipeline-actions.js');
  const rootOption = (): Option =>
    new Option('--root <dir>', 'the folder that holds runs/').default('.assay');
  const runArgument = (): Argument => new Argument('[run]', 'a run id (default: the latest)');

  const pipeline = new Command('pipeline').description(
    'Analyze, review and report on a JSON file, in a run that survives a crash',
  );
  pipeline
    .command('run')
    .description('Start a run')
    .argument('<file>', 'a JSON file whose root is an object')
    .addOption(rootOption())
    .option('--run-id <id>', 'name the run (default: the time and a random suffix)')
    .action(async (file: string, flags: RunFlags) => (await actions()).run(io, file, flags));
  pipeline
    .command('resume')
    .description('Go on with a run, and redo the steps that are out of date')
    .addArgument(runArgument())
    .addOption(rootOption())
    .option('--input <file>', 'the input, if it has moved or another tool began the run')
    .action(async (runId: string | undefined, flags: ResumeFlags) =>
      (await actions()).resume(io, runId, flags),
    );
  pipeline
    .command('status')
    .description('Show where a run stands')
    .addArgument(runArgument())
    .addOption(rootOption())
    .addOption(formatOption(['terminal', 'json']))
    .addOption(outputOption())
    .action(async (runId: string | undefined, flags: StatusFlags) =>
      (await actions()).status(io, runId, flags),
    );
  pipeline
    .command('step')
    .description('Run one step for an orchestrator of your own')
    .addArgument(
      new Argument('<step>', 'the step to run').choices(['analyzer', 'reviewer', 'reporter']),
    )
    .requiredOption('--context <file>', "a JSON file of the step's inputs, such as input_path")
    .action(async (step: StepName, flags: StepFlags) => (await actions()).step(io, step, flags));
  return pipeline;
}
