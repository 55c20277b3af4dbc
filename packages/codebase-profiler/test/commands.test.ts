import { expect, test } from 'vitest';
import { analyse } from './helpers.js';

async function commandsFor(purposes, files) {
  const { commands } = (await analyse(files)).evidence;
  return commands
    .filter(({ purpose }) => purposes.includes(purpose))
    .map(({ folder, command }) => `${folder}: ${command}`);
}

const workflow = (...steps) => ({
  '.github/workflows/ci.yml': `jobs:\n  a:\n    steps:\n${steps.map((step) => `      - run: ${step}\n`).join('')}`,
});
const aTest = "it('works', () => {});\n";

const onlyEndToEnd = {
  'package.json': {
    scripts: { test: 'jest', 'test:e2e': 'jest --config test/jest-e2e.json' },
    devDependencies: { jest: '29' },
  },
  'src/main.ts': 'export const port = 1;\n',
  'test/auth.e2e-spec.ts': aTest,
  'test/utils/constants.ts': 'export const user = 1;\n',
};

test('where every test is end to end, that script is the test command', async () => {
  expect(await commandsFor(['test', 'testOne'], onlyEndToEnd)).toEqual([
    '.: npm run test:e2e',
    '.: npm run test:e2e -- <file>',
  ]);
  expect(await commandsFor(['testOne'], { ...onlyEndToEnd, 'pnpm-lock.yaml': '' })).toEqual([
    '.: pnpm run test:e2e <file>',
  ]);
});

test.each([
  ['src/main.spec.ts', 'jest'],
  ['src/__tests__/main.ts', 'jest'],
  ['test/main.js', 'mocha'],
])('a unit test in %s keeps the test script of %s', async (path, runner) => {
  const files = {
    'package.json': { scripts: { test: runner, 'test:e2e': `${runner} e2e` } },
    'src/main.ts': 'export const port = 1;\n',
    'e2e/auth.spec.ts': aTest,
  };
  expect(await commandsFor(['test'], files)).toEqual(['.: npm run test:e2e']);
  expect(await commandsFor(['test'], { ...files, [path]: aTest })).toEqual(['.: npm run test']);
});

test("Playwright's browsers are installed where it is the test framework", async () => {
  const using = (devDependencies) =>
    commandsFor(['install'], {
      'package.json': { workspaces: ['web'] },
      'web/package.json': { devDependencies },
      'web/src/main.ts': 'export const port = 1;\n',
    });
  expect(await using({ '@playwright/test': '1' })).toEqual([
    '.: npm install',
    'web: npx playwright install',
  ]);
  expect(await using({ '@playwright/test': '1', vitest: '3' })).toEqual(['.: npm install']);
});

const alembic = {
  'pyproject.toml': '[tool.uv.workspace]\nmembers = ["api"]\n',
  'uv.lock': '',
  'api/pyproject.toml': '[project]\nname = "api"\ndependencies = ["alembic", "pytest"]\n',
  'api/scripts/prepare.sh': 'alembic upgrade head\n',
  'api/app/main.py': 'port = 1\n',
};
const crate = (name) => ({
  'Cargo.toml': `[package]\nname = "api"\n[dependencies]\n${name} = "1"\n`,
  'src/main.rs': 'fn main() {}\n',
});
const prisma = {
  'package.json': {
    scripts: { 'db:up': 'prisma migrate deploy' },
    devDependencies: { prisma: '6' },
  },
  'src/main.ts': 'export const port = 1;\n',
};

test.each([
  ['api: uv run alembic upgrade head', alembic, 'uv run bash scripts/prepare.sh', 'uv run pytest'],
  ['api: uv run alembic upgrade head', alembic, './api/scripts/prepare.sh', 'uv run pytest'],
  ['.: sqlx database setup', crate('sqlx'), 'sqlx db setup', 'cargo test'],
  ['.: diesel setup', crate('diesel'), 'diesel migration run', 'cargo test'],
  ['.: npx prisma migrate deploy', prisma, 'npm run db:up', 'npm test'],
])('%s is a step only where CI migrates and tests (%#)', async (step, files, migrate, check) => {
  const stepsWith = (...steps) => commandsFor(['install'], { ...files, ...workflow(...steps) });
  expect((await stepsWith(migrate, check)).at(-1)).toBe(step);
  expect(await stepsWith(check)).not.toContain(step);
  expect(await stepsWith(migrate, './deploy')).not.toContain(step);
});
