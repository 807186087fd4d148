import type { FieldKey } from '../../summary/value-fields.ts';
import { ValueReader } from '../../summary/value-summary.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { getHashValue } from './hash-table.ts';
import { hashText } from '../../summary/value-hash.ts';
import { createKeyList, findSimilarKeys, getKey } from './key-set.ts';
import { getReferencedKey, hasForm, splitReferences, type ReferenceToken } from './reference-tokens.ts';
import type { KeyList, ReferenceRelation, ValueContext } from './value-statistics.ts';

export interface Reference {
  relation: ReferenceRelation;
  token: ReferenceToken;
  key: string;
}

/** Looks up keys for one document. Its current text takes the place of its indexed version. */
export class KeyResolver {
  private readonly context: ValueContext;
  private readonly ownKeys = new Map<FieldKey, Set<string>>();
  private readonly ownKeyLists = new Map<FieldKey, KeyList>();
  private readonly indexedKeys = new Map<FieldKey, Set<string>>();

  constructor(context: ValueContext) {
    this.context = context;
  }

  /** Returns the references in `value`, a value of `field`. */
  getReferences(field: FieldKey, value: string): Reference[] {
    const references = this.context.statistics.references.get(field);
    if (!references) return [];
    return splitReferences(value, references.separator).flatMap((token) => {
      const relation = references.relations.find((candidate) => hasForm(token, candidate));
      return relation ? { relation, token, key: getReferencedKey(token, relation) } : [];
    });
  }

  isResolved({ relation, key }: Reference): boolean {
    return relation.targets.some((field) =>
      relation.isLocal ? this.getOwnKeys(field).has(key) : this.isDefined(field, key),
    );
  }

  /** Returns whether any document defines `key` in `field`. */
  isDefined(field: FieldKey, key: string): boolean {
    const { statistics, summary, indexedSummary } = this.context;
    const keys = statistics.keys.get(field);
    const documentCount = (keys && getHashValue(keys.documentCounts, hashText(key))) ?? 0;
    if (summary === indexedSummary) return documentCount > 0;
    return this.getOwnKeys(field).has(key) || documentCount > Number(this.getIndexedKeys(field).has(key));
  }

  /** Returns the keys that `relation` can name, those of this document first. A key may be returned more than once. */
  *getKeys({ targets, isLocal }: ReferenceRelation): Iterable<{ key: string; field: FieldKey }> {
    for (const field of targets) for (const key of this.getOwnKeys(field)) yield { key, field };
    for (const field of isLocal ? [] : targets) {
      const keys = this.context.statistics.keys.get(field)!;
      for (let index = 0; index < keys.ends.length; index++) {
        const key = getKey(keys, index);
        if (!this.isRemoved(field, key)) yield { key, field };
      }
    }
  }

  /** Returns a superset of the keys that `relation` can name and that are similar to `value`. */
  findSimilarKeys({ targets, isLocal }: ReferenceRelation, value: string): Set<string> {
    const { statistics, summary, indexedSummary } = this.context;
    const similarKeys = targets.flatMap((field) => {
      const indexed = isLocal ? [] : findSimilarKeys(statistics.keys.get(field)!, value);
      const own = isLocal || summary !== indexedSummary ? findSimilarKeys(this.getOwnKeyList(field), value) : [];
      return [...own, ...indexed.filter((key) => !this.isRemoved(field, key))];
    });
    return new Set(similarKeys);
  }

  /** Returns whether only the indexed version of this document defines `key`. */
  private isRemoved(field: FieldKey, key: string): boolean {
    const { summary, indexedSummary } = this.context;
    return summary !== indexedSummary && this.getIndexedKeys(field).has(key) && !this.isDefined(field, key);
  }

  private getOwnKeyList(field: FieldKey): KeyList {
    return getOrInsertComputed(this.ownKeyLists, field, () => createKeyList([...this.getOwnKeys(field)]));
  }

  private getOwnKeys(field: FieldKey): Set<string> {
    return getOrInsertComputed(
      this.ownKeys,
      field,
      () => new Set(new ValueReader(this.context.summary).getFieldTexts(field)),
    );
  }

  private getIndexedKeys(field: FieldKey): Set<string> {
    const { indexedSummary } = this.context;
    return getOrInsertComputed(
      this.indexedKeys,
      field,
      () => new Set(indexedSummary && new ValueReader(indexedSummary).getFieldTexts(field)),
    );
  }
}
