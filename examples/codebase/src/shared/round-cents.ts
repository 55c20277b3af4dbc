export function roundCents(amount: number): number {
  return Math.round(amount * 100) / 100;
}
