import { roundCents } from '../shared/round-cents.js';

// Named against the convention, for `assay conform` to find.
export function apply_discount(amount: number): number {
  return roundCents(amount > 100 ? amount * 0.9 : amount);
}
