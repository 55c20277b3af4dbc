import { isUtf8 } from 'node:buffer';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'utf-32le' | 'utf-32be' | 'windows-1252';

export interface DecodedText {
  /** Without a byte-order mark. Line ends are left as they were. */
  text: string;
  encoding: Encoding;
}

// UTF-32LE comes first because its mark begins with UTF-16LE's.
const BYTE_ORDER_MARKS: [Encoding, number[]][] = [
  ['utf-32le', [0xff, 0xfe, 0, 0]],
  ['utf-32be', [0, 0, 0xfe, 0xff]],
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];
const SAMPLE_BYTES = 4096;

/** The encoding that a byte-order mark, or the zero bytes of unmarked UTF-16, give away. */
export function sniffEncoding(bytes: Uint8Array): { encoding: Encoding; markLength: number } {
  for (const [encoding, mark] of BYTE_ORDER_MARKS) {
    if (mark.every((byte, index) => bytes[index] === byte)) {
      return { encoding, markLength: mark.length };
    }
  }
  const pairs = Math.min(bytes.length, SAMPLE_BYTES) >> 1;
  let evenZeros = 0;
  let oddZeros = 0;
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[pair * 2] === 0) evenZeros++;
    if (bytes[pair * 2 + 1] === 0) oddZeros++;
  }
  const dominates = (zeros: number, others: number): boolean =>
    zeros > pairs * 0.3 && others < zeros * 0.1;
  if (dominates(oddZeros, evenZeros)) return { encoding: 'utf-16le', markLength: 0 };
  if (dominates(evenZeros, oddZeros)) return { encoding: 'utf-16be', markLength: 0 };
  return { encoding: 'utf-8', markLength: 0 };
}

/** Decodes a file as people really save it. Never throws: a bad byte becomes U+FFFD. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const { encoding, markLength } = sniffEncoding(bytes);
  const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).subarray(markLength);
  if (encoding === 'utf-32le' || encoding === 'utf-32be') {
    return { text: decodeUtf32(body, encoding === 'utf-32le'), encoding };
  }
  if (encoding !== 'utf-8') return { text: new TextDecoder(encoding).decode(body), encoding };

  const text = body.toString('utf8');
  // One stray byte in real UTF-8 must not garble the rest of it.
  if (isUtf8(body) || /[^\p{ASCII}\uFFFD]/u.test(text)) return { text, encoding };
  return { text: decodeWindows1252(body), encoding: 'windows-1252' };
}

function decodeUtf32(bytes: Buffer, littleEndian: boolean): string {
  let text = '';
  for (let offset = 0; offset + 4 <= bytes.length; offset += 4) {
    const code = littleEndian ? bytes.readUInt32LE(offset) : bytes.readUInt32BE(offset);
    text += String.fromCodePoint(code <= 0x10ffff ? code : 0xfffd);
  }
  return text;
}

// Some Node releases decode windows-1252 as Latin-1, which differs in just this range.
const WINDOWS_1252_FROM_0X80 = '€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ';

function decodeWindows1252(bytes: Buffer): string {
  return bytes
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252_FROM_0X80.charAt(byte.charCodeAt(0) - 0x80));
}
