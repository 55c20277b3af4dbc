import { expect, test } from 'vitest';
import { analyse, profileOf, several } from './helpers.js';

const namingOf = async (files) => (await profileOf(files)).patterns.naming;

test.each([
  [
    'ts',
    'const MAX_SIZE = 1;\nexport class UserStore { loadUser() { const userName = 1; } }',
    'camelCase',
    'camelCase',
  ],
  [
    'py',
    'MAX_SIZE = 1\nclass UserStore:\n  def __init__(self): pass\n  def load_user(self):\n    user_name = 1',
    'snake_case',
    'snake_case',
  ],
  [
    'rs',
    'const MAX_SIZE: u8 = 1; struct UserStore; fn load_user() { let user_name = 1; }',
    'snake_case',
    'snake_case',
  ],
  [
    'java',
    'class UserStore { static final int MAX_SIZE = 1; void loadUser() { int userName = 1; } @Override void on_event() {} }',
    'camelCase',
    'camelCase',
  ],
  [
    'cs',
    'class UserStore { const int MAX_SIZE = 1; void LoadUser() { var userName = 1; } }',
    'PascalCase',
    'camelCase',
  ],
  [
    'rb',
    'class UserStore\n  MAX_SIZE = 1\n  def load_user?\n    user_name = 1\n  end\nend',
    'snake_case',
    'snake_case',
  ],
  [
    'php',
    '<?php class UserStore { const MAX_SIZE = 1; function loadUser() { $user_name = 1; } }',
    'camelCase',
    'snake_case',
  ],
])('names in .%s files, by role', async (extension, code, functions, variables) => {
  expect(
    await namingOf(several(2, (n) => [`src/user_store${n}.${extension}`, code])),
  ).toMatchObject({
    functions,
    variables,
    classes: 'PascalCase',
    constants: 'UPPER_SNAKE_CASE',
    files: 'snake_case',
  });
});

test('one file is no convention, and neither is a split vote', async () => {
  expect(
    (await namingOf({ 'a.js': 'function loadOne() {} function loadTwo() {}' })).functions,
  ).toBe('unknown');
  const split = several(4, (n) => [
    `a${n}.js`,
    n < 2 ? 'function loadOne() {}' : 'function load_one() {}',
  ]);
  expect((await analyse(split)).evidence.claims['patterns.naming.functions']).toMatchObject({
    value: 'unknown',
    alternatives: { camelCase: 2, snake_case: 2 },
  });
});

test('one lower-case word does not vote, but counts against PascalCase', async () => {
  const words = { 'src/users.controller.ts': '', 'src/auth.service.ts': '', 'src/db.ts': '' };
  expect((await namingOf(words)).files).toBe('unknown');
  expect((await namingOf({ ...words, 'src/Big.ts': '', 'src/Small.ts': '' })).files).toBe(
    'unknown',
  );
  expect(
    (await namingOf({ ...words, 'src/user-roles.service.ts': '', 'src/mail-queue.ts': '' })).files,
  ).toBe('kebab-case');
});

test('components, tests and imposed names each keep to themselves', async () => {
  const { profile, evidence } = await analyse({
    ...several(5, (n) => [
      `src/UserCard${n}.tsx`,
      `export function UserCard${n}() { return <p />; }`,
    ]),
    ...several(2, (n) => [`src/formatDate${n}.ts`, 'export const formatDate = () => 1;']),
    ...several(5, (n) => [`src/a${n}.test.ts`, 'function test_helper() {}']),
    ...several(5, (n) => [`src/[user_id${n}].ts`, 'export function GET() {}']),
  });
  expect(profile.patterns.naming).toMatchObject({
    functions: 'camelCase',
    files: 'camelCase',
    components: 'PascalCase',
    componentFiles: 'PascalCase',
  });
  expect(evidence.claims['patterns.naming.functions']).toMatchObject({
    count: 2,
    total: 2,
    share: 1,
    files: ['src/formatDate0.ts:1', 'src/formatDate1.ts:1'],
  });
  expect(profile.antiPatterns).toEqual([]);
});

test('in Go, exported and unexported names are one convention', async () => {
  const { evidence } = await analyse(
    several(2, (n) => [`a${n}.go`, 'package a\nfunc LoadUser() {}\nfunc saveUser() {}\n']),
  );
  expect(evidence.claims['patterns.naming.functions']).toMatchObject({
    value: 'camelCase',
    share: 1,
  });
});

test('imports, aliases and barrels', async () => {
  const { patterns } = await profileOf({
    'tsconfig.json': { compilerOptions: { paths: { '@/*': ['./src/*'], '#unused/*': ['./x/*'] } } },
    ...several(2, (n) => [`src/features/f${n}/index.ts`, "export * from './view';"]),
    ...several(2, (n) => [
      `src/features/f${n}/view.ts`,
      "import { create } from 'zustand';\nimport { a } from '@/base';\ntry { await a(); } catch { b(); }",
    ]),
    ...several(2, (n) => [`src/__tests__/f${n}.test.ts`, '']),
    'src/base.ts': '',
    'config/app.json': '{}',
  });
  expect(patterns).toMatchObject({
    imports: { style: 'esm', paths: 'alias', aliases: ['@/'], barrelExports: true },
    structure: {
      pattern: 'feature-based',
      sourceDir: 'src',
      testDir: 'src/__tests__',
      testFileSuffix: '.test.ts',
      configDir: 'config',
    },
    codeStyle: {
      errorHandling: 'try-catch',
      asyncPattern: 'async-await',
      stateManagement: 'zustand',
    },
  });
});

test.each([
  ['type-based', 'controllers/a controllers/b models/a services/a'],
  ['layer-based', 'domain/a domain/b infrastructure/a presentation/a'],
  [
    'feature-based',
    'users/users.controller users/users.service bills/bills.controller bills/bills.model',
  ],
  ['flat', 'a b c'],
  ['hybrid', 'features/a/a features/b/b components/a hooks/a'],
])('a %s layout', async (pattern, paths) => {
  const files = Object.fromEntries(paths.split(' ').map((path) => [`src/${path}.ts`, '']));
  expect((await profileOf(files)).patterns.structure.pattern).toBe(pattern);
});

test.each([
  [
    'js',
    "router.get('/a', (req, res) => db.find(1, (err, rows) => {}));",
    { apiPattern: 'rest-routes', errorHandling: 'error-callbacks', asyncPattern: 'callbacks' },
  ],
  [
    'js',
    "api.get('/a', { params }).then(show).catch(report);",
    { apiPattern: 'unknown', asyncPattern: 'promises' },
  ],
  [
    'py',
    'from fastapi import Depends\n@router.get("/a")\nasync def a(): await b()',
    { apiPattern: 'rest-routes', dependencyInjection: 'depends', asyncPattern: 'async-await' },
  ],
  [
    'go',
    'package a\nfunc a() error {\ngo b()\nif err != nil { return err }\n}\n',
    { errorHandling: 'error-returns', asyncPattern: 'goroutines' },
  ],
  ['rs', 'fn a() -> Result<(), E> { Ok(()) }', { errorHandling: 'result-types' }],
  [
    'java',
    '@RestController class A { @Autowired private S s; }',
    { apiPattern: 'rest-controllers', dependencyInjection: 'field-injection' },
  ],
  [
    'cs',
    '[ApiController] class A(IUserService users) {}',
    { apiPattern: 'rest-controllers', dependencyInjection: 'constructor-injection' },
  ],
  [
    'ts',
    '@Resolver() class A { constructor(private b: B) {} }',
    { apiPattern: 'graphql-resolvers', dependencyInjection: 'constructor-injection' },
  ],
])('code patterns in .%s files (%#)', async (extension, code, expected) => {
  expect(
    (await profileOf(several(2, (n) => [`src/a${n}.${extension}`, code]))).patterns.codeStyle,
  ).toMatchObject(expected);
});
