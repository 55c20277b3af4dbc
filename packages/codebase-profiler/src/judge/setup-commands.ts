// What has to be done once, after the install, before a build or a test can work.
import { words } from '../collections.js';
import { runs } from '../gather/tasks.js';
import type { StackFindings } from '../model/findings.js';
import type { ProjectCommand } from '../model/profile.js';
import type { Repository, Task } from '../model/repository.js';
import { joinPath, relativePath } from '../paths.js';
import { findDependency } from './providers.js';

interface SchemaTool {
  /** The packages that show where it is used. */
  packages: string;
  /** How scripts and CI start it. */
  commands: string[];
  run: string;
}

const SCHEMA_TOOLS: SchemaTool[] = [
  { packages: 'alembic', commands: ['alembic upgrade'], run: 'alembic upgrade head' },
  {
    packages: 'sqlx',
    commands: ['sqlx db setup', 'sqlx database setup', 'sqlx migrate run'],
    run: 'sqlx database setup',
  },
  { packages: 'diesel', commands: ['diesel setup', 'diesel migration run'], run: 'diesel setup' },
  { packages: 'prisma', commands: ['prisma migrate deploy'], run: 'prisma migrate deploy' },
];

/** The commands are bare: the caller adds the package manager's launcher. */
export function setupCommands(stack: StackFindings, repository: Repository): ProjectCommand[] {
  return [...browserSetup(stack), ...schemaSetup(stack, repository)];
}

/** Playwright's package comes without its browsers. */
function browserSetup({ scope, tools }: StackFindings): ProjectCommand[] {
  const [runner] = tools.testFramework;
  if (scope.ecosystem !== 'npm' || runner?.id !== 'playwright') return [];
  const sign = runner.signs.find(({ kind }) => kind === 'declared');
  return sign?.folder
    ? [
        {
          purpose: 'install',
          folder: sign.folder,
          command: 'playwright install',
          source: sign.file,
        },
      ]
    : [];
}

/** Many suites make their own tables, so only where CI migrates a database to test against. */
function schemaSetup({ scope }: StackFindings, repository: Repository): ProjectCommand[] {
  return SCHEMA_TOOLS.flatMap(({ packages, commands, run }) => {
    const user = scope.packages.find((found) => findDependency(found, packages));
    if (!user) return [];
    const task = testedWith(user.folder, repository).find((candidate) =>
      commands.some((command) => runs(candidate, command)),
    );
    return task ? { purpose: 'install', folder: user.folder, command: run, source: task.file } : [];
  });
}

/** The CI workflows that test, and the scripts of this folder that they name. */
function testedWith(folder: string, { tasks }: Repository): Task[] {
  const workflows = (tasks.get('.') ?? []).filter(
    ({ runner, body }) => runner === 'ci' && /\b(py)?tests?\b/.test(body),
  );
  const named = new Set(workflows.flatMap(({ body }) => words(body).map((word) => joinPath(word))));
  const scripts = (tasks.get(folder) ?? []).filter(({ runner, file, name }) =>
    runner === 'other'
      ? named.has(file) || named.has(relativePath(folder, file))
      : runner !== 'ci' && named.has(name),
  );
  return [...workflows, ...scripts];
}
