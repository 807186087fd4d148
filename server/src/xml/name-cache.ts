import { getOrInsertComputed } from '../util/collections.ts';
import type { Lexer } from './lexer.ts';
import type { NamespaceScope, ResolvedName } from './scope.ts';

/** Number of cache slots; a power of two. */
const SLOT_COUNT = 8192;

/** The slots of each root scope, which the texts that are scanned with it share. */
const slotsByScope = new WeakMap<NamespaceScope, (ResolvedName | undefined)[]>();

/** A direct-mapped cache in front of `NamespaceScope.resolveName`. A hit allocates no substring. */
export class NameCache {
  private readonly text: string;
  private readonly codes: Uint16Array;
  private readonly slots: (ResolvedName | undefined)[];

  constructor(text: string, lexer: Lexer, rootScope: NamespaceScope) {
    this.text = text;
    this.codes = lexer.codes;
    this.slots = getOrInsertComputed(slotsByScope, rootScope, () => new Array(SLOT_COUNT));
  }

  /** Resolves the name from `start` to `end`, whose hash is `hash`, in `scope`. */
  resolveName(start: number, end: number, hash: number, scope: NamespaceScope, isAttribute: boolean): ResolvedName {
    // Attribute names take the odd slots.
    const slot = (2 * hash + (isAttribute ? 1 : 0)) & (SLOT_COUNT - 1);
    const cached = this.slots[slot];
    if (cached !== undefined && cached.scope === scope && this.isNameAt(cached.qualifiedName, start, end))
      return cached;
    return (this.slots[slot] = scope.resolveName(this.text.slice(start, end), isAttribute));
  }

  private isNameAt(name: string, start: number, end: number): boolean {
    const { codes } = this;
    if (name.length !== end - start) return false;
    for (let index = 0; index < name.length; index++) if (codes[start + index] !== name.charCodeAt(index)) return false;
    return true;
  }
}
