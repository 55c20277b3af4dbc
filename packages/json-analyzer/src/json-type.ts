export const JSON_TYPES = ['string', 'number', 'boolean', 'object', 'array', 'null'] as const;
export type JsonType = (typeof JSON_TYPES)[number];

/** An index into `JSON_TYPES`: the scanner counts in arrays, not by name. */
export type TypeCode = 0 | 1 | 2 | 3 | 4 | 5;
export const TYPE_CODES: readonly TypeCode[] = [0, 1, 2, 3, 4, 5];
export const STRING = 0;
export const NUMBER = 1;
export const BOOLEAN = 2;
export const OBJECT = 3;
export const ARRAY = 4;
export const NULL = 5;
