/** Maps hashes to unsigned integers by open addressing. A slot whose hash is 0 is empty. It does not grow. */
export interface HashTable {
  hashes: Float64Array;
  values: Uint32Array;
}

const MAX_LOAD_FACTOR = 0.7;

export function createHashTable(maxSize: number): HashTable {
  const slotCount = Math.ceil(maxSize / MAX_LOAD_FACTOR) + 1;
  return { hashes: new Float64Array(slotCount), values: new Uint32Array(slotCount) };
}

/** Returns the slot that holds `hash`, or else the empty slot in which it belongs. */
export function findSlot({ hashes }: HashTable, hash: number): number {
  let slot = (hash & 0x3fffffff) % hashes.length;
  while (hashes[slot] !== 0 && hashes[slot] !== hash) slot = slot + 1 === hashes.length ? 0 : slot + 1;
  return slot;
}

export function hasHash(table: HashTable, hash: number): boolean {
  return table.hashes[findSlot(table, hash)] !== 0;
}

export function getHashValue(table: HashTable, hash: number): number | undefined {
  const slot = findSlot(table, hash);
  return table.hashes[slot] === 0 ? undefined : table.values[slot];
}

/** Adds `amount` to the value of `hash`, which starts at 0. Returns the sum. */
export function addHashValue(table: HashTable, hash: number, amount: number): number {
  const slot = findSlot(table, hash);
  table.hashes[slot] = hash;
  return (table.values[slot] += amount);
}
