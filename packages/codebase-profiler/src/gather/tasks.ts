// The commands that a project runs: its scripts, make targets, CI steps and hooks. Read, never run.
import { groupBy, listed, remember, unique, words, wordSet } from '../collections.js';
import type { Package } from '../model/package.js';
import type { Task } from '../model/repository.js';
import { folderOf, joinPath, nameOf } from '../paths.js';
import { entriesAt, isRecord, textsIn } from './formats.js';
import { parseYaml } from './other-formats.js';
import type { ProjectFiles } from './project-files.js';

/** Commands that go on to run one of their arguments. */
const LAUNCHERS =
  wordSet(`npx pnpx bunx npm pnpm yarn bun node tsx uv uvx poetry pdm pipenv hatch rye pipx python python3 coverage
  bundle composer php cross-env cross-env-shell env dotenv dotenvx env-cmd nyc c8 concurrently time sudo exec xvfb-run xargs sh bash
  docker docker-compose if then test ! run session.run retry govendor`);
const INSTALLS = wordSet('install add i require remove');
const SCRIPT_RUNNERS = wordSet(
  'npm pnpm yarn bun composer run-s run-p npm-run-all npm-run-all2 concurrently make just task',
);
const ELSEWHERE = /\s(--(cwd|dir|prefix|filter|workspaces?|recursive)|-[CFrw]|workspaces?)\b/;
const COMMAND_KEYS = wordSet(
  'run script before_script command commands cmd cmds entry uses id bash pwsh',
);

const CI_FILE =
  /^(\.github\/(workflows|actions)\/.+|\.(circleci|buildkite|woodpecker|forgejo|gitea)\/.+|\.(gitlab-ci|travis|drone)|(azure|bitbucket)-pipelines|\.?appveyor)\.ya?ml$/;
const HOOK_CONFIG = /^(\.pre-commit-config|\.?lefthook)\.ya?ml$/;
const SHELL_FILE =
  /^(\.husky\/[\w-]+|\.githooks\/.+|(scripts?|bin|ci|hack)\/([\w-]+\.sh|ci|lint|test|format|check|build)|tox\.ini|noxfile\.py|Jenkinsfile|\.lintstagedrc.*|lint-staged\.config\..*)$/;

type Bodies = [name: string, body: string][];

export function readTasks(files: ProjectFiles, packages: Package[]): Task[] {
  const tasks = packages.flatMap(({ folder, manifests }) =>
    manifests.flatMap(({ path, scripts = {} }) =>
      toTasks(path, folder, 'script', Object.entries(scripts)),
    ),
  );
  followIntoMembers(tasks, packages);
  const folders = new Set(['.', ...packages.map(({ folder }) => folder)]);
  for (const path of files.paths) {
    const name = nameOf(path);
    const folder = folders.has(folderOf(path)) ? folderOf(path) : folderOf(folderOf(path));
    const add = (runner: Task['runner'], read: (text: string) => Bodies, home = folder): void => {
      for (const task of toTasks(path, home, runner, files.parse(path, read) ?? []))
        tasks.push(task);
    };
    if (CI_FILE.test(path)) add('ci', yamlCommands, '.');
    else if (HOOK_CONFIG.test(path)) add('other', yamlCommands);
    else if (!folders.has(folder)) continue;
    else if (SHELL_FILE.test(folder === '.' ? path : path.slice(folder.length + 1)))
      add('other', looseCommands);
    else if (folder !== folderOf(path)) continue;
    else if (/^(GNU)?makefile$/i.test(name)) add('make', recipes);
    else if (/^\.?justfile$/i.test(name)) add('just', recipes);
    else if (/^Taskfile\.ya?ml$/i.test(name)) add('task', taskfileTasks);
  }
  return tasks;
}

/** `yarn --cwd app build` and `pnpm --filter app build` run what that package's script runs. */
function followIntoMembers(scripts: Task[], packages: Package[]): void {
  const folderByName = new Map(packages.map(({ name, folder }) => [name, folder]));
  const byFolder = groupBy(scripts, ({ folder }) => folder);
  for (const script of scripts) {
    const tokens = words(script.body.replace(/["'=]/g, ' ')).slice(0, 100);
    if (!ELSEWHERE.test(script.body) && !tokens.includes('cd')) continue;
    const folders = tokens
      .map((token) => folderByName.get(token) ?? joinPath(script.folder, token))
      .filter((folder) => folder !== script.folder);
    const called = folders
      .flatMap((folder) => byFolder.get(folder) ?? [])
      .filter(({ name }) => tokens.includes(name));
    script.invocations = unique([
      ...script.invocations,
      ...called.flatMap(({ invocations }) => invocations),
    ]);
  }
}

const programsByTask = new WeakMap<string[], Map<string, string[]>>();

export function runs({ invocations }: Pick<Task, 'invocations'>, command: string): boolean {
  const programOf = (line: string): string => line.slice(0, line.indexOf(' '));
  // Each task is asked about every tool of the catalog.
  const byProgram = remember(programsByTask, invocations, () => groupBy(invocations, programOf));
  return (
    byProgram
      .get(listed(command)[0] ?? '')
      ?.some((invocation) => invocation.startsWith(`${command} `)) ?? false
  );
}

function toTasks(file: string, folder: string, runner: Task['runner'], bodies: Bodies): Task[] {
  const byName = new Map(
    bodies.map(([name, body]) => [
      name,
      { own: invocationsOf(body), calls: name ? namesCalledBy(body) : [] },
    ]),
  );
  return bodies.map(([name, body]) => {
    const reached = new Set([name]);
    for (const caller of reached) {
      for (const called of byName.get(caller)?.calls ?? []) {
        const matches = called.endsWith('*')
          ? [...byName.keys()].filter((other) => other.startsWith(called.replace(/\*+$/, '')))
          : [called];
        for (const match of matches) if (byName.has(match) && reached.size < 50) reached.add(match);
      }
    }
    return {
      file,
      folder,
      runner,
      name,
      body,
      invocations: unique([...reached].flatMap((task) => byName.get(task)?.own ?? [])),
    };
  });
}

function commandsOf(body: string): string[][] {
  return (
    body
      .replaceAll('\\\n', ' ')
      // A variable usually bears the name of the tool that it holds: `$(GOLANGCI_LINT) run`.
      .replace(/\$[({]([A-Z_]+)[)}]/g, (_all, name: string) =>
        name.toLowerCase().replaceAll('_', '-'),
      )
      .split(/[\n;|&`]|\$\(/)
      .map((command) =>
        words(
          command
            .replace(/(^|\s)#.*/, '')
            .replace(/["'()]/g, ' ')
            .replace(/^\s*[@-]+/, ''),
        ).slice(0, 40),
      )
      .map((tokens) => tokens.filter((token) => !/^[A-Z_]\w*=|^\+\w/.test(token)))
      .filter((tokens) => tokens.length > 0)
  );
}

export function invocationsOf(body: string): string[] {
  return commandsOf(body).flatMap((tokens) => {
    const programs = tokens.map((token) =>
      nameOf(token).replace(/(?<=.)@.*|\.(phar|exe|[cm]?js)$/, ''),
    );
    const [first = '', second] = programs;
    const launches =
      (LAUNCHERS.has(first) || (first === 'go' && (second === 'run' || second === 'tool'))) &&
      !tokens.some((token) => INSTALLS.has(token));
    const starts = launches ? programs.keys() : [0];
    return [...starts].map(
      (start) => `${[programs[start], ...tokens.slice(start + 1)].join(' ')} `,
    );
  });
}

function namesCalledBy(body: string): string[] {
  const composerCalls = body.match(/(?<=^@)[\w:-]+$/gm) ?? [];
  const calls = commandsOf(body)
    .filter((tokens) => SCRIPT_RUNNERS.has(tokens[0] ?? '') && !ELSEWHERE.test(tokens.join(' ')))
    .flatMap((tokens) => tokens.slice(1).map((token) => token.replace(/^p?npm:/, '')));
  return [...composerCalls, ...calls];
}

/** Make and just: a target, what it depends on, and indented commands. */
function recipes(text: string): Bodies {
  return text.split(/\n(?=[^\s#])/).flatMap((block): Bodies => {
    const [header = '', ...lines] = block.split('\n');
    const [, name, needs = ''] = /^@?(\w[\w./-]*)(?: [^:=]*)?:(?![:=])([^#]*)/.exec(header) ?? [];
    return name ? [[name, [needs.trim() && `make ${needs}`, ...lines].join('\n')]] : [];
  });
}

function taskfileTasks(text: string): Bodies {
  return entriesAt(parseYaml(text), 'tasks').map(([name, task]) => [
    name,
    (isRecord(task) ? commandsIn(task) : textsIn(task)).join('\n'),
  ]);
}

function yamlCommands(text: string): Bodies {
  return [['', commandsIn(parseYaml(text)).join('\n')]];
}

function commandsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(commandsIn);
  // actions-rs/cargo names a subcommand apart from its program.
  if (isRecord(value) && String(value.uses).startsWith('actions-rs/cargo'))
    return commandsIn(value.with).map((command) => `cargo ${command}`);
  return entriesAt(value).flatMap(([key, inner]) =>
    COMMAND_KEYS.has(key) && !isRecord(inner) ? textsIn(inner) : commandsIn(inner),
  );
}

/** Shell, INI or code that lists commands: each value and each list item is taken for one. */
function looseCommands(text: string): Bodies {
  return [['', text.replace(/^\s*(commands|deps)\s*=|["']:|\[/gm, '\n').replaceAll(',', ' ')]];
}
