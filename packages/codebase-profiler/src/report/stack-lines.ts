// The guide's commands and stack.
import { languageLabel } from '../catalog/languages.js';
import { SHAPING_PURPOSES } from '../catalog/packages/entry.js';
import type { ToolKind } from '../catalog/tools/tool.js';
import { groupBy } from '../collections.js';
import type { Findings, StackFindings } from '../model/findings.js';
import { ESSENTIAL, type Statement } from '../model/guide.js';
import type { CommandPurpose, Evidence } from '../model/profile.js';
import { code, isKnown, listSome } from './words.js';

const COMMAND_LABELS: Record<CommandPurpose, string> = {
  install: 'Install',
  build: 'Build',
  test: 'Test',
  testOne: 'One test',
  lint: 'Lint',
  format: 'Format',
  typecheck: 'Type check',
};
const TOOL_LABELS: [ToolKind, string][] = [
  ['buildTool', 'Build Tool'],
  ['testFramework', 'Test Framework'],
  ['linter', 'Linter'],
  ['formatter', 'Formatter'],
  ['packageManager', 'Package Manager'],
];
const RUNTIME_LABELS: Record<string, string> = {
  node: 'Node',
  bun: 'Bun',
  deno: 'Deno',
  dotnet: '.NET',
};

const stating = (text: string, worth = ESSENTIAL): Statement => ({ claim: text, text, worth });

const placeOf = (folder: string): string => (folder === '.' ? '' : ` in ${code(folder)}`);

export function commandLines({ commands }: Findings): Statement[] {
  return commands.map(({ purpose, command, folder }, index) => {
    const label = commands[index - 1]?.purpose === purpose ? 'Then' : COMMAND_LABELS[purpose];
    return stating(`${label}: ${code(command)}${placeOf(folder)}`);
  });
}

function withVersion(name: string, version: Evidence): string {
  return isKnown(version) ? `${name} ${version.value}` : name;
}

function toolLabel({ tools }: StackFindings, kind: ToolKind, rank = 0): string | undefined {
  const tool = tools[kind][rank];
  return tool && (tool.label ?? tool.id);
}

export function stackLines(
  stack: StackFindings,
  { parts, otherStacks, dependencies, monorepo }: Findings,
): Statement[] {
  const { language, languageVersion, frameworkVersion, runtime, runtimeVersion } = stack.claims;
  const runtimeLabel = RUNTIME_LABELS[runtime.value];
  const host =
    runtimeLabel && isKnown(runtimeVersion)
      ? ` on ${withVersion(runtimeLabel, runtimeVersion)}`
      : '';
  const framework = toolLabel(stack, 'framework');
  const summary = (part: StackFindings): string =>
    toolLabel(part, 'framework') ?? languageLabel(part.claims.language.value);
  const different = parts.filter(
    (part) =>
      part.scope.ecosystem === stack.scope.ecosystem &&
      part.tools.framework.length > 0 &&
      summary(part) !== framework,
  );
  const core = [
    isKnown(language)
      ? `**Language**: ${withVersion(languageLabel(language.value), languageVersion)}${host}`
      : undefined,
    framework && `**Framework**: ${withVersion(framework, frameworkVersion)}`,
    ...TOOL_LABELS.map(([kind, label]) => {
      const [first, second] = stack.tools[kind];
      // A runner-up is worth naming when it is a true second answer, or the browser runner.
      const isAlsoUsed =
        first &&
        second &&
        (kind === 'testFramework'
          ? second.signs.length > 1
          : kind !== 'packageManager' && second.score >= first.score * 0.9);
      return (
        first &&
        `**${label}**: ${toolLabel(stack, kind)}${isAlsoUsed ? `, also ${toolLabel(stack, kind, 1)}` : ''}`
      );
    }),
    ...otherStacks.map(({ stack: other, commands }) => {
      const names = [languageLabel(other.claims.language.value), toolLabel(other, 'framework')]
        .filter(Boolean)
        .join(', ');
      const main = [
        ...groupBy(
          commands.filter(({ purpose }) => ['install', 'build', 'test', 'lint'].includes(purpose)),
          ({ folder }) => folder,
        ),
      ].map(
        ([folder, some]) => some.map(({ command }) => code(command)).join(', ') + placeOf(folder),
      );
      const largest =
        parts.find(({ scope }) => scope.ecosystem === other.scope.ecosystem)?.scope.home ?? '.';
      return `**Also** ${names}${largest === '.' ? '' : ` (${code(largest)})`}${main.length > 0 ? `: ${main.join('; ')}` : ''}`;
    }),
  ];
  const shaping = dependencies
    .filter(({ purpose }) => SHAPING_PURPOSES.has(purpose))
    .map(({ name }) => name)
    .sort();
  const imported = dependencies.filter(
    ({ importers, category, name }) =>
      importers > 1 &&
      category !== 'Testing' &&
      category !== 'Dev/Build' &&
      !shaping.includes(name),
  );
  const frameworks = different.map((part) => `${code(part.scope.home)} (${summary(part)})`);
  const largest = parts.slice(0, 4).map(({ scope }) => code(scope.home));
  return [
    ...core.flatMap((text) => (text ? [stating(text)] : [])),
    shaping.length > 0 &&
      stating(
        `**Built with**: ${listSome(
          shaping.map((name) => code(name)),
          8,
        )}`,
        85,
      ),
    imported.length > 0 && {
      claim: 'imported',
      text: `**Most imported**: ${imported
        .slice(0, 5)
        .map(({ name }) => code(name))
        .join(', ')}`,
      worth: 20,
    },
    frameworks.length > 0 && {
      claim: 'parts',
      text: `**Other parts**: ${listSome(frameworks, 4)}`,
      worth: 70,
    },
    monorepo.value === 'true' &&
      largest.length > 0 && {
        claim: 'workspace',
        text: `**Workspace**: ${monorepo.count} packages; the largest are ${largest.join(', ')}`,
        worth: 45,
      },
  ].filter((line) => line !== false);
}
