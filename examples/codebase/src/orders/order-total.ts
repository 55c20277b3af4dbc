import { roundCents } from '../shared/round-cents.js';
import type { OrderLine } from './order-line.js';

export function lineTotal({ price, quantity }: OrderLine): number {
  return roundCents(price * quantity);
}

export function orderTotal(lines: OrderLine[]): number {
  return lines.reduce((total, line) => total + lineTotal(line), 0);
}
