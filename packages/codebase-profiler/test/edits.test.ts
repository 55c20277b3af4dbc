import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkConformance } from '../src/index.js';
import { findingsOf, repository, rulesBroken, several } from './helpers.js';

async function rewritten(files, change) {
  const { cwd } = repository(files);
  for (const [path, text] of Object.entries(change)) writeFileSync(join(cwd, path), text);
  return (await checkConformance({ cwd })).findings;
}

test.each([
  ['org.springframework.boot:spring-boot-starter-web', 'com.fasterxml.jackson.core', []],
  [
    'org.springframework.boot:spring-boot-starter-web',
    'org.leftfield',
    ['dependencies.undeclared'],
  ],
  ['org.hibernate:hibernate-core', 'jakarta.persistence', []],
  ['org.hibernate:hibernate-core', 'com.fasterxml.jackson.core', ['dependencies.undeclared']],
  ['com.h2database:h2', 'org.h2.jdbcx', []],
  ['org.acme:acme-starter', 'org.leftfield', []],
])('beside %s, an import of %s', async (dependency, library, expected) => {
  const files = {
    'build.gradle': `dependencies {\nimplementation '${dependency}:1.0'\n}`,
    'src/B.java': 'class B {}',
  };
  const change = { 'src/A.java': `import ${library}.C;\nclass A {}` };
  expect(await rulesBroken(files, change)).toEqual(expected);
});

test('a view that loses the check of its siblings', async () => {
  const view = (n) => `@login_required\ndef page${n}(request):\n    return ${n}\n`;
  const views = [0, 1, 2, 3, 4].map(view).join('');
  const found = await rewritten(
    { 'shop/views.py': views },
    { 'shop/views.py': views.replace('@login_required\n', '') },
  );
  expect(found.map(({ message }) => message)).toEqual([
    expect.stringContaining('`page0`: add `@login_required` again'),
  ]);
});

test("a library's decorator, where the project has made its own of it", async () => {
  const files = {
    'package.json': { dependencies: { orm: '1' } },
    'src/column.ts':
      "import { Column } from 'orm';\nexport function ShopColumn() { return Column(); }",
    ...several(3, (n) => [
      `src/row${n}.ts`,
      `import { ShopColumn } from './column';\nclass Row${n} { @ShopColumn() a = 1; }\n`,
    ]),
  };
  const change = {
    'src/row0.ts': "import { Column } from 'orm';\nclass Extra { @Column() b = 1; }",
  };
  expect((await findingsOf(files, change)).map(({ message }) => message)).toContainEqual(
    expect.stringContaining('use `ShopColumn`, as 3 of 3'),
  );
});

test('an import of a type against the layers', async () => {
  const files = {
    ...several(3, (n) => [`src/domain/row${n}.ts`, `export class Row${n} {}\n`]),
    ...several(3, (n) => [
      `src/db/table${n}.ts`,
      `import '../domain/row${n}';\nexport class Table${n} {}`,
    ]),
  };
  const change = { 'src/domain/row0.ts': "import type { Table1 } from '../db/table1';" };
  expect(await rulesBroken(files, change)).toEqual(['direction.layers']);
});

test('a style that several files are turned over to is meant', async () => {
  const files = (count, name) =>
    several(count, (n) => [`shop/p${n}/part.py`, `def ${name}${n}(): pass\n`]);
  expect(await rewritten(files(8, 'load_row'), files(1, 'loadRow'))).toHaveLength(1);
  expect(await rewritten(files(8, 'load_row'), files(4, 'loadRow'))).toEqual([]);
});

test('so is an import against the layers that several files take up', async () => {
  const rows = (count, text) =>
    several(count, (n) => [`src/domain/row${n}.ts`, `${text}export class Row${n} {}\n`]);
  const files = {
    ...rows(5, ''),
    ...several(3, (n) => [
      `src/db/table${n}.ts`,
      `import '../domain/row4';\nexport class Table${n} {}`,
    ]),
  };
  const against = "import '../db/table1';\n";
  expect(await rewritten(files, rows(3, against))).toHaveLength(3);
  expect(await rewritten(files, rows(4, against))).toEqual([]);
});

test.each([
  ['src/settings.ts', "export const apiKey = 'keyboardcat';", ['anti-patterns.hardcoded-config']],
  ['src/settings.ts', "export const casts = { apiKey: 'hashed' };", []],
  ['src/factories/user.ts', "export const user = { password: 'qwerty123' };", []],
  ['src/mock-server.ts', "export const apiUrl = 'http://localhost:8080';", []],
  ['src/test-setup.ts', "export const apiKey = 'keyboardcat';", []],
  ['src/Redirect.tsx', 'export function Redirect() { return null; }', []],
])('a new %s with %s', async (path, text, expected) => {
  const files = several(6, (n) => [`src/user-part${n}.ts`, `export class Part${n} {}`]);
  expect(await rulesBroken(files, { [path]: text })).toEqual(expected);
});

test.each([
  ['OnInit', []],
  ['CanActivate', ['siblings.trait']],
])('a class that does not implement %s as its siblings do', async (name, expected) => {
  const files = several(4, (n) => [
    `src/p${n}.guard.ts`,
    `export class P${n}Guard implements ${name} {}`,
  ]);
  expect(await rulesBroken(files, { 'src/q.guard.ts': 'export class QGuard {}' })).toEqual(
    expected,
  );
});

test('files that are moved as they are turned over count too', async () => {
  const text = (name, n) => `${'# A long enough start.\n'.repeat(9)}def ${name}${n}(): pass\n`;
  const { cwd, git } = repository(several(8, (n) => [`shop/p${n}/part.py`, text('load_row', n)]));
  for (const n of [0, 1, 2, 3]) {
    git('mv', `shop/p${n}`, `shop/q${n}`);
    writeFileSync(join(cwd, `shop/q${n}/part.py`), text('loadRow', n));
  }
  expect((await checkConformance({ cwd })).findings).toEqual([]);
});
