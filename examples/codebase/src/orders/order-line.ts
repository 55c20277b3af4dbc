import * as z from 'zod';

const orderLine = z.object({ price: z.number(), quantity: z.int() });
export type OrderLine = z.infer<typeof orderLine>;

export function parseLine(input: unknown): OrderLine {
  return orderLine.parse(input);
}
