import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { validateVerdictReport } from '@assay/browser-invariants';
import { renderBrowserReport } from '@assay/playwright-runner';
import { sarifErrors, temporaryFolder } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { assay, startAssay } from './helpers/cli.js';

const SOUND = '<!doctype html><title>Shop</title><script>document.title = "Open"</script>';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

test('a faulty folder is exit 1, with evidence, in every format', async () => {
  const cwd = temporaryFolder({
    'site/index.html': `<!doctype html><a href="/cart/7">Cart</a><a href="/logout">Leave</a><script src="/app.js"></script>`,
    'site/app.js': `if (location.pathname !== '/') {
      document.write('<button>&lt;b&gt;|\\x1b[31m</button><img src="/gone">');
      throw new Error('no cart');
    }`,
  });
  const { code, stdout } = await assay(['browser', 'site', '-f', 'json'], { cwd });
  const report = validateVerdictReport(JSON.parse(stdout));
  expect(code).toBe(1);
  expect(
    report.results.filter(({ status }) => status === 'fail').flatMap(({ details }) => details),
  ).toEqual([
    '/cart/7 [bootstrap]: pageerror: Error: no cart at /app.js:3:13',
    '/cart/7 [bootstrap]: GET /gone answered 404',
    '/cart/7 [bootstrap]: button "<b>|\x1b[31m" has no handler at button',
  ]);
  const { screenshot, trace } = report.metadata.windows[1];
  expect(
    [screenshot, trace].map((file) => readFileSync(join(cwd, file), 'latin1').slice(0, 4)),
  ).toEqual(['\x89PNG', 'PK\x03\x04']);

  const [terminal, markdown, junit, sarif] = ['terminal', 'markdown', 'junit', 'sarif'].map(
    (format) => renderBrowserReport(report, { format }),
  );
  expect(terminal).toContain('Failed: 2 pages checked, 1 failed, 1 not checked.');
  expect(terminal + markdown + junit).not.toContain('\x1b');
  expect(markdown + junit).not.toContain('<b>');
  expect(junit).toContain('<testsuite name="/cart/7" tests="8" failures="3" skipped="4">');
  expect(sarifErrors(JSON.parse(sarif))).toEqual([]);
  expect(JSON.parse(sarif).runs[0].results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'site/app.js' },
    region: { startLine: 3 },
  });
});

test('--init writes a matrix and budgets that pass, and overwrites nothing', async () => {
  const cwd = temporaryFolder({
    'index.html': SOUND,
    'assay.browser.json': Buffer.from('\uFEFF{"exclude": ["/x"]}\r\n', 'utf16le'),
  });
  expect((await assay(['browser', '.', '--init'], { cwd })).code).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, 'assay.browser.json'), 'utf8'))).toMatchObject({
    exclude: ['/x'],
    budgets: { pages: { '/': { bootstrapCeilingBytes: 1000 } } },
  });
  const run = await assay(['browser', '.', '--matrix', 'assay.matrix.json'], { cwd });
  expect(run).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/pass +MLA-I5-BOOTSTRAP-BUDGET/),
  });
  expect(await assay(['browser', '.', '--init'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('already exists'),
  });
});

test.each([
  [['nowhere'], {}, 'Cannot read nowhere'],
  [['empty'], {}, 'has no index.html'],
  [['ftp://files.example'], {}, 'not an http or https URL'],
  [['.', '--matrix', 'bad.json'], {}, '$matrix.routes'],
  [['.', '--config', 'index.html'], {}, 'not valid JSON'],
  [['.', '--pending-selector', '[['], {}, 'not a CSS selector'],
  [['.'], { ASSAY_CHROMIUM: '/nowhere/chromium' }, 'ASSAY_CHROMIUM names no file'],
  [['URL'], {}, 'Cannot reach'],
  [['URL', '--start', 'echo no config && exit 7'], {}, 'ended with code 7'],
])('%j is exit 2, with the next step', async (args, env, message) => {
  const cwd = temporaryFolder({
    'index.html': SOUND,
    'empty/a.txt': '',
    'bad.json': '{"schemaVersion": 1}',
  });
  const url = `http://127.0.0.1:${await freePort()}`;
  const { code, stdout, stderr } = await assay(
    ['browser', ...args.map((arg) => arg.replace('URL', url))],
    { cwd, env },
  );
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr.trim().split('\n').length).toBeGreaterThan(1);
});

test.each([
  ['the end', 0],
  ['Ctrl-C', 130],
])('the app that --start runs does not outlive %s', async (_, expected) => {
  const port = await freePort();
  const cwd = temporaryFolder({
    'server.cjs': `require('http').createServer((_, response) => {
      require('fs').writeFileSync('visited', '');
      if (${expected === 0}) response.setHeader('content-type', 'text/html').end('<!doctype html>Hello');
    }).listen(${port}, '127.0.0.1')`,
  });
  const { child, finished } = startAssay(
    ['browser', `127.0.0.1:${port}`, '--start', 'node server.cjs'],
    { cwd },
  );
  await expect.poll(() => existsSync(join(cwd, 'visited')), { timeout: 120_000 }).toBe(true);
  if (expected === 130) child.kill('SIGINT');
  expect((await finished).code).toBe(expected);
  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow();
});
