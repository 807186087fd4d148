import { getOrInsertComputed } from '../util/collections.ts';
import { compareText } from '../xml/names.ts';

/** An entry of the `accepted` option. */
export interface Suppression {
  /** Relative to the project root, with `/` separators. If undefined, the entry applies to every file. */
  path?: string;
  rule: string;
  /** One of the `keys` of a finding, or several names of one parent joined by commas: `book/author,year`. */
  key: string;
}

const NAME = String.raw`[\p{L}\p{N}\p{M}_.:\u00B7-]`;
const JOINED_KEY = new RegExp(`^(${NAME}*/)(@?${NAME}+(?:,@?${NAME}+)+)$`, 'u');

/** Looks up suppressions in constant time, and records which ones have matched. */
export class SuppressionIndex {
  private readonly suppressionsById = new Map<string, Suppression[]>();
  private readonly usedSuppressions = new Set<Suppression>();

  constructor(suppressions: readonly Suppression[]) {
    for (const suppression of suppressions) {
      for (const key of splitKey(suppression.key)) {
        const id = createSuppressionId({ ...suppression, key });
        getOrInsertComputed(this.suppressionsById, id, () => []).push(suppression);
      }
    }
  }

  isSuppressed(path: string, rule: string, key: string): boolean {
    if (this.suppressionsById.size === 0) return false;
    const matches = [path, undefined].flatMap(
      (scope) => this.suppressionsById.get(createSuppressionId({ path: scope, rule, key })) ?? [],
    );
    for (const suppression of matches) this.usedSuppressions.add(suppression);
    return matches.length > 0;
  }

  /** Returns the ids of the entries that have matched in a call of `isSuppressed`. */
  getUsedIds(): Set<string> {
    return new Set(this.usedSuppressions.values().map(createSuppressionId));
  }
}

/** Returns a string that is equal exactly for equal suppressions. */
export function createSuppressionId({ path, rule, key }: Suppression): string {
  return JSON.stringify([path ?? null, rule, key]);
}

/** Orders by `path`, `rule` and `key`. Project-wide entries come first. */
export function compareSuppressions(left: Suppression, right: Suppression): number {
  return (
    compareText(left.path ?? '', right.path ?? '') ||
    compareText(left.rule, right.rule) ||
    compareText(left.key, right.key)
  );
}

/** Returns `key` and, if it joins several names, the key of each name. */
function splitKey(key: string): string[] {
  const [, parent, names] = JOINED_KEY.exec(key) ?? [];
  return names === undefined ? [key] : [key, ...names.split(',').map((name) => parent + name)];
}
