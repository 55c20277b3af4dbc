import type { ToolKind } from '../catalog/tools/tool.js';
import { firstOf, sum, words } from '../collections.js';
import { invocationsOf } from '../gather/tasks.js';
import type { Detected, StackFindings } from '../model/findings.js';
import type { CommandPurpose, ProjectCommand } from '../model/profile.js';
import type { Repository, Task } from '../model/repository.js';
import { joinPath, nameOf, relativePath } from '../paths.js';
import { setupCommands } from './setup-commands.js';
import { runsTool, TASK_NAMES } from './tools.js';

type Found = Pick<ProjectCommand, 'command' | 'source'>;
type Commands = Partial<Record<CommandPurpose, Found>>;

const PURPOSES: [CommandPurpose, ToolKind][] = [
  ['install', 'packageManager'],
  ['build', 'buildTool'],
  ['test', 'testFramework'],
  ['testOne', 'testFramework'],
  ['lint', 'linter'],
  ['format', 'formatter'],
  ['typecheck', 'typeChecker'],
];

/** Only plain words go into a guide that an agent will obey: no variable, URL, secret or second command. */
const PLAIN_COMMAND = /^[\w ./-]{1,70}$/;
const PLAIN_NAME = /^\w[\w:.-]{0,40}$/;
const JAVA_TASKS: Record<string, Partial<Record<'maven' | 'gradle', string>>> = {
  checkstyle: { gradle: 'checkstyleMain' },
  pmd: { maven: 'pmd:check', gradle: 'pmdMain' },
  spotbugs: { maven: 'spotbugs:check', gradle: 'spotbugsMain' },
  spotless: { maven: 'spotless:apply', gradle: 'spotlessApply' },
  'spring-javaformat': { maven: 'spring-javaformat:apply', gradle: 'format' },
};

/** A project's own task comes first, then the tool's usual command, then the line that CI runs. */
export function judgeCommands(stack: StackFindings, repository: Repository): ProjectCommand[] {
  const { scope, tools } = stack;
  const usual =
    scope.ecosystem === 'maven'
      ? javaCommands(stack, repository)
      : usualCommands(stack, repository);
  const manifests = new Set(
    scope.packages.flatMap((found) => found.manifests.map(({ path }) => path)),
  );
  const isCallable = ({ runner, file, name, body }: Task): boolean =>
    (runner === 'script' ? manifests.has(file) : runner !== 'ci' && runner !== 'other') &&
    PLAIN_NAME.test(name) &&
    !body.includes('no test specified');

  const endToEnd = endToEndTask(stack, repository.tasks.get(scope.home)?.filter(isCallable) ?? []);
  const commandFor = (purpose: CommandPurpose, kind: ToolKind): ProjectCommand | undefined => {
    if (endToEnd && kind === 'testFramework') return endToEndCommand(purpose, endToEnd, stack);
    const [tool] = tools[kind];
    const ownTask = (folder: string): ProjectCommand | undefined => {
      const tasks = repository.tasks.get(folder)?.filter(isCallable) ?? [];
      const task =
        firstOf(TASK_NAMES[kind] ?? [], (name) =>
          tasks.find((candidate) => candidate.name === name),
        ) ??
        (tool && purpose !== 'build' && purpose !== 'typecheck'
          ? taskRunningOnly(tool, purpose, tasks)
          : undefined);
      return task && { purpose, folder, command: taskCommand(task, stack), source: task.file };
    };
    const folder = folderFor(tool, stack);
    const fromTask =
      purpose === 'install' || purpose === 'testOne'
        ? undefined
        : (ownTask(scope.home) ?? ownTask(folder));
    const fallback = usual[purpose] && {
      purpose,
      folder: purpose === 'install' ? scope.home : folder,
      ...usual[purpose],
    };
    const known = fromTask ?? fallback;
    if (known) return known;
    const fromCi =
      tool && TASK_NAMES[kind] && purpose !== 'testOne'
        ? ciLine(tool, repository.tasks.get(scope.home) ?? [])
        : undefined;
    return fromCi && { purpose, folder: scope.home, ...fromCi };
  };
  const setup = setupCommands(stack, repository).map((step) => ({
    ...step,
    command: launched(step.command, stack, repository),
  }));
  return PURPOSES.flatMap(([purpose, kind]) => [
    commandFor(purpose, kind) ?? [],
    purpose === 'install' ? setup : [],
  ]).flat();
}

/** Templates leave a `test` script behind that finds nothing where every test is end to end. */
function endToEndTask({ scope, tools }: StackFindings, tasks: Task[]): Task | undefined {
  const [runner] = tools.testFramework;
  const running = runner ? tasks.filter((task) => runsTool(task, runner)) : [];
  const task = running.find(({ name }) => /^(test[:-])?e2e$/.test(name));
  if (!task || !running.some(({ name }) => name === 'test')) return undefined;
  // Jest and Vitest know a test by its name. Other runners may take any file of a test folder.
  const goesByName = runner?.id === 'jest' || runner?.id === 'vitest';
  const tests = scope.sources.filter(({ path, area }) =>
    goesByName ? /[./-](test|spec)\.\w+$|(^|\/)__tests__\//.test(path) : area === 'test',
  );
  return tests.length > 0 && tests.every(({ path }) => /\be2e\b/.test(path)) ? task : undefined;
}

/** One test also goes through the task, which names the runner's settings. */
function endToEndCommand(
  purpose: CommandPurpose,
  task: Task,
  stack: StackFindings,
): ProjectCommand | undefined {
  const command = taskCommand(task, stack);
  const found = { purpose, folder: task.folder, source: task.file };
  if (purpose === 'test') return { ...found, command };
  const [runner] = stack.tools.testFramework;
  const argument = /(--spec )?<file>$/.exec(runner?.runOne ?? '')?.[0];
  if (!argument || task.runner !== 'script' || /[&|;]/.test(task.body)) return undefined;
  const isNpm = (stack.tools.packageManager[0]?.id ?? 'npm') === 'npm';
  return { ...found, command: `${command}${isNpm ? ' --' : ''} ${argument}` };
}

/** A tool that only a member package has must be started there. Compilers work on a whole workspace. */
function folderFor(tool: Detected | undefined, { scope }: StackFindings): string {
  const folders =
    tool?.signs.flatMap(({ folder, kind }) =>
      folder !== undefined && kind !== 'run' ? [folder] : [],
    ) ?? [];
  const isPerPackage = ['npm', 'pypi', 'rubygems', 'composer'].includes(scope.ecosystem);
  return isPerPackage && !folders.includes(scope.home)
    ? (folders.find((folder) => folder !== '.') ?? scope.home)
    : scope.home;
}

/** A task under another name, such as `test:code`, whose whole job is to run the tool. */
function taskRunningOnly(tool: Detected, purpose: CommandPurpose, tasks: Task[]): Task | undefined {
  const candidates = tasks.filter(
    (task) =>
      runsTool(task, tool) &&
      !/&&|\bwatch\b|\n.*\S/.test(task.body.trim()) &&
      !/^(pre|post)/.test(task.name),
  );
  const rewrites = ({ body }: Task): boolean => /--(write|fix)\b|\s-w\b/.test(body);
  return candidates.find((task) => rewrites(task) === (purpose === 'format'));
}

function taskCommand({ runner, name }: Task, { scope, tools }: StackFindings): string {
  if (runner !== 'script') return `${runner} ${name}`;
  if (scope.ecosystem === 'composer') return `composer ${name}`;
  const manager = tools.packageManager[0]?.id ?? 'npm';
  return manager === 'deno' ? `deno task ${name}` : `${manager} run ${name}`;
}

function ciLine(tool: Detected, tasks: Task[]): Found | undefined {
  return firstOf(tasks, (task) => {
    const { runner, body, file } = task;
    const lines =
      runner === 'ci' && runsTool(task, tool) ? body.split('\n').map((line) => line.trim()) : [];
    const command = lines.find(
      (line) =>
        PLAIN_COMMAND.test(line) &&
        !/token|secret|password|key|\s(--version|-v|--help)$/i.test(line) &&
        runsTool({ invocations: invocationsOf(line) }, tool),
    );
    return command ? { command, source: file } : undefined;
  });
}

/** A tool's bare command, as this project has to start it. */
function launched(command: string, stack: StackFindings, repository: Repository): string {
  const { scope, tools } = stack;
  const [manager] = tools.packageManager;
  const home = scope.packages.find(({ folder }) => folder === scope.home);
  const [program] = words(command);
  if (scope.ecosystem === 'composer') return `vendor/bin/${command}`;
  if (scope.ecosystem === 'cargo' && home?.members.length)
    return command
      .replace(/^cargo (build|test|clippy)/, '$& --workspace')
      .replace('cargo fmt', '$& --all');
  if (scope.ecosystem === 'nuget') return withSolution(command, stack, repository);
  const exec = manager?.exec ?? (scope.ecosystem === 'npm' ? 'npx' : undefined);
  return exec && !['node', 'bun', 'deno', 'bazel', manager?.id].includes(program)
    ? `${exec} ${command}`
    : command;
}

function usualCommands(stack: StackFindings, repository: Repository): Commands {
  const { scope, tools } = stack;
  const usual = (tool: Detected | undefined, command: string | undefined): Found | undefined =>
    tool?.signs[0] && command
      ? { command: launched(command, stack, repository), source: tool.signs[0].file }
      : undefined;

  const commands: Commands = Object.fromEntries(
    PURPOSES.map(([purpose, kind]) => [purpose, usual(tools[kind][0], tools[kind][0]?.run)]),
  );
  const [runner] = tools.testFramework;
  // A runner that only a wrapper installs, as react-scripts does Jest, lacks its settings when started by name.
  const isReachable =
    scope.ecosystem !== 'npm' || !runner?.packages || runner.dependency !== undefined;
  commands.testOne = isReachable ? usual(runner, runner?.runOne) : undefined;
  if (runner?.id === 'minitest' && repository.files.has(joinPath(scope.home, 'bin/rails'))) {
    const source = joinPath(scope.home, 'bin/rails');
    Object.assign(commands, {
      test: { command: 'bin/rails test', source },
      testOne: { command: 'bin/rails test <file>:<line>', source },
    });
  }
  return { ...commands, install: installCommand(stack, repository) };
}

function installCommand(stack: StackFindings, repository: Repository): Found | undefined {
  const { scope, tools } = stack;
  const [manager] = tools.packageManager;
  const manifests =
    scope.packages.find(({ folder }) => folder === scope.home)?.manifests.map(({ path }) => path) ??
    [];
  const source = manager?.signs[0]?.file ?? manifests[0];
  if (source === undefined) return undefined;
  if (manager?.id === 'npm' && repository.files.has(joinPath(scope.home, 'package-lock.json')))
    return { command: 'npm ci', source };
  if (manager?.run)
    return {
      command:
        scope.ecosystem === 'nuget' ? withSolution(manager.run, stack, repository) : manager.run,
      source,
    };
  if (scope.ecosystem === 'npm') return { command: 'npm install', source };
  if (scope.ecosystem !== 'pypi') return undefined;

  const lists = manifests
    .map((path) => relativePath(scope.home, path))
    .filter((path) =>
      /^(requirements([-_/](base|dev|test|local))?|(dev|test)[-_]requirements)\.txt$/.test(path),
    );
  const isInstallable =
    tools.buildTool.some(({ weight = 1 }) => weight > 0.1) &&
    manifests.some((path) => /^(pyproject\.toml|setup\.py)$/i.test(nameOf(path)));
  const targets = [
    ...(isInstallable ? ['-e .'] : []),
    ...lists.sort((a, b) => a.length - b.length).map((path) => `-r ${path}`),
  ];
  return targets.length > 0 ? { command: `pip install ${targets.join(' ')}`, source } : undefined;
}

/** With several solutions in a folder, `dotnet` has to be told which. */
function withSolution(
  command: string,
  { scope }: StackFindings,
  { files, tasks }: Repository,
): string {
  const names = ['*.sln', '*.slnx', '*.*proj']
    .flatMap((pattern) => files.matching(scope.home, pattern))
    .map((path) => nameOf(path));
  const mentions = (name: string): number =>
    sum(tasks.get('.') ?? [], ({ body }) => body.split(name).length);
  const [chosen = ''] = names.sort((a, b) => mentions(b) - mentions(a));
  return names.length > 1 && PLAIN_NAME.test(chosen)
    ? command.replace(/^dotnet (restore|build|test|format)/, `$& ${chosen}`)
    : command;
}

function javaCommands({ scope, tools }: StackFindings, { files }: Repository): Commands {
  const [builder] = tools.buildTool;
  const source = builder?.signs[0]?.file;
  if (!source || (builder.id !== 'maven' && builder.id !== 'gradle')) return {};
  const id = builder.id;
  const [wrapper, program, build, one] =
    id === 'maven'
      ? ['mvnw', 'mvn', 'verify', '-Dtest=<Class>']
      : ['gradlew', 'gradle', 'build', '--tests <Class>'];
  const command = (task: string | undefined): Found | undefined =>
    task
      ? {
          command: `${files.has(joinPath(scope.home, wrapper)) ? `./${wrapper}` : program} ${task}`,
          source,
        }
      : undefined;
  const taskOf = ([tool]: Detected[]): string | undefined =>
    tool?.dependency ? JAVA_TASKS[tool.id]?.[id] : undefined;
  return {
    build: command(build),
    test: command('test'),
    testOne: command(`test ${one}`),
    lint: command(taskOf(tools.linter)),
    format: command(taskOf(tools.formatter)),
  };
}
