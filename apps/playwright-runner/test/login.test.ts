import { join } from 'node:path';
import { parseMatrix } from '@assay/browser-invariants';
import { temporaryFolder } from '@assay/support/testing';
import { expect, test } from 'vitest';
import { readLogin, renderBrowserReport, toCheckReport } from '../src/index.js';
import { findings, html, serve, sharedBrowser } from './helpers/browser.js';

const shared = sharedBrowser();
const FORM = html(
  '<form method="post" action="/session"><input name="pass" type="password"><button>Sign in</button></form>',
);
const EXPIRED = {
  cookies: [{ name: 'id', value: 'old', domain: '127.0.0.1', path: '/' }],
  origins: [],
};

function guardedApp(
  refuse = (response) => response.writeHead(302, { location: '/login?next=1' }).end(),
) {
  const logins = [];
  const guarded = (body) => (request, response) =>
    request.headers.cookie === 'id=ada'
      ? response.writeHead(200, { 'content-type': 'text/html' }).end(html(body))
      : refuse(response);
  const routes = {
    '/': guarded('<a href="/orders">Orders</a>'),
    '/orders': guarded('<script>sessionStorage.token.length</script>Orders'),
    '/login': FORM + '<script>sessionStorage.token = 1</script>',
    '/session': (_, response) => {
      logins.push(1);
      response.writeHead(303, { location: '/', 'set-cookie': 'id=ada; HttpOnly' }).end();
    },
  };
  return { routes, logins };
}

test.each([
  ['login.mjs', 'export default async (page) =>'],
  ['login.cjs', 'module.exports = async ({ page }) =>'],
])('%s runs once, and every page is checked with its state', async (name, head) => {
  const folder = temporaryFolder({
    [name]: `${head} { await page.goto('/login'); await page.fill('input', 'a'); await page.click('button'); }`,
  });
  const { routes, logins } = guardedApp();
  const report = await shared.check(routes, { login: await readLogin(join(folder, name)) });
  expect(findings(report)).toEqual([]);
  expect([report.passed, logins]).toEqual([true, [1]]);
  expect(report.metadata.windows.map(({ page }) => page)).toEqual(['/', '/orders']);
});

test.each([
  ['a redirect', undefined],
  [
    'the form in its place',
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end(FORM),
  ],
  [
    'a script',
    (response) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end('<script>location = "/login"</script>'),
  ],
])('an expired login that shows as %s is not checked, and not passed', async (_, refuse) => {
  const report = await shared.check(guardedApp(refuse).routes, { storageState: EXPIRED });
  expect(report.passed).toBe(false);
  expect(report.metadata.notChecked).toMatchObject([{ target: '/' }]);
  expect(report.metadata.windows.map(({ page }) => page)).not.toContain('/');
  expect(renderBrowserReport(report, { format: 'terminal' })).toContain('Not passed: ');
  expect(renderBrowserReport(report, { format: 'junit' })).toContain('<failure');
  expect(toCheckReport(report).coverage.complete).toBe(false);
});

test('nor are the pages and actions of a matrix', async () => {
  const matrix = parseMatrix({
    routes: [{ url: '/', actions: [{ id: 'go', locator: 'button' }] }],
  });
  const report = await shared.check(guardedApp().routes, { storageState: EXPIRED, matrix });
  expect([report.passed, report.metadata.windows]).toEqual([false, []]);
  expect(report.metadata.notChecked.map(({ target }) => target)).toEqual(['/', '/ [go]']);
});

test('a login that throws names the cause, and not what it typed', async () => {
  const login = (page) => page.fill('#none', 'hunter2', { timeout: 1 });
  const error = await shared.check(guardedApp().routes, { login }).catch((thrown) => thrown);
  expect(error.message).toMatch(/^The login failed: .*Timeout[^\n]*$/);
});

test('an exploration also tries the pages that only a guest finds, but sends no made-up login', async () => {
  const { routes, logins } = guardedApp();
  routes['/login'] += '<a href="/join">Join</a>';
  routes['/join'] = html('<button onclick="members.add()">Join</button>');
  const login = (page) => page.fill('input', 'a').then(() => page.click('button'));
  const report = await shared.check(routes, {
    login,
    explore: true,
    mutating: true,
    reset: 'exit 0',
  });
  expect(findings(report)).toMatchObject([{ steps: ['open /join', 'click button "Join"'] }]);
  expect(report.metadata.windows.map(({ page }) => page)).toEqual([
    '/',
    '/orders',
    '/join',
    '/join',
  ]);
  expect([logins, report.metadata.notChecked]).toEqual([[1], []]);
});

test('a login that succeeds by way of a missing page fails, and a refused guest does not', async () => {
  const { routes } = guardedApp();
  routes['/login'] += '<script>fetch("/me")</script>';
  routes['/login'] += `<img src="${await serve({})}/none.png">`;
  routes['/me'] = (_, response) => response.writeHead(401).end();
  routes['/session'] = (_, response) =>
    response.writeHead(303, { location: '/welcom?pass=a', 'set-cookie': 'id=ada' }).end();
  const login = async (page) => {
    await page.goto('/login', { waitUntil: 'networkidle' });
    await page.click('button');
  };
  const report = await shared.check(routes, { login });
  expect(findings(report)).toMatchObject([
    { message: 'GET /welcom answered 404', steps: ['open /', 'log in'] },
  ]);
  expect(JSON.stringify(report)).not.toContain('pass=a');
});
