import { LIMITS } from '../../limits.js';
import type { Key } from './key.js';

const BUCKETS = 1 << 19;

/**
 * The keys of the open objects that have no path for each key, kept to find duplicates exactly.
 * It is a hash table in flat arrays, whose pages cost nothing until they are used. Objects close
 * in the reverse order of opening, so it empties like a stack. Entries count from 1.
 */
export class KeyStack {
  size = 0;
  /** Keys that found no room: a later repeat of one of them goes unseen. */
  forgotten = 0;

  readonly #newestInBucket = new Int32Array(BUCKETS);
  readonly #olderInBucket = new Int32Array(LIMITS.mapKeys + 1);
  readonly #hashes = new Int32Array(LIMITS.mapKeys + 1);
  readonly #ends = new Int32Array(LIMITS.mapKeys + 1);
  readonly #bytes = new Uint8Array(LIMITS.mapKeyBytes);

  /** Tells whether the key is new among the entries above `base`. */
  add(key: Key, base: number): boolean {
    const bucket = key.hash % BUCKETS;
    const newest = this.#newestInBucket[bucket] ?? 0;
    for (let entry = newest; entry > base; entry = this.#olderInBucket[entry] ?? 0) {
      if (this.#hashes[entry] === key.hash && this.#holds(entry, key)) return false;
    }

    const start = this.#ends[this.size] ?? 0;
    if (this.size === LIMITS.mapKeys || start + key.length > this.#bytes.length) {
      this.forgotten++;
      return true;
    }
    const { view } = key.source;
    for (let at = 0; at < key.length; at++) this.#bytes[start + at] = view.getUint8(key.start + at);
    const entry = ++this.size;
    this.#ends[entry] = start + key.length;
    this.#hashes[entry] = key.hash;
    this.#olderInBucket[entry] = newest;
    this.#newestInBucket[bucket] = entry;
    return true;
  }

  dropTo(base: number): void {
    for (; this.size > base; this.size--) {
      const bucket = (this.#hashes[this.size] ?? 0) % BUCKETS;
      this.#newestInBucket[bucket] = this.#olderInBucket[this.size] ?? 0;
    }
  }

  #holds(entry: number, key: Key): boolean {
    return key.bytes().equals(this.#bytes.subarray(this.#ends[entry - 1], this.#ends[entry]));
  }
}
