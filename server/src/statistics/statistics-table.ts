import type { AttributeTokens } from '../summary/attribute-tokens.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import { applyMapChanges, diffMaps, type MapDelta } from '../util/map-delta.ts';
import type { Name } from '../xml/names.ts';

export interface CountedDocument {
  summary: DocumentSummary;
  attributeTokens?: AttributeTokens;
}

/** An attribute whose value determines which of `dependentItems` an element has. */
export interface Discriminator {
  attribute: Name;
  dependentItems: ReadonlySet<Name>;
}

export type Discriminators = ReadonlyMap<Name, Discriminator>;

/** Defines one statistic, as the entries that a document contributes to it. `TableEditor` adds and subtracts them. */
export interface StatisticsTable<Payload> {
  forEachEntry(
    document: CountedDocument,
    visit: (groupKey: string, rowKey: string, count: number, payload: Payload) => void,
    discriminators: Discriminators,
  ): void;
}

export interface Row<Payload> {
  payload: Payload;
  occurrenceCount: number;
  /** The documents that contribute to the row, each once, in no particular order. */
  documentIds: number[];
}

/** Groups and rows are immutable and shared between versions, so object identity implies equal content. */
export type Group<Payload> = ReadonlyMap<string, Row<Payload>>;
export type TableData<Payload> = ReadonlyMap<string, Group<Payload>>;
export type TableDelta<Payload> = Map<string, MapDelta<string, Row<Payload>>>;

const EMPTY_MAP: ReadonlyMap<string, never> = new Map<string, never>();

/** A copy-on-write modification of a table's data. */
export class TableEditor<Payload> {
  private readonly table: StatisticsTable<Payload>;
  private readonly base: TableData<Payload>;
  private readonly discriminators: Discriminators;
  private readonly changedGroups = new Map<string, Map<string, Row<Payload>>>();

  constructor(table: StatisticsTable<Payload>, base: TableData<Payload> | undefined, discriminators: Discriminators) {
    this.table = table;
    this.base = base ?? EMPTY_MAP;
    this.discriminators = discriminators;
  }

  get hasChanges(): boolean {
    return this.changedGroups.size > 0;
  }

  /** Returns the modified version of a group. */
  get(groupKey: string): Group<Payload> | undefined {
    const group = this.changedGroups.get(groupKey) ?? this.base.get(groupKey);
    return group?.size ? group : undefined;
  }

  add(documentId: number, document: CountedDocument): void {
    this.table.forEachEntry(
      document,
      (groupKey, rowKey, count, payload) => {
        const row = this.getMutableRow(groupKey, rowKey, payload);
        row.occurrenceCount += count;
        if (row.documentIds.length === 0) row.documentIds = [documentId];
        else if (row.documentIds.at(-1) !== documentId) row.documentIds.push(documentId);
      },
      this.discriminators,
    );
  }

  /** Subtracts `previous` and adds `current`. Rows to which both contribute equally keep their identity. */
  replace(documentId: number, previous: CountedDocument, current: CountedDocument | undefined): void {
    const changes = new Map<string, { groupKey: string; rowKey: string; payload: Payload; counts: number[] }>();
    [previous, current].forEach((document, version) => {
      if (!document) return;
      this.table.forEachEntry(
        document,
        (groupKey, rowKey, count, payload) => {
          const change = getOrInsertComputed(changes, `${groupKey}\0${rowKey}`, () => ({
            groupKey,
            rowKey,
            payload,
            counts: [0, 0],
          }));
          change.counts[version] += count;
        },
        this.discriminators,
      );
    });
    for (const { groupKey, rowKey, payload, counts } of changes.values()) {
      const [previousCount, currentCount] = counts;
      if (previousCount === currentCount) continue;
      const row = this.getMutableRow(groupKey, rowKey, payload);
      row.occurrenceCount += currentCount - previousCount;
      if (previousCount === 0) row.documentIds.push(documentId);
      if (currentCount === 0) row.documentIds = row.documentIds.filter((id) => id !== documentId);
      if (row.documentIds.length === 0) this.changedGroups.get(groupKey)!.delete(rowKey);
    }
  }

  /** Returns the modified data. The editor must not be used afterwards. */
  finish(): TableData<Payload> {
    if (!this.hasChanges) return this.base;
    if (this.base.size === 0) return this.changedGroups;
    const data = new Map(this.base);
    for (const [groupKey, group] of this.changedGroups) setGroup(data, groupKey, group);
    return data;
  }

  private getMutableRow(groupKey: string, rowKey: string, payload: Payload): Row<Payload> {
    const baseGroup = this.base.size > 0 ? this.base.get(groupKey) : undefined;
    let group = this.changedGroups.get(groupKey);
    if (!group) this.changedGroups.set(groupKey, (group = new Map(baseGroup)));
    let row = group.get(rowKey);
    if (!row || row === baseGroup?.get(rowKey)) {
      row = { payload, occurrenceCount: row?.occurrenceCount ?? 0, documentIds: row?.documentIds.slice() ?? [] };
      group.set(rowKey, row);
    }
    return row;
  }
}

export function createTableDelta<Payload>(
  previous: TableData<Payload>,
  current: TableData<Payload>,
): TableDelta<Payload> {
  const delta: TableDelta<Payload> = new Map();
  if (previous === current) return delta;
  for (const [groupKey, group] of diffMaps(previous, current)) {
    delta.set(groupKey, diffMaps(previous.get(groupKey) ?? EMPTY_MAP, group ?? EMPTY_MAP));
  }
  return delta;
}

export function applyTableDelta<Payload>(previous: TableData<Payload>, delta: TableDelta<Payload>): TableData<Payload> {
  if (delta.size === 0) return previous;
  const data = new Map(previous);
  for (const [groupKey, rows] of delta)
    setGroup(data, groupKey, applyMapChanges(previous.get(groupKey) ?? EMPTY_MAP, rows));
  return data;
}

function setGroup<Payload>(data: Map<string, Group<Payload>>, groupKey: string, group: Group<Payload>): void {
  if (group.size > 0) data.set(groupKey, group);
  else data.delete(groupKey);
}
