import type { FieldKey } from '../../summary/value-fields.ts';
import { ValueReader, type ValueSummary } from '../../summary/value-summary.ts';
import type { Span } from '../../util/positions.ts';

export interface ValueOccurrence {
  field: FieldKey;
  text: string;
  span: Span;
}

/** Returns the value whose span contains `offset` or ends at it. Secrets and opaque values are never found. */
export function findValueAt(summary: ValueSummary, offset: number): ValueOccurrence | undefined {
  const reader = new ValueReader(summary);
  for (const [fieldIndex, field] of reader.fields.entries()) {
    const index = reader.findFirstIndexFrom(fieldIndex, offset) - 1;
    if (index < reader.getFirstIndex(fieldIndex) || reader.isOpaque(index)) continue;
    const span = reader.getSpan(index);
    if (span.start <= offset && offset <= span.end) return { field, text: reader.getText(index), span };
  }
  return undefined;
}
