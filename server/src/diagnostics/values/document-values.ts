import { getFieldName } from '../../statistics/values/field-names.ts';
import { DocumentOverlay } from '../../statistics/values/document-overlay.ts';
import { KeyResolver } from '../../statistics/values/key-resolver.ts';
import type { ValueParameters } from '../../statistics/values/parameters.ts';
import { getVocabularyDomain } from '../../statistics/values/value-description.ts';
import type {
  DomainKey,
  DomainStatistics,
  ValueContext,
  ValueStatistics,
} from '../../statistics/values/value-statistics.ts';
import type { FieldKey } from '../../summary/value-fields.ts';
import { ValueReader } from '../../summary/value-summary.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import type { Name } from '../../xml/names.ts';
import { RecordReader } from './records.ts';

/** A distinct value of one field of the document. */
export interface CheckedValue {
  field: FieldKey;
  name: Name;
  text: string;
  /** The indices of its occurrences, in document order. */
  indices: number[];
}

/** The values of one document that the rules check, and the statistics as they count its current text. */
export class DocumentValues {
  readonly statistics: ValueStatistics;
  readonly parameters: ValueParameters;
  readonly reader: ValueReader;
  readonly keys: KeyResolver;
  /** Undefined if the index has determined the outliers of the current text. */
  readonly overlay: DocumentOverlay | undefined;
  private readonly outlierIndices: readonly number[] | undefined;
  private checkedValues: CheckedValue[] | undefined;
  private recordReader: RecordReader | undefined;

  constructor(context: ValueContext) {
    const { statistics, summary, indexedSummary, outlierIndices } = context;
    this.statistics = statistics;
    this.parameters = statistics.parameters;
    this.reader = new ValueReader(summary);
    this.keys = new KeyResolver(context);
    this.outlierIndices = summary === indexedSummary ? outlierIndices : undefined;
    this.overlay = this.outlierIndices
      ? undefined
      : new DocumentOverlay(statistics, this.reader, indexedSummary && new ValueReader(indexedSummary));
  }

  get records(): RecordReader {
    return (this.recordReader ??= new RecordReader(this.reader));
  }

  /** Returns the values that can violate a rule. */
  getCheckedValues(): CheckedValue[] {
    return (this.checkedValues ??= this.collectValues());
  }

  getDomain(key: DomainKey): DomainStatistics | undefined {
    return this.overlay ? this.overlay.getDomain(key) : this.statistics.domains.get(key);
  }

  getVocabularyDomain(field: FieldKey): DomainStatistics | undefined {
    return getVocabularyDomain(this.statistics, field, (key) => this.getDomain(key));
  }

  private collectValues(): CheckedValue[] {
    const { reader } = this;
    const values: CheckedValue[] = [];
    const valuesByText = new Map<string, CheckedValue>();
    let field = '';
    let name = '';
    let endIndex = 0;
    for (const index of this.outlierIndices ?? this.overlay!.findOutlierIndices()) {
      if (index >= endIndex) {
        const fieldIndex = reader.findFieldIndex(index);
        field = reader.fields[fieldIndex];
        name = getFieldName(field);
        endIndex = reader.getEndIndex(fieldIndex);
        valuesByText.clear();
      }
      const text = reader.getText(index);
      let value = valuesByText.get(text);
      if (!value) {
        valuesByText.set(text, (value = { field, name, text, indices: [] }));
        values.push(value);
      }
      value.indices.push(index);
    }
    return values;
  }
}

/** Returns whether no occurrence of `value` has a character reference, so that offsets in it are source offsets. */
export function hasLiteralText({ text, indices }: CheckedValue, { reader }: DocumentValues): boolean {
  return indices.every((index) => reader.getSpan(index).end - reader.getSpan(index).start === text.length);
}

/** The four rules share one instance for as long as a context lives. */
const instances = new WeakMap<ValueContext, DocumentValues>();

export function getDocumentValues(context: ValueContext): DocumentValues {
  return getOrInsertComputed(instances, context, () => new DocumentValues(context));
}
