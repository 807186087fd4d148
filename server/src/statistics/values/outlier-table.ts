import { getOrInsertComputed } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';
import { splitValueAddress, type ValueAddress, type ValueDocument } from './postings.ts';

/** The outliers that one analysis found. */
type OutlierGroup = Map<number, number[]>;

/** The values that the rules must check in each document, grouped by the name and the analysis that found them. */
export class OutlierTable {
  /** By name, then analysis, then document id: value indices. */
  private readonly groupsByName = new Map<Name, Map<string, OutlierGroup>>();
  private readonly groupsByDocument = new Map<number, Set<OutlierGroup>>();

  /** Replaces the outliers of `analysis`, which identifies a domain of `name` or the references of one of its fields. */
  setOutliers(name: Name, analysis: string, addresses: readonly ValueAddress[]): void {
    const previous = this.groupsByName.get(name)?.get(analysis);
    for (const documentId of previous?.keys() ?? []) this.groupsByDocument.get(documentId)?.delete(previous!);
    if (addresses.length === 0) {
      const groups = this.groupsByName.get(name);
      if (groups?.delete(analysis) && groups.size === 0) this.groupsByName.delete(name);
      return;
    }
    const group: OutlierGroup = new Map();
    for (const address of addresses) {
      const [documentId, valueIndex] = splitValueAddress(address);
      getOrInsertComputed(group, documentId, () => []).push(valueIndex);
    }
    for (const documentId of group.keys()) {
      getOrInsertComputed(this.groupsByDocument, documentId, () => new Set<OutlierGroup>()).add(group);
    }
    getOrInsertComputed(this.groupsByName, name, () => new Map<string, OutlierGroup>()).set(analysis, group);
  }

  /** Returns the ids of the documents that have an outlier in a field of `name`. */
  *getDocumentIds(name: Name): Iterable<number> {
    for (const group of this.groupsByName.get(name)?.values() ?? []) yield* group.keys();
  }

  getValueIndices(documentId: number): number[] {
    const groups = this.groupsByDocument.get(documentId);
    if (!groups) return [];
    return [...new Set(groups.values().flatMap((group) => group.get(documentId)!))].sort((a, b) => a - b);
  }

  /** Carries the outliers of `before` over to its replacement. Those in changed fields must then be replaced. */
  moveOutliers(before: ValueDocument, after: ValueDocument | undefined): void {
    const groups = this.groupsByDocument.get(before.id);
    if (!groups) return;
    if (!after) {
      for (const group of groups) group.delete(before.id);
      this.groupsByDocument.delete(before.id);
      return;
    }
    const firstIndices = new Map(after.reader.fields.map((field, index) => [field, after.reader.getFirstIndex(index)]));
    const moveIndex = (index: number): number => {
      const fieldIndex = before.reader.findFieldIndex(index);
      return (
        (firstIndices.get(before.reader.fields[fieldIndex]) ?? 0) + index - before.reader.getFirstIndex(fieldIndex)
      );
    };
    for (const group of groups) group.set(before.id, group.get(before.id)!.map(moveIndex));
  }
}
