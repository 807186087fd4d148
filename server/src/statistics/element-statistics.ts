import type { ElementSignature } from '../summary/signature.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import { compareText, type Name } from '../xml/names.ts';
import type { Row } from './statistics-table.ts';

export type SignatureRow = Row<ElementSignature>;

export interface Frequency {
  occurrenceCount: number;
  /** Elements with one signature in one document count once, since they are often copies of each other. */
  distinctCount: number;
}

/** Above this many document ids, marking them in an array is faster than adding them to a set. */
const MAX_ID_SET_SIZE = 200;

/** Counts over a set of elements, given as rows of the signature table. */
export class ElementSet implements Frequency {
  readonly rows: SignatureRow[] = [];
  occurrenceCount = 0;
  distinctCount = 0;
  private cachedDocumentCount = -1;
  private cachedComplete: Frequency | undefined = undefined;

  constructor(rows: readonly SignatureRow[] = []) {
    for (const row of rows) this.addRow(row);
  }

  get documentCount(): number {
    if (this.cachedDocumentCount < 0) this.cachedDocumentCount = countDocuments(this.rows);
    return this.cachedDocumentCount;
  }

  /** The elements without unexpanded content, which alone are evidence that an item is absent. */
  get complete(): Frequency {
    return (this.cachedComplete ??= this.rows.some(({ payload }) => payload.hasUnexpandedContent)
      ? this.select((signature) => !signature.hasUnexpandedContent)
      : this);
  }

  select(isSelected: (signature: ElementSignature) => boolean): ElementSet {
    return new ElementSet(this.rows.filter(({ payload }) => isSelected(payload)));
  }

  /** Only for construction. */
  addRow(row: SignatureRow): void {
    this.rows.push(row);
    this.occurrenceCount += row.occurrenceCount;
    this.distinctCount += row.documentIds.length;
  }
}

const NO_ELEMENTS = new ElementSet();

/** The elements of an `ElementStatistics` that have a certain child or attribute. */
export class ItemStatistics extends ElementSet {
  /** Those that have it more than once. */
  repeated = NO_ELEMENTS;
}

/** The elements of one name: in any parent, in one parent, or with one discriminator value. */
export class ElementStatistics extends ElementSet {
  readonly items = new Map<Name, ItemStatistics>();
  /** The number of elements that contain text. */
  readonly textCount: number = 0;
  private derivedValues: Map<unknown, unknown> | undefined = undefined;
  private rowsByParent: Map<Name, SignatureRow[]> | undefined = undefined;
  private statisticsByParent: Map<Name, ElementStatistics> | undefined = undefined;

  /** `rows` is in descending order of frequency in this object and in its items. */
  constructor(rows: readonly SignatureRow[]) {
    super(rows.toSorted((a, b) => b.occurrenceCount - a.occurrenceCount || compareText(a.payload.key, b.payload.key)));
    for (const row of this.rows) {
      const { items, repeated, hasText } = row.payload;
      if (hasText) this.textCount += row.occurrenceCount;
      for (const name of items) {
        let item = this.items.get(name);
        if (!item) this.items.set(name, (item = new ItemStatistics()));
        item.addRow(row);
      }
      for (const name of repeated) {
        const item = this.items.get(name)!;
        if (item.repeated === NO_ELEMENTS) item.repeated = new ElementSet();
        item.repeated.addRow(row);
      }
    }
  }

  /** Returns the statistics of the elements in `parent`; `this` if there is no other parent. */
  selectByParent(parent: Name): ElementStatistics | undefined {
    const rows = (this.rowsByParent ??= Map.groupBy(this.rows, ({ payload }) => payload.parent)).get(parent);
    if (!rows) return undefined;
    if (rows.length === this.rows.length) return this;
    return getOrInsertComputed((this.statisticsByParent ??= new Map()), parent, () => new ElementStatistics(rows));
  }

  /** Returns `compute(this)`, memoized by the identity of `compute`. */
  derive<Value>(compute: (statistics: ElementStatistics) => Value): Value {
    return getOrInsertComputed((this.derivedValues ??= new Map()), compute, () => compute(this)) as Value;
  }
}

/** Returns the number of distinct documents that contribute to `rows`. */
export function countDocuments(rows: readonly Row<unknown>[]): number {
  if (rows.length <= 1) return rows[0]?.documentIds.length ?? 0;
  let [idCount, maxId] = [0, 0];
  for (const { documentIds } of rows) {
    idCount += documentIds.length;
    for (let index = 0; index < documentIds.length; index++) maxId = Math.max(maxId, documentIds[index]);
  }
  if (idCount <= MAX_ID_SET_SIZE) {
    const ids = new Set<number>();
    for (const { documentIds } of rows) for (const id of documentIds) ids.add(id);
    return ids.size;
  }
  const isCounted = new Uint8Array(maxId + 1);
  let documentCount = 0;
  for (const { documentIds } of rows) {
    for (let index = 0; index < documentIds.length; index++) {
      documentCount += 1 - isCounted[documentIds[index]];
      isCounted[documentIds[index]] = 1;
    }
  }
  return documentCount;
}
