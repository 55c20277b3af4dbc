import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { compile } from 'svelte/compiler';
import { beforeAll, expect, test } from 'vitest';
import { findings, html, sharedBrowser, statusOf } from './helpers/browser.js';

const FRAMEWORKS = [
  'plain',
  'react',
  'vue',
  'svelte',
  'solid-1',
  'solid-2',
  'preact',
  'lit',
  'jquery',
];
const shared = sharedBrowser();
const bundles = {};

beforeAll(async () => {
  const svelte = {
    name: 'svelte',
    setup: (builder) =>
      builder.onLoad({ filter: /\.svelte$/ }, async ({ path }) => ({
        contents: compile(await readFile(path, 'utf8'), {}).js.code,
      })),
  };
  for (const name of [...FRAMEWORKS, 'wrapped']) {
    const { outputFiles } = await build({
      absWorkingDir: fileURLToPath(new URL('fixtures/frameworks', import.meta.url)),
      entryPoints: [`./${name}.js`],
      bundle: true,
      minify: true,
      write: false,
      conditions: ['production', 'module'],
      alias: name === 'solid-1' ? { 'solid-js': 'solid-js-1' } : {},
      plugins: [svelte],
    });
    bundles[name] = outputFiles[0].text;
  }
});

test.each(FRAMEWORKS)(
  '%s: the sound page passes, and each fault fails under its own id',
  async (name) => {
    const report = await shared.check(
      {
        '/': html(
          '<a href="/?faulty">Faulty</a><div id="mount"></div><script src="/app.js"></script>',
        ),
        '/app.js': bundles[name],
        '/data.json': '"loaded"',
      },
      {
        settings: {
          errorSelectors: ['.error'],
          // These show no sign of their own while they wait.
          pendingSelectors: /svelte|solid/.test(name) ? ['.spinner'] : [],
          budgets: {
            bootstrapCeilingBytes: 1e6,
            pages: { '/?faulty': { bootstrapCeilingBytes: 100 } },
          },
        },
      },
    );

    const [sound] = report.metadata.windows;
    expect(sound.findings).toEqual([]);
    expect(statusOf(sound, 'MLA-I3-PENDING-TIMEOUT')).toBe('pass');
    expect(findings(report, 'undecided')).toEqual([]);
    expect(findings(report)).toMatchObject([
      { id: 'MLA-I1-CONSOLE', message: 'pageerror: Error: broken', source: { url: '/app.js' } },
      { id: 'MLA-I2-NETWORK', request: { url: '/missing.json', status: 404 } },
      { id: 'MLA-I3-PENDING-TIMEOUT', locator: expect.any(String) },
      { id: 'MLA-I3-REJECTED' },
      { id: 'MLA-I4-UNCLASSIFIED', message: expect.stringContaining('"Odd"') },
      { id: 'MLA-I4-WIRING-MISSING', message: 'button "Dead" has no handler' },
      { id: 'MLA-I5-BOOTSTRAP-BUDGET' },
    ]);
  },
);

test('an empty handler is found behind the wrappers of a minified build', async () => {
  const report = await shared.check(
    { '/': html('<body><script src="/app.js"></script>'), '/app.js': bundles.wrapped },
    { explore: true },
  );
  const messages = (outcome) => findings(report, outcome).map(({ message }) => message);
  expect(messages()).toEqual(
    ['React', 'Vue modifier', 'Vue event', 'Svelte'].map(
      (name) => `button "${name}" does nothing: its handler is empty`,
    ),
  );
  expect(messages('undecided')).toEqual(
    ['Undo', 'Previous'].map((name) => expect.stringContaining(`"${name}" had no effect`)),
  );
});
