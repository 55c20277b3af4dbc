import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cyclicGroups, findCycles } from '../src/judge/cycles.js';
import { analyse, profileOf } from './helpers.js';

const cyclesIn = async (files) =>
  (await analyse(files)).evidence.cycles.map(({ path }) =>
    path.map(({ file, line }) => `${file}:${line}`).join(' '),
  );

test('all six anti-patterns, with file and line', async () => {
  const analysis = await analyse({
    'src/a.ts':
      "import './b';\nconst apiKey = 'k3y0fTheService99';\ntry { go(); } catch {}\nlet c: any;",
    'src/b.ts': "\nimport './a';",
    'src/big-one.ts': 'go();\n'.repeat(501),
    'src/just-fits.ts': 'go();\n'.repeat(500),
    'src/oddOne.ts': '',
  });
  expect(analysis.profile.antiPatterns).toEqual([
    'Circular dependency: src/a.ts:1 > src/b.ts:2 > src/a.ts',
    'Hardcoded configuration: src/a.ts:2 (credential)',
    'Missing error handling: src/a.ts:3 (error caught and dropped)',
    'Inconsistent naming in src/ (mix of kebab-case and camelCase files, such as src/oddOne.ts:1)',
    'Large file: src/big-one.ts (501 lines)',
    'Missing types: src/a.ts:4 (any)',
  ]);
  expect(JSON.stringify(analysis)).not.toContain('k3y0f');
});

test.each([
  ['py', 'try: a()\nexcept Exception: pass', 'try: a()\nexcept KeyError: pass'],
  [
    'js',
    'load().then(show);',
    'load().then(show).catch(report);\ntry { a(); } catch { /* optional */ }',
  ],
  [
    'go',
    'package a\nfunc a() {\nb, _ := os.ReadFile(p)\n}\n',
    'package a\nfunc a() {\nb, _ := table[p]\n}\n',
  ],
  [
    'rs',
    'fn a() { fs::read(p).unwrap(); }',
    '#[cfg(test)]\nmod tests { fn a() { fs::read(p).unwrap(); } }',
  ],
  [
    'java',
    'class A { void a() { try { b(); } catch (E e) {} } }',
    'class A { void a() { try { b(); } catch (E ignored) {} } }',
  ],
  ['rb', 'begin\n  a\nrescue\nend', 'begin\n  a\nrescue\n  # optional\nend'],
  [
    'js',
    "const db = 'postgres://db.example/app';",
    "const db = process.env.DB ?? 'postgres://localhost/app';",
  ],
  [
    'py',
    'password = "hunter2024"',
    'password = "Enter your password"\nreset_token = "reset-token"',
  ],
  [
    'php',
    "<?php $a = ['password' => 'supersecret'];",
    "<?php $a = ['password' => 'required|min:8', 'new_password' => 'confirmed'];",
  ],
  ['ts', 'function a(b) {}', 'function a(b: string, c = 1) {}'],
])('in .%s, flags %j and not its near miss', async (extension, flagged, clean) => {
  const { evidence } = await analyse({
    [`src/bad.${extension}`]: flagged,
    [`src/good.${extension}`]: clean,
  });
  expect(evidence.antiPatterns.map(({ file }) => file)).toEqual([`src/bad.${extension}`]);
});

test.each([
  ['^4.18.0', 1],
  ['^5.0.0', 0],
])('an async route needs a catch in Express %s: %i', async (express, count) => {
  const files = {
    'package.json': { dependencies: { express } },
    'a.js': "app.get('/', async () => { await a(); });",
  };
  expect((await profileOf(files)).antiPatterns).toHaveLength(count);
});

test('generated and vendored code is never a large file; a library-like name is not enough', async () => {
  const long = 'go();\n'.repeat(600);
  const { antiPatterns } = await profileOf({
    '.gitattributes': 'src/marked/** linguist-generated=true',
    'src/api.ts': `/*\n * ## THIS FILE WAS GENERATED VIA A TOOL ##\n */\n${long}`,
    'src/routes.gen.ts': long,
    'src/marked/a.ts': long,
    'src/packed.js': `${'go();'.repeat(60)}\n`.repeat(600),
    'vendor/a.js': long,
    'src/jquery.js': long,
  });
  expect(antiPatterns).toEqual(['Large file: src/jquery.js (600 lines)']);
});

test.each([
  ["import { a } from './a.js'; a();", true],
  ["export * from './a';", true],
  ["const a = require('./a');", true],
  ["import { A } from './a'; class B extends A {}", true],
  ["import { A } from './a'; @Injectable() class B { constructor(a: A) {} }", true],
  ["import type { A } from './a';", false],
  ["import { type A } from './a';", false],
  ["export type { A } from './a';", false],
  ["import { A } from './a'; let x: A = y.A;", false],
  ["const page = () => import('./a');", false],
  ["function later() { require('./a'); }", false],
  ["import url from './a?url';", false],
  ["import a from 'a';", false],
  ["// import './a';", false],
])('%s closes a cycle: %s', async (code, closes) => {
  expect(await cyclesIn({ 'a.ts': "import './b';", 'b.ts': code })).toEqual(
    closes ? ['a.ts:1 b.ts:1'] : [],
  );
});

test('verbatimModuleSyntax keeps an import that is used only as a type', async () => {
  const tsconfig = { compilerOptions: { verbatimModuleSyntax: true } };
  expect(
    await cyclesIn({
      'tsconfig.json': tsconfig,
      'a.ts': "import './b';",
      'b.ts': "import { A } from './a'; let x: A;",
    }),
  ).toHaveLength(1);
});

test('cycles run through Vue and Svelte files, and bundler aliases', async () => {
  const files = {
    'package.json': {},
    'vite.config.ts':
      "export default { resolve: { alias: { '@ui': fileURLToPath(new URL('./src/ui', import.meta.url)) } } };",
    'svelte.config.js': '',
    'src/router.ts': "import Home from '@ui/Home.vue'; use(Home);",
    'src/ui/Home.vue':
      '<template><Card /></template>\n<!-- <script> -->\n<script setup lang="ts">\nimport Card from "$lib/Card.svelte";\nlet card: typeof Card;\n</script>',
    'src/lib/Card.svelte': "<script>\nimport '../router';\n</script>",
  };
  expect(await cyclesIn(files)).toEqual([
    'src/lib/Card.svelte:2 src/router.ts:1 src/ui/Home.vue:4',
  ]);
});

test('the nearest tsconfig, what it extends, and workspace names decide where an import leads', async () => {
  const { evidence } = await analyse({
    'tsconfig.base.json': { compilerOptions: { paths: { '~/*': ['${configDir}/src/*'] } } },
    'one/package.json': { name: '@x/one', main: 'dist/index.js' },
    'one/tsconfig.json': { extends: '../tsconfig.base' },
    'one/src/index.ts': "import '~/util';",
    'one/src/util/index.ts': "import '@x/two/extra';\nimport '~/absent';",
    'two/package.json': { name: '@x/two', exports: { './*': './src/*.ts' } },
    'two/tsconfig.json': { compilerOptions: { baseUrl: 'src' } },
    'two/src/extra.ts': "import 'util2';",
    'two/src/util2.ts': "import '@x/one';",
  });
  expect(evidence.cycles.map(({ group }) => group.length)).toEqual([4]);
  expect(evidence.unresolvedImports).toEqual([
    { file: 'one/src/util/index.ts', line: 2, specifier: '~/absent' },
  ]);
});

test.each([
  ['from shop.a import thing', true],
  ['from . import a', true],
  ['import shop.a as a', true],
  ['if TYPE_CHECKING:\n    from shop.a import Thing', false],
  ['def later():\n    from .a import thing', false],
  ['if __name__ == "__main__":\n    from . import a', false],
  ['import a', false],
])('in Python, %j closes a cycle: %s', async (code, closes) => {
  const files = {
    'src/shop/__init__.py': '',
    'src/shop/a.py': 'from shop import b',
    'src/shop/b.py': code,
  };
  expect(await cyclesIn(files)).toEqual(closes ? ['src/shop/a.py:1 src/shop/b.py:1'] : []);
});

test('files share a group exactly when they reach each other', () => {
  const node = fc.nat(7).map(String);
  const property = fc.property(fc.array(fc.tuple(node, node), { maxLength: 16 }), (edges) => {
    const graph = new Map(
      [...'01234567'].map((file) => [
        file,
        new Map(
          edges.filter(([from, to]) => from === file && to !== file).map(([, to]) => [to, 1]),
        ),
      ]),
    );
    const reach = (start) => {
      const seen = new Set([start]);
      for (const file of seen) for (const next of graph.get(file).keys()) seen.add(next);
      return seen;
    };
    const groups = cyclicGroups(graph);
    for (const file of graph.keys()) {
      const mutual = [...reach(file)].filter((other) => reach(other).has(file));
      expect(groups.find((group) => group.has(file)) ?? new Set([file])).toEqual(new Set(mutual));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a very long chain of imports does not overflow the stack', () => {
  const graph = new Map(
    Array.from({ length: 50_000 }, (_, n) => [
      `${n}`,
      new Map([[`${n === 49_999 ? n - 1 : n + 1}`, 1]]),
    ]),
  );
  expect(findCycles(graph)).toMatchObject([{ group: ['49998', '49999'] }]);
});
