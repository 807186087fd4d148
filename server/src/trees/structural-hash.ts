import { hash as computeDigest } from 'node:crypto';
import type { DocumentSummary } from '../summary/document-summary.ts';
import type { Name } from '../xml/names.ts';
import type { FlatTree } from './flat-tree.ts';

/** Two independent 31-bit hashes make a collision between structures negligible. */
const SEEDS = [1, 2];

/** Returns the 32-bit FNV-1a hash of `text`. Like every hash here, it is the same in each thread and each run. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

/** Mixes two integers into a signed 31-bit hash, which V8 stores unboxed. */
export function hashPair(first: number, second: number): number {
  let hash = Math.imul(first, 0x9e3779b1) + second;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >> 1;
}

/** Returns a key that is equal for trees with equal sets of paths. */
export function hashPathSet(tree: FlatTree): string {
  const pathHashes = hashPaths(tree);
  return SEEDS.map((seed) => pathHashes.reduce((total, path) => total + hashPair(seed, path), 0)).join();
}

/** Returns a key that is equal for documents with equal element trees. `summary` must have `elements`. */
export function hashElementTree(summary: DocumentSummary): string {
  const pathHashes = hashPaths(summary);
  const elements = summary.elements ?? [];
  return SEEDS.map((seed) => elements.reduce((hash, path) => hashPair(hash + seed, pathHashes[path]), seed)).join();
}

/** Returns an id of 12 URL-safe characters that depends only on `key`. */
export function createPersistentId(key: string): string {
  return computeDigest('sha1', key, 'base64url').slice(0, 12);
}

/** Returns the id of the path that extends `parentId` (the empty string for a root) by `name`. */
export function createPathId(parentId: string, name: Name): string {
  return createPersistentId(`${parentId} ${name}`);
}

function hashPaths({ names, parents }: FlatTree): number[] {
  const hashes: number[] = [];
  names.forEach((name, node) => hashes.push(hashPair(parents[node] < 0 ? 0 : hashes[parents[node]], hashText(name))));
  return hashes;
}
