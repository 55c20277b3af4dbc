import { roundCents } from '../shared/round-cents.js';

export function addTax(amount: number, rate: number): number {
  return roundCents(amount * (1 + rate));
}
