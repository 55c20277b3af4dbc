import { EventEmitter } from 'node:events';
import { evaluateActionInvariants, evaluateDebugChannelStrip } from '@assay/browser-invariants';
import * as driver from '@assay/browser-invariants/playwright';
import { describe, expect, test } from 'vitest';
import { selfTestApp } from '../src/index.js';
import { action, findings, html, matrix, route, serve, sharedBrowser } from './helpers/browser.js';
import { marklessPage } from './helpers/markless.js';

const shared = sharedBrowser();
const refuse = { allow: false };

async function open(routes) {
  const origin = await serve(routes);
  const page = await shared.newPage();
  const measure = async (actionId, run, fields) => {
    const window = await driver.measurePageWindow({
      page,
      origin,
      actionId,
      run,
      route: route(),
      fixtureUrlId: 'home',
      knownDocumentPaths: ['/'],
      declaredApi: [],
      pendingPolicy: refuse,
      expectedRejectedBoundaryIds: [],
      ...fields,
    });
    const { invariants } = evaluateActionInvariants({
      ...window.report,
      consoleEntries: window.report.console,
      boundaryResults: window.boundaryResults,
      networkDetails: window.errors,
      budgets: { bootstrapCeilingBytes: 1e5, actionCeilingBytes: 1e5 },
    });
    const withStatus = (status) =>
      Object.fromEntries(
        invariants.filter((each) => each.status === status).map(({ id, details }) => [id, details]),
      );
    return { ...window, failed: withStatus('fail'), notRun: withStatus('not-run') };
  };
  return {
    origin,
    page,
    measure,
    load: (fields) => measure('bootstrap', () => page.goto(origin), fields),
  };
}

describe('the collectors of @markless/analyzer', () => {
  test('a sound page passes, and an action is held to S1, its contracts and its kind', async () => {
    const { origin, page, load, measure } = await open({
      '/': marklessPage({
        body: '<form><button>Send</button></form><video controls></video><link rel="modulepreload" href="/build/a.js">',
        boot: `count.onclick = () => { import('/build/b.js'); setTimeout(() => fetch('/late'), 2500); }`,
      }),
      '/build/a.js': '',
      '/build/b.js': '',
      '/late': '',
    });
    const booted = await load();
    expect([booted.failed, booted.notRun]).toEqual([{}, {}]);
    expect(booted.report.executedBytes).toBeGreaterThan(100);
    expect(await driver.collectDeclaredModulePreloads(page)).toEqual([`${origin}/build/a.js`]);

    const count = action('count', { expectedInteraction: 'row-record', apiContractIds: ['save'] });
    const save = { id: 'save', phase: 'action', actionId: 'count', method: 'POST', path: '/save' };
    const counting = route({ actions: [count], apiContracts: [save] });
    const clicked = await measure('count', () => driver.performMatrixAction(page, count), {
      route: counting,
      declaredApi: driver.matrixApiContracts(counting, 'action', count),
    });
    expect(clicked.failed).toEqual({
      'BQA-I2-NETWORK': [
        'required request was never made: POST /save',
        `leaked: GET ${origin}/late (200)`,
      ],
      'BQA-I4-WIRING-MISSING': [
        '#count: handles click by inline-resumer, but the matrix expects row-record',
      ],
    });
    expect(clicked.preloadIntegrity.invariant.details).toEqual([
      `count: module fetched during action without prior preload load: ${origin}/build/b.js`,
    ]);
    expect(
      await driver.collectExecutedJavaScriptBytes(page, origin, () => page.click('#row')),
    ).toBe('() => {}'.length);
  });

  test('a boundary that rejects only after the network has answered is seen', async () => {
    const { load } = await open({
      '/': marklessPage({ boot: `fetch('/slow').then(() => boundary('rejected'))` }),
      '/slow': (_, response) => setTimeout(() => response.end(), 600),
    });
    expect((await load({ expectedRejectedBoundaryIds: ['other'] })).failed).toEqual({
      'BQA-I3-REJECTED': [
        'feed[0]: rejected run version 1',
        'other: expected to be rejected, but was not',
      ],
    });
  });

  test('an allowed boundary is watched to its limit, and dead controls can be told apart', async () => {
    const { origin, page } = await open({
      '/': marklessPage({
        boot: "boundary('pending')",
        body: '<a href="#">Go</a><iframe srcdoc="<button>In</button>"></iframe>',
      }),
    });
    await page.goto(origin);
    const allowed = { allow: true, boundaryIds: ['feed'], maxAgeMs: 800, reason: 'slow' };
    expect(await driver.waitForBoundaryLiveness(page, allowed, [])).toMatchObject([
      { id: 'BQA-I3-PENDING-TIMEOUT' },
    ]);

    await driver.injectDeadControl(page);
    await driver.injectDeadControl(page, { testId: 'dead' });
    const candidates = await driver.inventoryCandidates(page, [], [{ id: 'known', selector: 'a' }]);
    expect(candidates[0]).toMatchObject({
      documentIndex: 0,
      tagName: 'html',
      classification: 'non-candidate',
    });
    expect(candidates.filter(({ violations }) => violations.length > 0)).toMatchObject([
      { identity: 'a', knownAuditId: 'known' },
      { identity: expect.stringMatching(/^body > button:nth-child/) },
      { identity: '[data-testid="dead"]', explanations: { click: { kind: 'none' } } },
      {
        identity: 'iframe >> internal:control=enter-frame >> button',
        violations: [{ status: 'fail' }],
      },
    ]);
  });

  test('S2 checks a streamed arm outside its container, and S4 reads scripts outside /build/', async () => {
    const routes = {
      '/': marklessPage({ armKind: 'none', body: '<script src="/assets/a.js"></script>' }),
      '/assets/a.js': '"row-record"',
    };
    const { origin, page } = await open(routes);
    await page.goto(origin);
    expect((await driver.collectPayloadWiring(page)).invariant.details).toEqual([
      'document-container:0: payload claims click on h1 but the runtime channel did not confirm it',
    ]);
    expect((await driver.collectLocatorResolution(page)).invariant.status).toBe('pass');
    const artifacts = await driver.collectServedBuildArtifacts(page);
    expect(evaluateDebugChannelStrip({ debugEnabled: false, artifacts }).details).toContain(
      '/assets/a.js retained debug-channel sentinel row-record',
    );
    delete routes['/assets/a.js'];
    await expect(driver.collectServedBuildArtifacts(page)).rejects.toThrow('status 404');
  });

  test('without a channel nothing that needs it passes', async () => {
    const { origin, page, load } = await open({ '/': html('Plain') });
    const { errors, notRun } = await load();
    expect(errors).toEqual([expect.stringContaining('missing')]);
    expect(Object.keys(notRun)).toHaveLength(5);
    expect((await driver.collectLocatorResolution(page)).invariant.status).toBe('not-run');

    await driver.installNeverSettlingRoute(page, { urlPattern: '**/*', pathname: '/stuck' });
    const ledger = new driver.RequestLedger(page, {
      pageOrigin: origin,
      knownDocumentPaths: [],
      declaredApi: [],
      phase: 'action',
    });
    await page.evaluate(`fetch('/stuck'); fetch('/').then((response) => response.text())`);
    expect(await ledger.waitForQuiet(50, 300)).toBe(
      `network never went quiet: GET ${origin}/stuck`,
    );
  });

  test('the ledgers work with minimal doubles, and detach', async () => {
    const page = new EventEmitter();
    const logs = new driver.ConsoleLedger(page);
    const requests = new driver.RequestLedger(page, {
      pageOrigin: 'http://app.test',
      knownDocumentPaths: [],
      declaredApi: [],
      phase: 'action',
    });
    page.emit('console', { type: () => 'error', text: () => 'Failed to load resource' });
    await requests.closeAndObserveLeaks(0);
    page.emit('request', {
      method: () => 'GET',
      url: () => 'http://app.test/a',
      resourceType: () => 'fetch',
    });
    expect([
      logs.assertAndClear().length,
      logs.assertAndClear().length,
      logs.snapshot().length,
    ]).toEqual([1, 0, 1]);
    expect(requests.snapshot()).toMatchObject([{ classification: 'leaked', status: null }]);
    logs.detach();
    requests.detach();
    expect(page.eventNames()).toEqual([]);
  });
});

describe('the runner on a Markless app', () => {
  test('a matrix runs every seam check, and holds router links to the router', async () => {
    const report = await shared.check(
      { '/': marklessPage({ body: '<a href="/" data-markless-router-link>Home</a>' }) },
      { matrix: matrix({ actions: [action('count', { expectedInteraction: 'inline-resumer' })] }) },
    );
    expect(findings(report).map(({ id, locator }) => `${id} ${locator}`)).toEqual(
      Array(2).fill('MLA-I4-WIRING-MISSING a'),
    );
    expect(
      report.results.filter(({ id }) => id.startsWith('MLA-S')).map(({ status }) => status),
    ).toEqual(Array(4).fill('pass'));
  });

  test('the self-test catches every fault but one that an ignore rule hides', async () => {
    const ignore = [{ invariant: 'MLA-I2-NETWORK', match: '*', reason: 'too wide' }];
    const report = await selfTestApp(await serve({ '/': marklessPage() }), {
      browser: shared.browser,
      settings: { ignore },
    });
    expect(new Set(report.results.map(({ id }) => id)).size).toBe(13);
    expect(report.results.filter(({ status }) => status !== 'pass')).toMatchObject([
      {
        status: 'fail',
        details: ['a request that fails: not caught, because it is accepted: too wide'],
      },
    ]);
  });
});
