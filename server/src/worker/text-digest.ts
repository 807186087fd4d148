import { crc32 } from 'node:zlib';

/** Identifies a text, so that a thread can compare a buffer with the saved file without a copy of it. */
export interface TextDigest {
  length: number;
  checksum: number;
}

export function computeTextDigest(text: string): TextDigest {
  return { length: text.length, checksum: crc32(text) };
}

export function matchesTextDigest(text: string, digest: TextDigest | undefined): boolean {
  return text.length === digest?.length && crc32(text) === digest.checksum;
}
