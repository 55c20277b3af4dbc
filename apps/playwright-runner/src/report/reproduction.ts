import { reportable, type BrowserFinding, type WindowEvidence } from '@assay/browser-invariants';
import { truncate } from '@assay/support/text';
import { describeStep, type DoneStep } from '../model/move.js';

/** How to get to a failure. */
export interface Way {
  /** Empty for a served folder, which has no lasting one. */
  origin: string;
  page: string;
  steps: DoneStep[];
  evidence: WindowEvidence;
  answersDialogs?: boolean;
  holdsWrites?: boolean;
  needsLogin: boolean;
  /** A path that has no page. */
  nowhere: string;
}

/** A string in source code, with nothing in it that a terminal or Markdown would act on. */
function literal(text: string): string {
  const escaped = text
    .replace(/[\\']/g, '\\$&')
    .replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`);
  return `'${escaped}'`;
}

function codeOf({ control, locator, operation, value = '' }: DoneStep): string {
  const element =
    locator.kind === 'role'
      ? `page.getByRole(${literal(locator.value)}, { name: ${literal(locator.name ?? '')} })`
      : `page.locator(${literal(locator.value)})`;
  const call = {
    click: control.needsDoubleClick ? 'dblclick()' : 'click()',
    fill: `fill(${literal(value)})`,
    select: `selectOption({ label: ${literal(value)} })`,
    press: `press(${literal(value)})`,
    hover: 'hover()',
    drag: `dragTo(page.locator(${literal(value)}), { steps: 3 })`,
  };
  return `await ${element}.${call[operation]};`;
}

const SETTLE = 'await page.waitForTimeout(3000);';
const NO_PROBLEMS = [SETTLE, 'expect(problems).toEqual([]);'];

/** The lines before the page loads, before the last step, and after it. */
function assertionFor(
  { id, message, locator = 'body', request }: BrowserFinding,
  { evidence, steps, origin, nowhere }: Way,
): { first?: string[]; beforeLast?: string[]; after: string[] } {
  if (id === 'MLA-I1-CONSOLE') {
    const first = [
      'const problems = [];',
      "page.on('pageerror', (error) => problems.push(error.message));",
      "page.on('console', (message) => {",
      "  const isIcon = message.location().url.endsWith('/favicon.ico');",
      "  if (message.type() === 'error' && !isIcon) problems.push(message.text());",
      '});',
    ];
    return { first, after: NO_PROBLEMS };
  }
  if (id === 'MLA-I2-NETWORK') {
    const address = literal(request?.url.replace(/\?.*/s, '') ?? '');
    const first = [
      'const requests = [];',
      `page.on('request', (each) => each.url().includes(${address}) && requests.push(each));`,
    ];
    const check =
      'for (const each of requests) expect((await each.response())?.status()).toBeLessThan(400);';
    return { first, after: [SETTLE, check] };
  }
  if (id.startsWith('MLA-I3')) {
    const narrowed = evidence.state?.boundaries.find(
      (each) => each.locator === locator,
    )?.whilePending;
    const shown = `page.locator(${literal(locator + (narrowed ?? ''))})`;
    return { after: [SETTLE, `await expect(${shown}).toBeHidden();`] };
  }
  const link = evidence.linkFaults?.find((each) => reportable(each.message) === message);
  if (link && link.kind !== 'route') {
    const { pathname, search, hash } = new URL(link.url);
    const address = literal(reportable(origin + pathname + search + hash));
    const after =
      link.kind === 'file'
        ? [
            `const file = await page.request.get(${address});`,
            'await expect(file).toBeOK();',
            "expect(file.headers()['content-type']).not.toContain('html');",
          ]
        : [`await page.goto(${address});`, "await expect(page.locator(':target')).toBeAttached();"];
    return { after };
  }
  if (link) {
    const text =
      "(await page.locator('body').innerText()).replace(new URL(page.url()).pathname, '')";
    const after = [
      SETTLE,
      `const shown = ${text};`,
      `await page.goto(${literal(origin + nowhere)});`,
    ];
    return { after: [...after, SETTLE, `expect(shown).not.toBe(${text});`] };
  }
  const isDead = id.startsWith('MLA-I4');
  if (!isDead && (id !== 'MLA-EXT-EFFECT' || steps.length === 0)) {
    return { after: [SETTLE, "await expect(page.locator('body')).toBeAttached();"] };
  }
  const snapshot = [
    'const state = async () => new URL(page.url()).pathname + (await page.content());',
    "await page.waitForLoadState('networkidle');",
    'const before = await state();',
  ];
  const changed = 'await expect.poll(state).not.toBe(before);';
  return isDead
    ? { after: [...snapshot, `await page.locator(${literal(locator)}).click();`, changed] }
    : { beforeLast: snapshot, after: [changed] };
}

/** The steps in words, and a Playwright test that fails until the fault is mended. */
export function reproduce(
  finding: BrowserFinding,
  way: Way,
): Pick<BrowserFinding, 'steps' | 'test'> {
  const { steps } = way;
  const { first = [], beforeLast = [], after } = assertionFor(finding, way);
  const words = [`open ${way.page}`, ...steps.map(describeStep)].map((each) => reportable(each));
  const body = [
    ...(way.needsLogin ? ['// Log in first, or set storageState in the configuration.'] : []),
    ...(!way.origin ? ['// Serve the folder, and set baseURL to its address.'] : []),
    ...(way.holdsWrites
      ? [
          "await page.route('**', (route) => route.request().method() === 'GET' && route.continue());",
        ]
      : []),
    ...(way.answersDialogs ? ["page.on('dialog', (dialog) => dialog.accept('Green tea'));"] : []),
    ...first,
    `await page.goto(${literal(reportable(way.origin + way.page))});`,
    ...steps.slice(0, -1).map(codeOf),
    ...beforeLast,
    ...steps.slice(-1).map(codeOf),
    ...after,
  ];
  const test = [
    "import { expect, test } from '@playwright/test';",
    '',
    `test(${literal(truncate(`${words.at(-1)} (${finding.id})`, 100))}, async ({ page }) => {`,
    ...body.map((line) => `  ${line}`),
    '});',
  ];
  return { steps: words, test: test.join('\n') };
}
