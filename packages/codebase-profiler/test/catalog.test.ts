// Every entry of the tool tables gets a miniature project, so an entry that nothing can match fails.
import { expect, test } from 'vitest';
import { knownPackage } from '../src/catalog/packages/index.js';
import { TOOLS } from '../src/catalog/tools/index.js';
import { profileOf } from './helpers.js';

const pom = (names) =>
  `<project><groupId>demo</groupId><dependencies>${names
    .map((name) => name.split(':'))
    .map(
      ([group, artifact = 'core']) =>
        `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId></dependency>`,
    )
    .join('')}</dependencies></project>`;

const ECOSYSTEMS = {
  npm: {
    extension: 'ts',
    source: (name) => `import '${name}';`,
    manifest: (names) => ({
      'package.json': { dependencies: Object.fromEntries(names.map((name) => [name, '1.2.3'])) },
    }),
  },
  pypi: {
    extension: 'py',
    source: (name) => `import ${name}`,
    manifest: (names) => ({
      'pyproject.toml': `[project]\ndependencies = ${JSON.stringify(names)}`,
    }),
  },
  cargo: {
    extension: 'rs',
    source: (name) => `use ${name}::x;`,
    manifest: (names) => ({
      'Cargo.toml': `[dependencies]\n${names.map((name) => `${name} = "1"`).join('\n')}`,
    }),
  },
  go: {
    extension: 'go',
    source: (name) => `package a\nimport "${name}"\n`,
    manifest: (names) => ({
      'go.mod': `module demo\n${names.map((name) => `require ${name} v1.2.3`).join('\n')}`,
    }),
  },
  maven: {
    extension: 'java',
    source: (name) => `import ${name}.X;`,
    manifest: (names) => ({ 'pom.xml': pom(names) }),
  },
  nuget: {
    extension: 'cs',
    source: (name) => `using ${name};`,
    manifest: (names) => ({
      'A.csproj': `<Project><ItemGroup>${names.map((name) => `<PackageReference Include="${name}" />`).join('')}</ItemGroup></Project>`,
    }),
  },
  rubygems: {
    extension: 'rb',
    source: (name) => `require "${name}"`,
    manifest: (names) => ({ Gemfile: names.map((name) => `gem "${name}"`).join('\n') }),
  },
  composer: {
    extension: 'php',
    source: (name) => `<?php use ${name}\\X;`,
    manifest: (names) => ({
      'composer.json': { require: Object.fromEntries(names.map((name) => [name, '^1'])) },
    }),
  },
};

const first = (list) => list?.split(' ')[0].replaceAll('*', 'x');
const entries = Object.entries(TOOLS).flatMap(([ecosystem, table]) =>
  Object.entries(table).flatMap(([kind, tools]) =>
    kind === 'typeChecker'
      ? []
      : Object.entries(tools).map(([id, entry]) => ({ ecosystem, kind, id, entry })),
  ),
);
// Beside Maven's or Go's own tool, these are only ever the second answer.
const NEVER_FIRST = ['ant', 'gradle', 'goimports'];

test.each(entries.filter(({ id }) => !NEVER_FIRST.includes(id)))(
  '$ecosystem $kind: $id',
  async ({ ecosystem, kind, id, entry }) => {
    const { extension, source, manifest } = ECOSYSTEMS[ecosystem];
    const files = {
      ...manifest(entry.packages ? [first(entry.packages)] : []),
      [`src/main.${extension}`]: '',
    };
    if (entry.imports)
      files[`${kind === 'framework' ? 'src' : 'tests'}/uses.${extension}`] = source(
        first(entry.imports),
      );
    if (entry.commands)
      files['.github/workflows/ci.yml'] =
        `jobs:\n  a:\n    steps:\n      - run: ${entry.commands.split(', ')[0]}`;
    if (entry.files && !entry.packages)
      files[first(entry.files)] ??= first(entry.files).endsWith('.json') ? '{}' : '';
    if (ecosystem === 'pypi' && entry.sections?.startsWith('tool.'))
      files['pyproject.toml'] += `\n[${first(entry.sections)}]`;

    expect((await profileOf(files))[kind]).toBe(id);
  },
);

test('a tool supersedes only tools of its own table', () => {
  const dangling = entries.flatMap(
    ({ ecosystem, kind, entry }) =>
      entry.supersedes?.split(' ').filter((id) => !(id in TOOLS[ecosystem][kind])) ?? [],
  );
  expect(dangling).toEqual([]);
});

test.each([
  ['npm', '@nestjs/typeorm', 'ORM'],
  ['npm', '@nestjs/terminus', 'NestJS module'],
  ['go', 'github.com/labstack/echo/v4', 'Web framework'],
  ['maven', 'org.springframework.boot:spring-boot-starter-data-jpa', 'ORM'],
  ['pypi', 'express', undefined],
])('the purpose of %s %s is %s', (ecosystem, name, purpose) => {
  expect(knownPackage(ecosystem, name)?.purpose).toBe(purpose);
});
