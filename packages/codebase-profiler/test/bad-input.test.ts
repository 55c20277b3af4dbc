import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { profileCodebase } from '../src/index.js';
import { analyse, several, project, tidyModules } from './helpers.js';

test('a missing folder, or a file, is an input error', async () => {
  const root = project({ 'a.txt': '' });
  await expect(profileCodebase(join(root, 'absent'))).rejects.toMatchObject({ code: 'input' });
  await expect(profileCodebase(join(root, 'a.txt'))).rejects.toThrow('it is not a folder');
});

test.each(
  [
    ['lib/package.json', '{ "name": '],
    ['lib/package.json', '[]'],
    ['lib/package.json', '['.repeat(100_000)],
    ['pyproject.toml', '[project'],
    ['pom.xml', '<project>'],
    ['go.mod', 'require ('],
    ['Gemfile', 'gem "a" do ]'],
    ['pnpm-lock.yaml', 'a: [b'],
    ['tsconfig.json', '{{'],
    ['.gitlab-ci.yml', 'a: &a [*a]'],
    ['src/huge.ts', 'go();\n'.repeat(400_000)],
    ['src/binary.ts', Buffer.from([1, 0, 0, 2, 0, 0, 0, 0, 3])],
    ['src/broken.ts', 'export function ( {'],
    ['src/brackets.ts', `x = ${'['.repeat(100_000)}${']'.repeat(100_000)}`],
    ['src/brackets.py', `x = ${'['.repeat(100_000)}${']'.repeat(100_000)}`],
    ['src/arrows.ts', `x = ${'a => '.repeat(200_000)}1`],
    ['src/chain.ts', `x = a${'.b'.repeat(200_000)}`],
  ].map(([path, content]) => ({ path, content })),
)('a bad $path is one warning, and the rest is profiled (%#)', async ({ path, content }) => {
  const { profile, warnings } = await analyse({ ...tidyModules, [path]: content });
  expect(warnings).toEqual([
    { path, reason: expect.any(String), message: expect.stringContaining(path) },
  ]);
  expect(profile.patterns.naming.functions).toBe('camelCase');
});

test('files that end the parser cost no other file its place, in any batch', async () => {
  const fatal = `x = ${'a => '.repeat(200_000)}1`;
  const { evidence, warnings } = await analyse(
    several(160, (n) => [`src/part${100 + n}.ts`, n % 70 === 3 ? fatal : "import './gone';"]),
  );
  expect(warnings.map(({ path }) => path)).toEqual([103, 173, 243].map((n) => `src/part${n}.ts`));
  expect(evidence.unresolvedImports).toHaveLength(157);
});

test('manifest fields of the wrong type are passed over', async () => {
  const manifest = {
    name: 1,
    dependencies: { a: null, b: {} },
    scripts: { c: 1 },
    workspaces: [1, '', '!'],
    engines: [],
  };
  expect((await analyse({ ...tidyModules, 'package.json': manifest })).profile.language).toBe(
    'typescript',
  );
});

test('links are not followed, and a loop is named', async () => {
  const root = project(tidyModules);
  symlinkSync('..', join(root, 'src/up'));
  symlinkSync('self', join(root, 'src/self'));
  symlinkSync(project({ 'a.py': '' }), join(root, 'src/outside'));
  symlinkSync('absent.md', join(root, 'NOTES.md'));
  const { warnings, evidence } = await profileCodebase(root);
  expect(warnings.map(({ path }) => path)).toEqual(['src/outside', 'src/self', 'src/up']);
  expect(evidence.fileCounts).toEqual({ product: 9 });
});

test('ignore files count from the top of the repository down', async () => {
  const root = project({
    '.gitignore': '\uFEFF*.tmp.js\r\n/web/cache/\r\nscratch/\r\n',
    'web/.gitignore': '!keep.tmp.js',
    'web/a.tmp.js': '',
    'web/keep.tmp.js': '',
    'web/cache/b.js': '',
    'scratch/c.js': '',
  });
  mkdirSync(join(root, '.git'));
  expect((await profileCodebase(join(root, 'web'))).evidence.claims.language.files).toEqual([
    'keep.tmp.js',
  ]);
  expect((await profileCodebase(join(root, 'scratch'))).profile.language).toBe('javascript');
});

test.each([
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
])('files saved with %s give the same result', async (_name, save) => {
  const files = {
    ...tidyModules,
    'package.json': '{\n"devDependencies": {"vitest": "3"}\n}\n',
    'requirements.txt': 'flask==3.0.0\n',
    'api/app.py': 'import flask\n',
  };
  const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
  expect({ ...(await analyse(saved)), root: '' }).toEqual({ ...(await analyse(files)), root: '' });
});

test.each([
  [
    '4.19',
    {
      'package.json': '{"dependencies": {"express": "^4.0.0"}}',
      'package-lock.json': '{"packages": {"node_modules/express": {"version": "4.19.2"}}}',
      Dockerfile: 'FROM node:22.1\n',
    },
  ],
  [
    '0.7',
    {
      'Cargo.toml': '[package]\nname = "shop"\n[dependencies]\naxum = "0"\n',
      'Cargo.lock': '[[package]]\nname = "axum"\nversion = "0.7.5"\n',
    },
  ],
  [
    '0.115',
    {
      'pyproject.toml': '[project]\ndependencies = ["fastapi>=0.100"]\n',
      'uv.lock': '[[package]]\nname = "fastapi"\nversion = "0.115.0"\n',
    },
  ],
  ['1.9', { 'go.mod': 'module shop\ngo 1.22\nrequire github.com/gin-gonic/gin v1.9.1\n' }],
  ['7.1', { Gemfile: "gem 'rails', '~> 7.1'\n" }],
])('manifests and lock files are found in any letter case (%#)', async (version, files) => {
  const shouted = Object.entries(files).map(([path, text]) => [path.toUpperCase(), text]);
  const { profile } = await analyse(Object.fromEntries(shouted));
  expect(profile).toEqual((await analyse(files)).profile);
  expect(profile.frameworkVersion).toBe(version);
});

test('a file that is not UTF-8 is read as far as it can be, with a warning', async () => {
  const { profile, warnings } = await analyse({
    'requirements.txt': Buffer.from('# café\nflask==3.0.0\n', 'latin1'),
    'requirements-dev.txt': Buffer.from('pytest\n', 'utf16le'),
    'app.py': Buffer.from('# café\nimport flask\n', 'latin1'),
    'wide.py': Buffer.from('import flask\n', 'utf16le'),
  });
  expect(profile.framework).toBe('flask');
  expect(Object.fromEntries(warnings.map(({ path, reason }) => [path, reason]))).toEqual({
    'app.py': 'encoding',
    'requirements-dev.txt': 'encoding',
    'requirements.txt': 'encoding',
    'wide.py': 'unreadable',
  });
});

test('an aborted run rejects, and the next one works', async () => {
  const root = project(tidyModules);
  await expect(profileCodebase(root, { signal: AbortSignal.abort() })).rejects.toThrow();
  expect((await profileCodebase(root)).profile.language).toBe('typescript');
});
