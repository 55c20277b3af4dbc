import { isUtf8 } from 'node:buffer';
import { decodeText } from '@assay/support/text';
import { BACKSLASH } from '../scan/tokens.js';

// Unknown to the input, so that no file can be made of keys that collide. No result depends on it.
const SEED = (Math.random() * 2 ** 32) | 0;
const FNV_PRIME = 0x01000193;

interface Bytes {
  bytes: Buffer;
  view: DataView;
}

/**
 * A key in its quotes, spelled as `JSON.stringify` would, so that equal keys have equal bytes.
 * Most keys are spelled so already, and are used where they lie. One instance is read into
 * again and again.
 */
export class Key {
  source: Bytes = padded('""');
  start = 0;
  length = 0;
  hash = 0;

  static of(name: string): Key {
    return new Key().#spell(name);
  }

  read(source: Bytes, start: number, end: number): this {
    return this.#point(source, start, end) ? this : this.#spell(this.name());
  }

  name(): string {
    const quoted = this.#bytes();
    return JSON.parse(isUtf8(quoted) ? quoted.toString() : decodeText(quoted).text) as string;
  }

  #bytes(): Buffer {
    return this.source.bytes.subarray(this.start, this.start + this.length);
  }

  #spell(name: string): this {
    const quoted = JSON.stringify(name);
    this.#point(padded(quoted), 0, Buffer.byteLength(quoted));
    return this;
  }

  /** Tells whether the bytes are sure to be the one spelling. */
  #point(source: Bytes, start: number, end: number): boolean {
    let hash = SEED;
    let allBits = 0;
    let hasEscape = false;
    for (let at = start; at < end; at++) {
      const byte = source.view.getUint8(at);
      hash = Math.imul(hash ^ byte, FNV_PRIME);
      allBits |= byte;
      if (byte === BACKSLASH) hasEscape = true;
    }
    this.source = source;
    this.start = start;
    this.length = end - start;
    this.hash = (hash ^ (hash >>> 15)) & 0x1fffffff;
    return !hasEscape && (allBits < 0x80 || isUtf8(this.#bytes()));
  }
}

/** With room for a four-byte read at the last byte. */
function padded(text: string): Bytes {
  const bytes = Buffer.from(`${text}\0\0\0`);
  return { bytes, view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length) };
}
