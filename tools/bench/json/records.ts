import { closeSync, openSync, writeSync } from 'node:fs';

export type Layout = 'array' | 'lines' | 'indented';

const WORDS = [
  'amber',
  'delta',
  'harbour',
  'Zürich',
  'north',
  'copper',
  '東京',
  'meadow',
  'quartz',
];
const STATES = ['new', 'paid', 'shipped', 'returned'];

/** Writes seeded orders: nested, with optional keys, nulls, escapes and a few prices as strings. */
export function writeRecords(path: string, bytes: number, layout: Layout): void {
  let seed = 1;
  const below = (limit: number): number => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const words = (count: number): string =>
    Array.from({ length: count }, () => WORDS[below(WORDS.length)]).join(' ');
  const order = (id: number): object => ({
    id,
    created_at: new Date(1.7e12 + id * 1000).toISOString(),
    status: STATES[below(STATES.length)],
    price: id % 80_000 === 412 ? String(below(1e5) / 100) : below(1e5) / 100,
    paid: below(2) === 0,
    ...(below(5) === 0 && { coupon: `SAVE${below(100)}` }),
    customer: {
      name: words(2),
      email: below(20) === 0 ? null : `user${below(1e6)}@example.com`,
      address: { street: `${below(200)} ${words(2)}`, city: words(1), zip: String(below(1e5)) },
    },
    tags: Array.from({ length: below(4) }, () => words(1)),
    items: Array.from({ length: 1 + below(3) }, () => ({
      sku: `S-${below(1e6)}`,
      quantity: 1 + below(9),
    })),
    note: below(10) === 0 ? `"${words(3)}"\n${words(4)}` : words(6),
  });

  const [opening, separator, closing] = layout === 'lines' ? ['', '\n', '\n'] : ['[', ',\n', ']\n'];
  const file = openSync(path, 'w');
  for (let written = 0, id = 0; written < bytes;) {
    const batch = Array.from({ length: 1000 }, () =>
      JSON.stringify(order(id++), null, layout === 'indented' ? 2 : 0),
    );
    written += writeSync(file, (written === 0 ? opening : separator) + batch.join(separator));
  }
  writeSync(file, closing);
  closeSync(file);
}
