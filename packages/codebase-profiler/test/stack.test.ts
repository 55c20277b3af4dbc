import { expect, test } from 'vitest';
import { analyse, profileOf, several } from './helpers.js';

const react = "import { useState } from 'react';\nexport const App = () => <p />;";

const CASES = {
  'examples have no vote': [
    {
      'package.json': {
        devDependencies: { typescript: '^5.4.2', tsup: '8' },
        scripts: { build: 'yarn clean && tsup' },
      },
      'tsconfig.json': '{ /* note */ "extends": "@absent/config", }',
      'src/store.ts': '',
      'examples/todo/package.json': { dependencies: { react: '18' } },
      ...several(5, (n) => [`examples/todo/a${n}.js`, react]),
    },
    {
      language: 'typescript',
      languageVersion: '5.4',
      framework: 'unknown',
      buildTool: 'tsup',
      monorepo: false,
    },
  ],
  "a member's framework answers for the workspace, and an example's does not": [
    {
      'package.json': {
        workspaces: ['app', 'examples/*'],
        scripts: { build: 'yarn --cwd ./app build' },
        packageManager: 'yarn@4.0.0',
      },
      'tsconfig.json': '{}',
      'package-lock.json': '{}',
      'app/package.json': {
        dependencies: { react: '^19.0.0' },
        scripts: { build: 'tsc && vite build' },
      },
      'app/main.tsx': react,
      'examples/ssr/package.json': { dependencies: { next: '15' } },
      'examples/ssr/next.config.js': '',
    },
    { framework: 'react', buildTool: 'vite', packageManager: 'yarn', monorepo: true },
  ],
  'a development dependency is the framework when the code confirms it': [
    {
      'package.json': {
        devDependencies: { '@sveltejs/kit': '2', svelte: '5', typescript: '5' },
        scripts: { lint: 'prettier --check .' },
      },
      'pnpm-workspace.yaml': 'onlyBuiltDependencies: [esbuild]',
      'src/routes/+page.svelte': "<script>import { page } from '$app/state';</script>",
    },
    {
      language: 'javascript',
      framework: 'sveltekit',
      linter: 'unknown',
      formatter: 'prettier',
      monorepo: false,
    },
  ],
  'a framework that only tests import is none': [
    {
      'package.json': { devDependencies: { express: '4' } },
      'lib/a.js': '',
      'test/a.js': "require('express');",
    },
    { framework: 'unknown' },
  ],
  'an HTTP client is no web framework': [
    { 'requirements.txt': 'aiohttp', 'bot.py': 'import aiohttp' },
    { framework: 'unknown' },
  ],
  'the most specific framework wins, and the unit runner': [
    {
      'package.json': {
        dependencies: { express: '5', '@nestjs/core': '^11.0.1' },
        devDependencies: { jest: '29', cypress: '13' },
        scripts: { test: 'cypress run' },
      },
      'src/a.ts': "import 'express';",
      'src/b.ts': "import 'express'; import '@nestjs/core';",
    },
    {
      framework: 'nestjs',
      frameworkVersion: '11.0',
      testFramework: 'jest',
      suggestedProfile: 'backend',
    },
  ],
  'a lock file beats habits of speech, and a catalog is looked up': [
    {
      'package.json': { scripts: { test: 'npm run unit' }, dependencies: { react: 'catalog:new' } },
      'pnpm-workspace.yaml': 'catalogs:\n  new:\n    react: ^19.1.0',
      'pnpm-lock.yaml': "lockfileVersion: '9.0'",
      '.nvmrc': 'v22.4.0\n',
      'src/app.jsx': react,
    },
    { packageManager: 'pnpm', frameworkVersion: '19.1', runtime: 'node', runtimeVersion: '22.x' },
  ],
  'a lock file gives versions, not choices': [
    {
      Gemfile:
        'gem "rails"\n# gem "rubocop"\ngroup :test do\n  gem "rspec-rails"\n  gem "standard"\nend',
      'Gemfile.lock':
        'GEM\n  specs:\n    minitest (5.0.0)\n    rails (8.1.3)\n      rubocop (>= 1)\n    rubocop (1.0.0)\n',
      'config/application.rb': 'require "rails"',
      '.ruby-version': 'ruby-3.4.1',
    },
    {
      framework: 'rails',
      frameworkVersion: '8.1',
      languageVersion: '3.4',
      linter: 'standard',
      testFramework: 'rspec',
    },
  ],
  "a gem's Gemfile is for its tests": [
    {
      Gemfile: 'gemspec\ngem "rails"',
      'a.gemspec': 'Gem::Specification.new { |s| s.name = "a" }',
      'lib/a.rb': '',
    },
    { framework: 'unknown', suggestedProfile: 'library' },
  ],
  'one ecosystem answers every top-level field': [
    {
      'composer.json': {
        require: { php: '^8.2', 'laravel/framework': '^11.0' },
        'require-dev': { 'phpunit/phpunit': '^11' },
      },
      'composer.lock': {
        packages: [
          { name: 'laravel/framework', version: 'v11.9.1' },
          { name: 'symfony/framework-bundle', version: '7.0.0' },
        ],
      },
      'package.json': { devDependencies: { jest: '29', eslint: '9' } },
      'app/User.php': '<?php use Illuminate\\Support\\Str;',
      ...several(2, (n) => [`resources/js/a${n}.js`, 'a();']),
    },
    {
      language: 'php',
      languageVersion: '8.2',
      framework: 'laravel',
      frameworkVersion: '11.9',
      testFramework: 'phpunit',
      linter: 'unknown',
      packageManager: 'composer',
    },
  ],
  'extras in a requirement, and a runner with no dependency line': [
    {
      'requirements.txt': '-r base.txt\nDjango[argon2]==5.1 ; python_version > "3"  # web',
      'shop/views.py': 'from django.http import HttpResponse',
      'shop/tests/test_a.py': 'from unittest.mock import patch\nfrom django.test import TestCase',
    },
    {
      framework: 'django',
      frameworkVersion: '5.1',
      testFramework: 'django-test',
      packageManager: 'pip',
    },
  ],
  'setup.py is read without running it, and hooks name the tools': [
    {
      'setup.py':
        'raise SystemExit\nNEEDS = ["Flask>=3.0"]\nsetup(install_requires=NEEDS, python_requires=">=3.10")',
      '.pre-commit-config.yaml': 'repos:\n  - hooks:\n      - id: ruff\n      - id: ruff-format',
      '.gitlab-ci.yml': 'lint:\n  script: !reference [.setup, script]',
      'tox.ini': '[testenv]\ncommands = pytest {posargs}',
      'web/app.py': 'import flask',
    },
    {
      framework: 'flask',
      languageVersion: '3.10',
      buildTool: 'setuptools',
      linter: 'ruff',
      formatter: 'ruff',
      testFramework: 'pytest',
    },
  ],
  'installing a tool is not running it': [
    {
      'a.py': '',
      '.github/workflows/a.yml':
        'jobs:\n  a:\n    steps:\n      - run: python -m pip install black && echo ruff',
    },
    { formatter: 'unknown', linter: 'unknown' },
  ],
  'indirect Go modules are not chosen': [
    {
      'go.mod':
        'module example.com/a\ngo 1.22\nrequire (\n\tgithub.com/gin-gonic/gin v1.9.0 // indirect\n\tgithub.com/labstack/echo/v4 v4.11.1\n)',
      Makefile: 'lint:\n\t$(GOLANGCI_LINT) run',
      'main.go': 'package main\nimport "github.com/labstack/echo/v4"\n',
    },
    {
      framework: 'echo',
      frameworkVersion: '4.11',
      languageVersion: '1.22',
      buildTool: 'go',
      linter: 'golangci-lint',
    },
  ],
  'a Cargo workspace shares its versions': [
    {
      'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\n[workspace.dependencies]\naxum = "0.7"',
      'Cargo.lock':
        '[[package]]\nname = "axum"\nversion = "0.7.5"\n[[package]]\nname = "axum"\nversion = "0.8.1"',
      'crates/api/Cargo.toml': '[package]\nname = "api"\n[dependencies]\naxum.workspace = true',
      'crates/api/src/main.rs': 'fn main() { axum::serve(); }',
      'crates/core/Cargo.toml': '[package]\nname = "core"',
    },
    { framework: 'axum', frameworkVersion: '0.7', monorepo: true, testFramework: 'cargo test' },
  ],
  'Maven inherits from a parent, and comes before Gradle': [
    {
      'pom.xml': `<project><parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>3.3.1</version></parent>
        <groupId>demo</groupId><properties><jdk>1.8</jdk><java.version>\${jdk}</java.version></properties>
        <dependencies><dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-test</artifactId></dependency></dependencies></project>`,
      'build.gradle': '',
      'src/main/java/com/example/demo/App.java':
        'import org.springframework.boot.SpringApplication; class App {}',
    },
    {
      language: 'java',
      languageVersion: '8',
      framework: 'spring-boot',
      frameworkVersion: '3.3',
      buildTool: 'maven',
      testFramework: 'junit',
    },
  ],
  'Gradle has catalogs and subprojects': [
    {
      'settings.gradle.kts': 'include(\n  ":api",\n  ":core"\n)',
      'gradle/libs.versions.toml':
        '[versions]\nq = "3.8.1"\n[libraries]\nquarkus-rest = { module = "io.quarkus:quarkus-rest", version.ref = "q" }',
      'api/build.gradle.kts':
        'plugins { checkstyle }\njava { toolchain { languageVersion = JavaLanguageVersion.of(21) } }\ndependencies {\n  implementation(libs.quarkus.rest)\n  // testImplementation("org.testng:testng:7")\n}',
      'api/src/main/java/Api.java': 'import jakarta.ws.rs.Path; class Api {}',
      'core/build.gradle.kts': '',
    },
    {
      framework: 'quarkus',
      frameworkVersion: '3.8',
      languageVersion: '21',
      buildTool: 'gradle',
      linter: 'checkstyle',
      testFramework: 'unknown',
      monorepo: true,
    },
  ],
  '.NET keeps its framework in the SDK and its target in shared files': [
    {
      'Directory.Packages.props':
        '\uFEFF<Project><PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup></Project>',
      'A.sln':
        'Project("x") = "Web", "src\\Web\\Web.csproj"\nProject("x") = "T", "src\\Web.Tests\\Web.Tests.csproj"',
      'src/Web/Web.csproj': '\uFEFF<Project Sdk="Microsoft.NET.Sdk.Web" />',
      'src/Web/Program.cs': '\uFEFFvar app = 1;',
      'src/Web.Tests/Web.Tests.csproj':
        '<Project><ItemGroup><PackageReference Include="NUnit" /></ItemGroup></Project>',
    },
    {
      language: 'csharp',
      languageVersion: '12',
      framework: 'asp.net core',
      runtimeVersion: '8.0',
      testFramework: 'nunit',
      monorepo: false,
    },
  ],
  'a placeholder is never printed': [
    { 'package.json': { dependencies: { react: 'catalog:absent' } }, 'src/a.jsx': react },
    { framework: 'react', frameworkVersion: 'unknown' },
  ],
  'a project in another language is not named for its scripts': [
    { ...several(5, (n) => [`Sources/A${n}.swift`, '']), 'release.py': '' },
    { language: 'unknown', runtime: 'unknown' },
  ],
  'examples count when there is nothing else': [
    { 'examples/a.py': '', 'examples/b.py': '' },
    { language: 'python' },
  ],
};

test.each(Object.entries(CASES))('%s', async (_name, [files, expected]) => {
  const { profile, warnings } = await analyse(files);
  expect(profile).toMatchObject(expected);
  expect(warnings).toEqual([]);
});

const polyglot = {
  'pyproject.toml': '[tool.uv.workspace]\nmembers = ["backend"]',
  'uv.lock': '[[package]]\nname = "fastapi"\nversion = "0.115.2"',
  'backend/pyproject.toml':
    '[project]\ndependencies = ["fastapi"]\n[dependency-groups]\ndev = ["pytest"]',
  ...several(3, (n) => [`backend/app/a${n}.py`, 'import fastapi']),
  'frontend/package.json': {
    dependencies: { react: '19' },
    devDependencies: { vitest: '3' },
    scripts: { check: 'vitest run' },
  },
  'frontend/bun.lock': '{ "packages": { "react": ["react@19.2.0"], }, }',
  'frontend/src/app.tsx': react,
};

test('each part of a polyglot repository has its own stack', async () => {
  expect(await profileOf(polyglot)).toMatchObject({
    language: 'python',
    suggestedProfile: 'fullstack',
    parts: [
      {
        path: 'backend',
        framework: 'fastapi',
        frameworkVersion: '0.115',
        testFramework: 'pytest',
        packageManager: 'uv',
      },
      {
        path: 'frontend',
        framework: 'react',
        frameworkVersion: '19.2',
        testFramework: 'vitest',
        packageManager: 'bun',
      },
    ],
  });
});

test('a command is run in the package that has its tool', async () => {
  const { commands } = (await analyse(polyglot)).evidence;
  expect(
    commands
      .filter(({ purpose }) => /^(install|test)$/.test(purpose))
      .map(({ folder, command }) => `${folder}: ${command}`),
  ).toEqual([
    '.: uv sync',
    'backend: uv run pytest',
    'frontend: bun install',
    'frontend: bun run check',
  ]);
});

test.each([
  ['package-lock.json', { packages: { 'node_modules/zod': { version: '3.22.4' } } }],
  ['package-lock.json', { dependencies: { zod: { version: '3.22.4' } } }],
  ['yarn.lock', 'zod@^2.0.0:\n  version "2.1.0"\n\nzod@^3.0.0, zod@^3.1.0:\n  version "3.22.4"\n'],
  ['yarn.lock', '"zod@npm:^2.0.0":\n  version: 2.1.0\n\n"zod@npm:^3.0.0":\n  version: 3.22.4\n'],
  [
    'pnpm-lock.yaml',
    'importers:\n  .:\n    dependencies:\n      zod:\n        version: 3.22.4(a@1.0.0)\npackages:\n  x: {}',
  ],
  ['pnpm-lock.yaml', 'dependencies:\n  zod: 3.22.4_a@1.0.0\n'],
])('versions are resolved from %s (%#)', async (name, lock) => {
  const { evidence } = await analyse({
    'package.json': { dependencies: { zod: '^3.0.0' } },
    [name]: lock,
  });
  expect(evidence.dependencies).toMatchObject([{ name: 'zod', version: '3.22.4', locked: true }]);
});
