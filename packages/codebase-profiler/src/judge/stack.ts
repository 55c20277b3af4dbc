import { LANGUAGES, type Ecosystem, type Language } from '../catalog/languages.js';
import { firstOf, rankGroups } from '../collections.js';
import { locate } from '../gather/manifests/names.js';
import type { Detected, Scope, StackFindings } from '../model/findings.js';
import type { Declared, Manifest } from '../model/package.js';
import { UNKNOWN, type Evidence } from '../model/profile.js';
import type { Pin, Repository } from '../model/repository.js';
import { describeSigns } from './describe-signs.js';
import { detectFrameworks } from './frameworks.js';
import { mainCodeOf } from './scope.js';
import { findDependency } from './providers.js';
import { detectTools } from './tools.js';
import { EXAMPLE_COUNT } from './votes.js';

const RUNTIMES: Record<Ecosystem, string> = {
  npm: 'node',
  pypi: 'python',
  cargo: 'native',
  go: 'go',
  maven: 'jvm',
  nuget: 'dotnet',
  rubygems: 'ruby',
  composer: 'php',
};

export const NO_EVIDENCE: Evidence = { value: UNKNOWN, files: [] };

export function judgeStack(scope: Scope, repository: Repository): StackFindings {
  const tools = {
    framework: detectFrameworks(scope, repository),
    buildTool: detectTools('buildTool', scope, repository).filter(
      (tool) => !isMerelyInstalled(tool),
    ),
    testFramework: detectTools('testFramework', scope, repository),
    linter: detectTools('linter', scope, repository),
    formatter: detectTools('formatter', scope, repository),
    typeChecker: detectTools('typeChecker', scope, repository),
    packageManager: detectTools('packageManager', scope, repository),
  };
  const language = judgeLanguage(scope);
  const runtime = runtimeOf(scope, tools.packageManager[0]?.id);
  const packages = scope.packages.toSorted(
    (a, b) => (scope.weights.get(b.folder) ?? 0) - (scope.weights.get(a.folder) ?? 0),
  );
  const manifests = packages.flatMap((found) => found.manifests);
  const stated = (field: 'languageVersion' | 'runtimeVersion'): Pin | undefined =>
    firstOf(manifests, (manifest: Manifest) =>
      /\d/.test(manifest[field] ?? '')
        ? { version: manifest[field] ?? '', file: manifest.path }
        : undefined,
    );
  const pin = repository.pinOf(scope.ecosystem === 'cargo' ? 'rust' : runtime, scope.home);

  // The manifest says what the code may use; a version manager's file, what it is run with.
  let languageVersion =
    stated('languageVersion') ?? (scope.ecosystem === 'nuget' ? undefined : pin);
  let runtimeVersion =
    scope.ecosystem === 'nuget'
      ? (stated('runtimeVersion') ?? pin)
      : (pin ?? stated('runtimeVersion') ?? languageVersion);
  if (scope.ecosystem === 'cargo') runtimeVersion = undefined;
  if (scope.ecosystem === 'npm') {
    languageVersion =
      language.value === 'typescript'
        ? pinOf(firstOf(packages, (found) => findDependency(found, 'typescript')))
        : undefined;
    runtimeVersion = pin ?? (runtime === 'node' ? stated('runtimeVersion') : undefined);
  }
  return {
    scope,
    tools,
    claims: {
      language,
      languageVersion: versionClaim(languageVersion, scope.ecosystem),
      framework: toolClaim(tools.framework),
      frameworkVersion: versionClaim(pinOf(tools.framework[0]?.dependency)),
      runtime: {
        value: runtime,
        files:
          manifests.length > 0 ? manifests.slice(0, 1).map(({ path }) => path) : language.files,
      },
      runtimeVersion: versionClaim(runtimeVersion, scope.ecosystem, runtime === 'node'),
      buildTool: toolClaim(tools.buildTool),
      testFramework: toolClaim(tools.testFramework),
      linter: toolClaim(tools.linter),
      formatter: toolClaim(tools.formatter),
      packageManager: toolClaim(tools.packageManager),
    },
  };
}

/** A Python environment holds build backends whether or not the project is built with one. */
function isMerelyInstalled({ signs, dependency }: Detected): boolean {
  const format = locate(dependency?.file ?? '')[0]?.format;
  return (
    (format === 'requirements' || format === 'pipfile' || format === 'condaEnvironment') &&
    signs.every(({ kind }) => kind === 'declared')
  );
}

function judgeLanguage({ sources, ecosystem, packages }: Scope): Evidence {
  const mainCode = mainCodeOf(sources).filter(({ markers }) => !('markup-only' in markers));
  const [first, ...others] = rankGroups(mainCode, ({ language }) => language);
  if (!first) {
    const usesTypeScript = packages.some((found) => findDependency(found, 'typescript'));
    const candidates = (Object.keys(LANGUAGES) as Language[]).filter(
      (name) => LANGUAGES[name].ecosystem === ecosystem,
    );
    return {
      value: (usesTypeScript ? candidates[0] : candidates.at(-1)) ?? UNKNOWN,
      files: packages[0]?.manifests.map(({ path }) => path) ?? [],
    };
  }
  const [value, files] = first;
  return {
    value,
    files: files.slice(0, EXAMPLE_COUNT).map(({ path }) => path),
    count: files.length,
    total: mainCode.length,
    share: Math.floor((files.length / mainCode.length) * 1000) / 1000,
    ...(others.length > 0 && {
      alternatives: Object.fromEntries(others.map(([name, group]) => [name, group.length])),
    }),
  };
}

function runtimeOf({ ecosystem, sources, packages }: Scope, manager: string | undefined): string {
  if (ecosystem !== 'npm') return RUNTIMES[ecosystem];
  // Bun is often only the installer.
  const usesBun = (): boolean =>
    sources.some(({ imports }) => imports.some(({ specifier }) => /^bun(:|$)/.test(specifier))) ||
    packages.some((found) => findDependency(found, '@types/bun bun-types'));
  if (manager === 'bun' && usesBun()) return 'bun';
  return manager === 'deno' ? 'deno' : RUNTIMES.npm;
}

function toolClaim([tool, ...others]: Detected[]): Evidence {
  if (!tool) return NO_EVIDENCE;
  const alternatives = Object.fromEntries(others.map(({ id, signs }) => [id, signs.length]));
  return { value: tool.id, ...describeSigns(tool), ...(others.length > 0 && { alternatives }) };
}

function pinOf(dependency: Declared | undefined): Pin | undefined {
  const version = dependency?.version ?? dependency?.range;
  return dependency && version ? { version, file: dependency.file } : undefined;
}

/** Major and minor of a version, or of the lowest one that a range allows. */
function versionClaim(pin: Pin | undefined, ecosystem?: Ecosystem, majorOnly = false): Evidence {
  const lowerBound = pin?.version.split(/,\s*/).find((bound) => !/^[<!]/.test(bound)) ?? '';
  const [, major, minor] = /^(?:[\s^~>=v([]|go)*(\d+)(?:\.(\d+))?/.exec(lowerBound) ?? [];
  if (!pin || !major) return NO_EVIDENCE;
  // Java 8 was once called 1.8.
  const javaVersion = major === '1' ? minor : major;
  const value = majorOnly
    ? `${major}.x`
    : ecosystem === 'maven'
      ? javaVersion
      : [major, minor].filter(Boolean).join('.');
  return { value: value ?? UNKNOWN, files: [pin.file], signs: [`${pin.version}: ${pin.file}`] };
}
