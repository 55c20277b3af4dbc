import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../src/program.js';
import { repositoryRoot } from './helpers/cli.js';

/** What a script can depend on. Descriptions are left out, so that rewording one is no change. */
function describeCommand(command, parents = []) {
  const path = [...parents, command.name()];
  const withValues = (label, { argChoices, defaultValue }) =>
    [
      label,
      argChoices?.join('|'),
      defaultValue !== undefined && `(default ${JSON.stringify(defaultValue)})`,
    ]
      .filter(Boolean)
      .join(' ');
  const operands = command.registeredArguments.map((argument) => {
    const name = `${argument.name()}${argument.variadic ? '...' : ''}`;
    return withValues(argument.required ? `<${name}>` : `[${name}]`, argument);
  });
  const flags = command.options.map((option) => withValues(option.flags, option)).sort();
  return [
    [[...path, ...operands].join(' '), ...flags].join('\n  '),
    ...command.commands.flatMap((child) => describeCommand(child, path)),
  ];
}

test('the CLI has the recorded commands and flags (`npm run api` records a change)', async () => {
  const commands = describeCommand(createProgram({ cwd: '.', env: {} })).sort();
  await expect(`${commands.join('\n\n')}\n`).toMatchFileSnapshot(
    join(repositoryRoot, 'api', 'cli.txt'),
  );
});
