/** 53-bit hashes of values. A hash is never 0. */

const LOW_SEED = 0x811c9dc5 | 0;
const HIGH_SEED = 0x2545f491;
const HASH_HIGH_BIT_COUNT = 21;

/** Returns the hash of `bytes` from `start` to `end`. */
export function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let low = LOW_SEED;
  let high = HIGH_SEED;
  for (let offset = start; offset < end; offset++) {
    low = Math.imul(low ^ bytes[offset], 0x01000193);
    high = Math.imul(high ^ bytes[offset] ^ (high >>> 15), 0x5bd1e995);
  }
  return finishHash(low, high);
}

/** Returns the hash of the UTF-8 encoding of `text`. */
export function hashText(text: string): number {
  let low = LOW_SEED;
  let high = HIGH_SEED;
  for (let offset = 0; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code > 0x7f) {
      const bytes = Buffer.from(text);
      return hashBytes(bytes, 0, bytes.length);
    }
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code ^ (high >>> 15), 0x5bd1e995);
  }
  return finishHash(low, high);
}

/** Returns a hash of the pair of `hash` and the 32-bit integer `id`. */
export function combineHash(hash: number, id: number): number {
  return finishHash(hash ^ Math.imul(id, 0x9e3779b1), (hash / 2 ** 32) ^ Math.imul(id, 0x5bd1e995));
}

function finishHash(low: number, high: number): number {
  return (mixBits(high) >>> (32 - HASH_HIGH_BIT_COUNT)) * 2 ** 32 + (mixBits(low ^ (high << 11)) >>> 0) || 1;
}

/** The finalizer of MurmurHash3. */
function mixBits(bits: number): number {
  const first = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
