import {
  judgeWindowAmong,
  reportable,
  type BrowserFinding,
  type WindowEvidence,
  type WindowRules,
  type WindowVerdict,
} from '@assay/browser-invariants';
import { PageObserver } from '@assay/browser-invariants/playwright';
import { AssayError } from '@assay/contracts';
import type { Page } from 'playwright-core';
import { pageName } from '../model/page-name.js';
import type { Session } from './session.js';
import { assertReachable } from './reachable.js';
import { withContext } from './visit.js';

const REFUSED = /^40[13]$/;

/**
 * Keeps the app's own errors and failed requests, and none of a login provider's. A guest is rightly
 * refused, and an app may log that. A query is left out, since a form may put the password there.
 */
function judgeLogin(evidence: WindowEvidence, rules: WindowRules): WindowVerdict {
  const wasRefused = evidence.requests.some(({ status }) => REFUSED.test(String(status)));
  const bare = (text: string): string => text.replace(/\?\S+/g, '');
  return judgeWindowAmong(evidence, rules, (finding): BrowserFinding | undefined => {
    const { id, message, request, source } = finding;
    // A report gives the app's own addresses without their origin.
    if (/^https?:/.test((request ?? source)?.url ?? '')) return undefined;
    const isFault = request
      ? !REFUSED.test(String(request.status))
      : id === 'MLA-I1-CONSOLE' && !wasRefused;
    if (!isFault) return undefined;
    return {
      ...{ ...finding, message: bare(message), steps: [`open ${rules.page}`, 'log in'] },
      ...(source && {
        source: {
          ...source,
          url: bare(source.url),
          ...(source.served && { served: bare(source.served) }),
        },
      }),
      ...(request && { request: { ...request, url: bare(request.url) } }),
    };
  });
}

/** Runs the user's function on the app's first page, and returns the state that it leaves. */
export function logIn(
  session: Session,
  login: (page: Page) => Promise<unknown>,
): Promise<Pick<Session, 'storageState' | 'sessionItems' | 'loginWindow'>> {
  return withContext(session, async (context) => {
    const { origin } = session.url;
    const page = await context.newPage();
    const observer = await PageObserver.attach(page);
    const rules = { origin, page: pageName(session.url), actionId: 'bootstrap' };
    assertReachable(await observer.window(rules, () => page.goto(rules.page)), session.url);
    let failure: string | undefined;
    const loginRules = { ...rules, actionId: 'log in', settings: session.settings };
    const evidence = await observer.window(loginRules, async () => {
      try {
        // Playwright Test hands over `{ page }`, so people write the function either way.
        await login(Object.assign(page, { page, baseURL: origin }));
      } catch (cause) {
        // The rest is a log of calls, which may quote a password.
        [failure] = (cause instanceof Error ? cause.message : String(cause)).split('\n');
      }
    });
    await session.sources.locateAll(evidence, { page, observer, origin });
    const loginWindow = judgeLogin(evidence, loginRules);
    if (failure !== undefined) {
      const fault = loginWindow.findings.find(({ outcome }) => outcome === 'failed');
      throw new AssayError('input', `The login failed: ${reportable(failure)}`, {
        hint: fault
          ? `The app failed on the way: ${fault.message}`
          : `It starts on ${reportable(rules.page)}. Check its addresses, locators and account.`,
      });
    }
    const items = page.url().startsWith(`${origin}/`)
      ? await page.evaluate((): Record<string, string> => ({ ...sessionStorage }))
      : {};
    return {
      loginWindow,
      storageState: await context.storageState({ indexedDB: true }),
      sessionItems: Object.keys(items).length > 0 ? items : undefined,
    };
  });
}
