import { getHeapStatistics } from 'node:v8';

export const BYTES_PER_MEGABYTE = 2 ** 20;

export interface IndexParameters {
  maxFileCount: number;
  /** The limit on the estimated memory of the index and of everything that is derived from it. */
  maxIndexBytes: number;
  /** After this many consecutive non-XML files of an unlisted extension, only one is probed in each directory. */
  maxProbeMissCount: number;
}

/** The index limit, unless the heap is too small for it or more than `1 / MIN_HEAP_SHARE` times as large. */
const USUAL_INDEX_BYTES = 1024 * BYTES_PER_MEGABYTE;
const MIN_HEAP_SHARE = 0.2;
/** The rest of the heap holds garbage and the file being parsed. */
const MAX_HEAP_SHARE = 2 / 3;
/** The part of the heap limit that the young generation and the program take. */
const RESERVED_HEAP_BYTES = 128 * BYTES_PER_MEGABYTE;

/** Node.js derives the default heap limit from the memory of the machine or container. */
export function getDefaultIndexParameters(): IndexParameters {
  const heapBytes = getHeapStatistics().heap_size_limit - RESERVED_HEAP_BYTES;
  const maxIndexBytes = Math.min(Math.max(USUAL_INDEX_BYTES, heapBytes * MIN_HEAP_SHARE), heapBytes * MAX_HEAP_SHARE);
  return { maxFileCount: 250_000, maxIndexBytes, maxProbeMissCount: 32 };
}

/** Bytes that a check retains for each item, across the index, the clusters and the statistics. */
export const MEMORY_COSTS = {
  file: 1000,
  /** Each path, signature or attribute token of each file. */
  fileItem: 45,
  /** Each entry of `DocumentSummary.elements`. */
  element: 40,
  distinctPath: 1000,
  distinctSignature: 1000,
  /** Each attribute and child of a distinct signature. */
  signatureItem: 100,
  /** Each byte of a `ValueSummary`, with its share of the key tables. */
  valueByte: 2,
};

/** After a file with more paths and signatures than this, the parser releases its interned names. */
export const MAX_INTERNED_ITEMS_PER_FILE = 50_000;
/** Up to this size, sending a summary between threads costs about as much as parsing the file. */
export const MAX_INLINE_BYTES = 32 * 1024;
/** A worker recovers its start-up and JIT warm-up time only with about this much input. */
export const BYTES_PER_WORKER = 16 * BYTES_PER_MEGABYTE;
/** Bounds memory use, since each worker may hold a file of the maximum size. */
export const MAX_WORKER_COUNT = 3;
