import { duplicateKeyRule } from '../../../server/src/diagnostics/rules/duplicate-key.ts';
import { malformedValueRule } from '../../../server/src/diagnostics/rules/malformed-value.ts';
import { misspeltValueRule } from '../../../server/src/diagnostics/rules/misspelt-value.ts';
import { unresolvedReferenceRule } from '../../../server/src/diagnostics/rules/unresolved-reference.ts';
import { getConfidence } from '../../../server/src/diagnostics/score.ts';
import type { DocumentContext } from '../../../server/src/diagnostics/types.ts';
import { VALUE_PARAMETERS } from '../../../server/src/statistics/values/parameters.ts';
import { ValueIndex } from '../../../server/src/statistics/values/value-index.ts';
import {
  applyValueStatisticsDelta,
  createValueStatisticsDelta,
  type ValueStatistics,
} from '../../../server/src/statistics/values/value-statistics.ts';
import { Summarizer } from '../../../server/src/summary/summarize.ts';
import type { ValueSummary } from '../../../server/src/summary/value-summary.ts';
import { parseDocument } from '../../../server/src/xml/parser.ts';

const VALUE_RULES = [misspeltValueRule, malformedValueRule, duplicateKeyRule, unresolvedReferenceRule];

/** A value index over files in memory, with a replica that is updated by deltas. */
export class ValueWorkspace {
  readonly index: ValueIndex;
  readonly files = new Map<string, { path: string; text: string; values: ValueSummary }>();
  private readonly summarizer = new Summarizer();
  private replica: ValueStatistics | undefined;

  constructor(files: Record<string, string>, parameters: Partial<typeof VALUE_PARAMETERS> = {}) {
    this.index = new ValueIndex({ ...VALUE_PARAMETERS, ...parameters });
    this.saveFiles(files);
  }

  /** Deletes the files whose text is undefined. Returns the affected paths. */
  saveFiles(files: Record<string, string | undefined>): Set<string> {
    for (const [path, text] of Object.entries(files)) {
      if (text === undefined) this.files.delete(path);
      else this.files.set(path, { path, text, values: this.summarizer.summarizeText(text).values });
    }
    const previous = this.replica && this.index.statistics;
    const affectedPaths = this.index.update(this.files.values());
    const delta = createValueStatisticsDelta(previous, this.index.statistics);
    this.replica = applyValueStatisticsDelta(this.replica, structuredClone(delta));
    return affectedPaths;
  }

  /** With `unsavedText`, returns the context of an open document, which sees only the replica. */
  createContext(path: string, unsavedText?: string): DocumentContext {
    const file = this.files.get(path);
    const document = parseDocument(unsavedText ?? file!.text);
    const values =
      unsavedText === undefined
        ? this.index.createContext(path, file!.values)
        : {
            statistics: this.replica!,
            summary: this.summarizer.summarizeDocument(document).values,
            indexedSummary: structuredClone(file?.values),
          };
    const { summary } = this.summarizer.summarizeDocument(document);
    return { path, summary, values, getDocument: () => document } as DocumentContext;
  }

  /** Returns the context of `markedText` without its `|`, and the offset of the `|`. */
  createCursor(path: string, markedText: string): [DocumentContext, number] {
    return [this.createContext(path, markedText.replace('|', '')), markedText.indexOf('|')];
  }

  /** Returns the violations of every value rule, highest score first. */
  getViolations(path: string, unsavedText?: string) {
    const context = this.createContext(path, unsavedText);
    return VALUE_RULES.flatMap((rule) =>
      rule.check(context).map((violation) => ({
        ...violation,
        rule: rule.id,
        path,
        confidence: getConfidence(violation.score),
        text: context.getDocument().text.slice(violation.span.start, violation.span.end),
      })),
    ).sort((a, b) => b.score - a.score || a.span.start - b.span.start);
  }

  getAllViolations() {
    return [...this.files.keys()].sort().flatMap((path) => this.getViolations(path));
  }
}
