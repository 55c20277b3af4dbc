import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { profileCodebase, syncProfile } from '../src/index.js';
import { analyse, project, several, tidyModules } from './helpers.js';

const shop = {
  'go.mod': 'module shop.example/a',
  'store/store.go':
    'package store\nimport "os"\nfunc Write(path string) error {\nerr := os.WriteFile(path)\nif err != nil { return err }\n}',
  ...several(4, (n) => [
    `handlers/order${n}.go`,
    `package handlers\nimport "shop.example/a/store"\nfunc SaveOrder${n}() error {\nerr := store.Write("a")\nif err != nil { return err }\n}`,
  ]),
  'web/package.json': { scripts: { build: 'vite build' } },
  ...several(6, (n) => [`web/src/components/Card${n}.tsx`, `export const Card${n} = () => <p />;`]),
};

test("the guide teaches each ecosystem's own rules, and not the language's", async () => {
  const { conventionGuide } = await analyse(shop);
  expect(conventionGuide).toContain(
    'For files, use `store.Write`, not `os.WriteFile` (4/4; `handlers/order0.go:4`)',
  );
  expect(conventionGuide).toContain('`store/` never imports `handlers/`');
  expect(conventionGuide).toContain('Handler files go in `handlers/`: copy `handlers/order2.go`');
  expect(conventionGuide).toContain('Component files go in `web/src/components/`');
  expect(conventionGuide).not.toMatch(/camelCase|err != nil/);
});

test.each([
  ['a new function', 'current', 'src/users/user-part0.ts', 'export function loadMore(): void {}\n'],
  ['a new file', 'current', 'src/users/a-first.ts', "import '../shared/base-value.js';\n"],
  [
    'a convention that is given up',
    'stale',
    'src/users/user-part0.ts',
    "require('a');\n".repeat(5),
  ],
  ['a new tool', 'stale', 'yarn.lock', ''],
])('after %s, the copy in AGENTS.md is %s', async (_change, state, path, text) => {
  const root = project(tidyModules);
  await syncProfile(await profileCodebase(root), { agentsFile: 'AGENTS.md' });
  appendFileSync(join(root, path), text);
  const files = await syncProfile(await profileCodebase(root), {
    agentsFile: 'AGENTS.md',
    check: true,
  });
  expect(files.at(-1).state).toBe(state);
  expect(files.every((file) => file.state === 'current')).toBe(state === 'current');
});

test('an edited copy is stale, and one with CRLF is not', async () => {
  const root = project({ ...tidyModules, 'AGENTS.md': 'Ours\n', 'CONTRIBUTING.md': 'Be kind.' });
  const [analysis, path] = [await profileCodebase(root), join(root, 'AGENTS.md')];
  const options = { agentsFile: 'AGENTS.md', folder: false };
  await syncProfile(analysis, options);
  const written = readFileSync(path, 'utf8');
  expect(written).toContain('Also read `CONTRIBUTING.md`.');
  const stateOf = async (text) => {
    writeFileSync(path, text);
    return (await syncProfile(analysis, { ...options, check: true }))[0].state;
  };
  expect(await stateOf(written.replaceAll('\n', '\r\n'))).toBe('current');
  expect(await stateOf(written.replace('kebab-case', 'snake_case'))).toBe('stale');
});

test.each([
  [
    {
      Gemfile: "gem 'rails'\ngem 'stimulus-rails'\ngem 'solid_queue'",
      'app/models/a.rb': 'class A < ApplicationRecord; end',
    },
    ['stimulus-rails', 'solid_queue'],
  ],
  [
    {
      'package.json': { dependencies: { next: '15' }, devDependencies: { tailwindcss: '4' } },
      'app/page.tsx': "import 'next';",
    },
    ['tailwindcss'],
  ],
])('what shapes the code is listed though nothing imports it (%#)', async (files, names) => {
  const { conventionGuide, dependencyMap } = await analyse(files);
  for (const name of names)
    expect([conventionGuide, dependencyMap]).toEqual([
      expect.stringContaining(name),
      expect.stringContaining(name),
    ]);
});

test.each([
  [
    'ts',
    (n) => `import '@nestjs/common';\n@Controller() class A${n} {}`,
    (n) => `@Resolver() class B${n} {}`,
  ],
  [
    'java',
    (n) => `@RestController class A${n} {}`,
    (n) => `@Controller class B${n} { @QueryMapping void a() {} @MutationMapping void b() {} }`,
  ],
])(
  'of two kinds of API in .%s, the larger is the answer and both are named',
  async (extension, rest, graphql) => {
    const { profile, conventionGuide } = await analyse({
      ...several(4, (n) => [`src/A${n}.${extension}`, rest(n)]),
      ...several(3, (n) => [`src/B${n}.${extension}`, graphql(n)]),
    });
    expect(profile.patterns.codeStyle.apiPattern).toBe('rest-controllers');
    expect(conventionGuide).toMatch(/REST controllers.*also GraphQL resolvers/);
  },
);

test('the guide says what to set up, and takes no look at a version for a command', async () => {
  const { conventionGuide } = await analyse({
    ...tidyModules,
    'package.json': { devDependencies: { typescript: '5' } },
    '.env.example': 'PORT=',
    'migrations/1.sql': '',
    'migrations/2.sql': '',
    '.github/workflows/ci.yml': 'steps:\n  - run: npx tsc --version',
  });
  expect(conventionGuide).toContain('listed in `.env.example`');
  expect(conventionGuide).toContain('add a migration to `migrations/`');
  expect(conventionGuide).not.toContain('--version');
});

test('a flat library gets a model file, and is told that it stands alone', async () => {
  const guideWith = async (dependencies) =>
    (
      await analyse({
        'package.json': { name: 'tiny', main: 'dist/index.js', files: ['dist'], dependencies },
        ...several(5, (n) => [`src/part${n}.ts`, `export function step${n}() {}`]),
      })
    ).conventionGuide;
  const guide = await guideWith({});
  expect(guide).toMatch(/In `src\/`: copy `src\/part\d\.ts`/);
  expect(guide).toContain('Add no runtime dependency');
  expect(await guideWith({ zod: '4' })).not.toContain('Add no runtime dependency');
});

test("a second ecosystem's commands say where they run", async () => {
  const { conventionGuide } = await analyse({
    ...tidyModules,
    'pyproject.toml': '[tool.uv.workspace]\nmembers = ["api"]',
    'uv.lock': '',
    'api/pyproject.toml': '[project]\nname = "api"\ndependencies = ["pytest"]',
    'api/app/main.py': 'import os',
    'api/tests/test_main.py': 'import pytest',
  });
  expect(conventionGuide).toMatch(/pytest` in `api`/);
});

test('it recommends no deprecated helper, and no base class as a way to do a job', async () => {
  const { conventionGuide } = await analyse({
    'src/util.js': '/** @deprecated */\nexport function oldPad(a) {}\nexport function pad(a) {}',
    ...several(5, (n) => [
      `src/senders/to${n}.js`,
      `import { oldPad, pad } from '../util.js';\nclass To${n} extends NotificationProvider { send() { oldPad(pad()); } }`,
    ]),
  });
  expect(conventionGuide).toContain('Reuse `pad` from');
  expect(conventionGuide).not.toMatch(/oldPad|use `extends/);
});

test("one feature's config is not where the project's settings come from", async () => {
  const guideWith = async (folder) =>
    (
      await analyse({
        [`${folder}/config.js`]: 'export const toolbar = [];',
        ...several(6, (n) => [
          `src/page${n}.js`,
          `import { toolbar } from '../${folder}/config.js';`,
        ]),
      })
    ).conventionGuide;
  expect(await guideWith('src')).toContain('For settings');
  expect(await guideWith('src/ui/editor')).not.toContain('For settings');
});
