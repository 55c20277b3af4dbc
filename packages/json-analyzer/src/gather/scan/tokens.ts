// Steps over one token without building it. Nothing here checks for the end of the input: the
// window ends in a zero byte, which no token may hold, with room after it for a four-byte read.

export const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const COLON = 0x3a;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
const PLUS = 0x2b;
const DOT = 0x2e;
const ZERO = 0x30;
const LOWER_A = 0x61;
const LOWER_E = 0x65;
const LOWER_U = 0x75;
const LOWER_CASE_BIT = 0x20;

// Four characters as one little-endian word.
export const WORD_TRUE = 0x65757274;
export const WORD_NULL = 0x6c6c756e;
export const WORD_FALS = 0x736c6166;
export const WORD_ALSE = 0x65736c61;
export const WORD_SPACES = 0x20202020;

const SHORT_ESCAPES = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number('"\\/bfnrt'.includes(String.fromCharCode(byte))),
);

export const isDigit = (byte: number): boolean => (byte - ZERO) >>> 0 < 10;
const isHex = (byte: number): boolean =>
  isDigit(byte) || ((byte | LOWER_CASE_BIT) - LOWER_A) >>> 0 < 6;

/** Goes to the closing quote, or to what keeps it from there: a control character or a bad escape. */
export function skipStringContent(view: DataView, at: number): number {
  for (;;) {
    // Four bytes at a time. Subtracting n from a byte sets its top bit if it was below n, and XOR
    // turns a quote or a backslash into zero; `~word` rules out bytes whose top bit was set before.
    const word = view.getInt32(at, true);
    const control = word - 0x20202020;
    const quote = (word ^ 0x22222222) - 0x01010101;
    const backslash = (word ^ 0x5c5c5c5c) - 0x01010101;
    const stops = (control | quote | backslash) & ~word & 0x80808080;
    if (stops === 0) {
      at += 4;
      continue;
    }
    at += (31 - Math.clz32(stops & -stops)) >> 3;
    if (view.getUint8(at) !== BACKSLASH) return at;
    const length = escapeLength(view, at);
    if (length === 0) return at;
    at += length;
  }
}

function escapeLength(view: DataView, at: number): number {
  const kind = view.getUint8(at + 1);
  if (kind !== LOWER_U) return SHORT_ESCAPES[kind] === 1 ? 2 : 0;
  for (let digit = 2; digit < 6; digit++) if (!isHex(view.getUint8(at + digit))) return 0;
  return 6;
}

// A part of a number gives the offset after it, or `~offset` of the byte that should be a digit.

function skipDigits(view: DataView, at: number): number {
  if (!isDigit(view.getUint8(at))) return ~at;
  do at++;
  while (isDigit(view.getUint8(at)));
  return at;
}

export function skipInteger(view: DataView, at: number): number {
  if (view.getUint8(at) === MINUS) at++;
  return view.getUint8(at) === ZERO ? at + 1 : skipDigits(view, at);
}

export function skipFractionAndExponent(view: DataView, at: number): number {
  if (view.getUint8(at) === DOT) at = skipDigits(view, at + 1);
  if (at < 0 || (view.getUint8(at) | LOWER_CASE_BIT) !== LOWER_E) return at;
  const sign = view.getUint8(at + 1);
  return skipDigits(view, sign === PLUS || sign === MINUS ? at + 2 : at + 1);
}

const TWO_TO_THE_53 = '9007199254740992';
export const SHORTEST_UNSAFE_INTEGER = TWO_TO_THE_53.length;

/** Whether the integer is beyond ±2^53, where a double no longer holds every integer. */
export function isUnsafeInteger(view: DataView, start: number, end: number): boolean {
  if (view.getUint8(start) === MINUS) start++;
  if (end - start !== TWO_TO_THE_53.length) return end - start > TWO_TO_THE_53.length;
  for (let index = 0; start + index < end; index++) {
    const difference = view.getUint8(start + index) - TWO_TO_THE_53.charCodeAt(index);
    if (difference !== 0) return difference > 0;
  }
  return false;
}
