import { InvalidArgumentError } from 'commander';

export function wholeNumberFrom(minimum: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= minimum) return Number(value);
    throw new InvalidArgumentError(`Give a whole number of at least ${minimum}.`);
  };
}

/** For a flag that may be given more than once. */
export function repeated(value: string, earlier: string[] = []): string[] {
  if (value.trim() === '') throw new InvalidArgumentError('It cannot be empty.');
  return [...earlier, value];
}
