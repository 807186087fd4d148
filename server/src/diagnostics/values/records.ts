/** Compares the records that two occurrences of a key belong to. */
import { parseFieldKey, type Field } from '../../summary/value-fields.ts';
import type { ValueReader } from '../../summary/value-summary.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';

/** Returns the values that accompany a value in its document. */
export class RecordReader {
  private readonly reader: ValueReader;
  private readonly fields: Field[];
  private readonly fieldIndicesByParent: Map<Name, number[]>;
  /** By field index and the offset of a parent: the values of that parent's children. */
  private readonly childValues = new Map<number, Map<number, string>>();

  constructor(reader: ValueReader) {
    this.reader = reader;
    this.fields = reader.fields.map(parseFieldKey);
    this.fieldIndicesByParent = Map.groupBy(this.fields.keys(), (fieldIndex) => this.fields[fieldIndex].parent);
  }

  /**
   * Returns, by name, the other values of the element that has the value `index`: its attributes and its text.
   * With `includesSiblings`, also the text of its differently named siblings.
   */
  getRecord(index: number, includesSiblings: boolean): Map<Name, string> {
    const { reader, fields } = this;
    const ownFieldIndex = reader.findFieldIndex(index);
    const own = fields[ownFieldIndex];
    const record = new Map<Name, string>();
    for (const fieldIndex of this.fieldIndicesByParent.get(own.parent)!) {
      const { element, attribute } = fields[fieldIndex];
      if (element !== own.element) {
        const text = includesSiblings && !attribute && this.getChildValues(fieldIndex, reader.getParentStart(index));
        if (text) record.set(element, text);
      } else if (fieldIndex !== ownFieldIndex) {
        const other = reader.findFirstIndexFrom(fieldIndex, reader.getElementStart(index));
        const isOwn =
          other < reader.getEndIndex(fieldIndex) && reader.getElementStart(other) === reader.getElementStart(index);
        if (isOwn) record.set(attribute || element, reader.getText(other));
      }
    }
    return record;
  }

  /** Returns whether a differently named sibling with a value lies between the elements of the two values. */
  isInterleaved(firstIndex: number, index: number): boolean {
    const { reader, fields } = this;
    const own = fields[reader.findFieldIndex(index)];
    return this.fieldIndicesByParent.get(own.parent)!.some((fieldIndex) => {
      if (fields[fieldIndex].element === own.element) return false;
      const other = reader.findFirstIndexFrom(fieldIndex, reader.getElementStart(firstIndex));
      return other < reader.getEndIndex(fieldIndex) && reader.getElementStart(other) < reader.getElementStart(index);
    });
  }

  /** Returns whether the children of the elements that have the values `index` and `otherIndex` have equal values. */
  haveEqualChildren(index: number, otherIndex: number): boolean {
    const { reader } = this;
    const { element } = this.fields[reader.findFieldIndex(index)];
    return (this.fieldIndicesByParent.get(element) ?? []).every(
      (fieldIndex) =>
        this.getChildValues(fieldIndex, reader.getElementStart(index)) ===
        this.getChildValues(fieldIndex, reader.getElementStart(otherIndex)),
    );
  }

  private getChildValues(fieldIndex: number, parentStart: number): string | undefined {
    const { reader } = this;
    const valuesByParent = getOrInsertComputed(this.childValues, fieldIndex, () => {
      const values = new Map<number, string>();
      for (let index = reader.getFirstIndex(fieldIndex); index < reader.getEndIndex(fieldIndex); index++) {
        const start = reader.getParentStart(index);
        values.set(start, `${values.get(start) ?? ''}${reader.getText(index)}\0`);
      }
      return values;
    });
    return valuesByParent.get(parentStart);
  }
}
