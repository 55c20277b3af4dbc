import type { Page } from 'playwright-core';

/** Appends a button that has no handler, which I4 must catch. */
export async function injectDeadControl(
  page: Page,
  { testId, label = 'Injected control' }: { testId?: string; label?: string } = {},
): Promise<void> {
  await page.evaluate(
    (control) => {
      const button = document.createElement('button');
      button.textContent = control.label;
      if (control.testId) button.dataset.testid = control.testId;
      document.body.append(button);
    },
    { testId, label },
  );
}

/** Leaves each request that matches all three unanswered for ever. */
export async function installNeverSettlingRoute(
  page: Page,
  options: { urlPattern: string | RegExp; pathname: string; method?: string },
): Promise<void> {
  const { urlPattern, pathname, method = 'GET' } = options;
  await page.route(urlPattern, async (route, request) => {
    const hangs = request.method() === method && new URL(request.url()).pathname === pathname;
    if (!hangs) await route.fallback();
  });
}
