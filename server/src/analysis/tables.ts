import type { DocumentContent } from '../indexing/document-content.ts';
import type { IndexEntry } from '../indexing/index-entry.ts';
import { computeCorpusStatistics, type CorpusStatistics } from '../statistics/corpus-statistics.ts';
import { applyStatisticsDelta, createStatisticsDelta } from '../statistics/statistics-delta.ts';
import { ValueIndex } from '../statistics/values/value-index.ts';
import {
  applyValueStatisticsDelta,
  createValueStatisticsDelta,
  type ValueStatistics,
} from '../statistics/values/value-statistics.ts';
import { VALUE_CODEC, type FieldCodecs } from '../util/delta-codec.ts';
import { reuseIfEqual } from '../util/structural-sharing.ts';
import { computeSyntaxStatistics, type SyntaxStatistics } from '../xml/syntax-summary.ts';

/** The statistics of all saved files. A table that is listed in this file reaches every thread. */
export interface WorkspaceTables {
  structure: CorpusStatistics;
  values: ValueStatistics;
  syntax: SyntaxStatistics;
}

export const TABLE_CODECS: FieldCodecs<WorkspaceTables> = {
  structure: { createDelta: createStatisticsDelta, applyDelta: applyStatisticsDelta },
  values: { createDelta: createValueStatisticsDelta, applyDelta: applyValueStatisticsDelta },
  syntax: VALUE_CODEC,
};

/** The input of the statistics for one readable file. */
export type CountedDocument = Pick<DocumentContent, 'summary' | 'attributeTokens' | 'values'> & { path: string };

export function toCountedDocument({ document, content }: IndexEntry): CountedDocument {
  const { summary, attributeTokens, values } = content;
  return { path: document!.path, summary, attributeTokens, values };
}

/** Keeps the tables up to date. They do not depend on earlier updates, which only limit the work to what changed. */
export class TableBuilder {
  readonly valueIndex = new ValueIndex();
  private tables: WorkspaceTables | undefined;

  /** Returns the tables of `entries`, and the display paths of the files whose value findings may have changed. */
  updateTables(entries: readonly IndexEntry[]): { tables: WorkspaceTables; affectedPaths: Set<string> } {
    const readableEntries = entries.filter(({ document }) => document);
    const readableDocuments = readableEntries.map(toCountedDocument);
    const documents = readableDocuments.filter((_, index) => readableEntries[index].skipReason === undefined);
    // A file that is not well-formed keeps its keys, so that the references to them stay resolved.
    const affectedPaths = this.valueIndex.update(readableDocuments);
    this.tables = {
      structure: computeCorpusStatistics(documents, this.tables?.structure),
      values: this.valueIndex.statistics,
      syntax: reuseIfEqual(computeSyntaxStatistics(entries.map(({ content }) => content.syntax)), this.tables?.syntax),
    };
    return { tables: this.tables, affectedPaths };
  }
}
