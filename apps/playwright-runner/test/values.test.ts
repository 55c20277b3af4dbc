import { PageOperator } from '@assay/browser-invariants/playwright';
import { expect, test } from 'vitest';
import { valueFor } from '../src/plan/values.js';
import { html, serve, sharedBrowser } from './helpers/browser.js';

const shared = sharedBrowser();

const FIELDS = String.raw`
  type=email minlength=30 | type=email maxlength=12 | type=url | type=tel pattern="\d{3}-\d{4}"
  type=number min=10 max=20 step=5 | type=number min=0.01 step=0.01 | type=number max=-3
  type=date min=2050-01-01 | type=date max=2001-02-03 | type=date min=2020-01-01 step=7
  type=time min=18:00 | type=month | type=week | type=datetime-local max=2020-01-01T08:00
  minlength=40 | maxlength=3 | pattern="[a-z]+" minlength=12 | pattern="\p{L}+ \p{L}+"
  type=password pattern="(?=.*\d)(?=.*[A-Z]).{8,}" | pattern="SKU-\d{4}" | pattern="[" | type=range min=1 max=5`
  .trim()
  .split(/\n\s*| \| /);

test('the browser finds each made-up value valid', async () => {
  const page = await shared.newPage();
  const operator = await PageOperator.attach(page, []);
  const inputs = FIELDS.map((each) => `<input required aria-label="Field" ${each}>`);
  await page.goto(await serve({ '/': html(inputs.join('')) }));
  const { controls } = await operator.surface();
  expect(controls).toHaveLength(FIELDS.length);
  for (const { field, label, locator } of controls)
    await page.fill(locator, valueFor(field, label));
  expect(await page.$$eval('input:invalid', (all) => all.map((each) => each.outerHTML))).toEqual(
    [],
  );
});

test.each([
  ['E-mail', '', /^\S+@\S+\.example$/],
  ['', 'phoneNumber', /^\d{10}$/],
  ['ZIP code', '', /^\d{5}$/],
  ['Website', '', /^https:/],
  ['Amount', '', /^\d+$/],
  ['', 'user_name', /^[a-z]+$/],
])('a plain field labelled "%s" and named "%s" gets %s', (label, purpose, expected) => {
  expect(valueFor({ type: 'text', purpose, value: '' }, label)).toMatch(expected);
});

test('a field that holds our own text gets another', () => {
  const value = valueFor({ type: 'text', purpose: '', value: '' }, 'Tag');
  expect(valueFor({ type: 'text', purpose: '', value }, 'Tag')).not.toBe(value);
});

test('a text field that came with a number gets another number', () => {
  expect(valueFor({ type: 'text', purpose: '', value: '2' }, 'Level')).toMatch(/^[013-9]$/);
});
