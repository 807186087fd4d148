/** Well-formedness errors, and their frequency among the documents of a workspace. */
import type { Span } from '../util/positions.ts';
import type { Name } from './names.ts';

/** After one of these errors, the structure of the tree is a guess. */
export type StructuralErrorCode =
  | 'merge-conflict'
  | 'mismatched-end-tag'
  | 'unexpected-end-tag'
  | 'unclosed-element'
  | 'unterminated-markup'
  | 'invalid-name'
  | 'unquoted-attribute'
  | 'invalid-declaration';

/** These errors leave the tree reliable. Many applications' parsers accept them. */
export type RecoverableErrorCode =
  | 'duplicate-attribute'
  | 'missing-whitespace'
  | 'multiple-roots'
  | 'text-outside-root'
  | 'unescaped-ampersand'
  | 'unescaped-less-than';

export type ParseErrorCode = StructuralErrorCode | RecoverableErrorCode | 'limit';

export type ParseError = {
  offset: number;
  endOffset: number;
  /** A clause without a final period. */
  message: string;
  /** The name in the start tag, for a mismatched end tag; the first occurrence, for a duplicate attribute. */
  relatedSpan?: Span;
} & (
  | { kind: 'structural'; code: StructuralErrorCode }
  | { kind: 'recoverable'; code: RecoverableErrorCode }
  | { kind: 'limit'; code: 'limit' }
);

/** What the index keeps about the syntax of a document, as plain data. */
export interface SyntaxSummary {
  /** The name of the first root element; the empty string if there is none. */
  rootName: Name;
  /** The distinct codes of `SyntaxResult.syntaxErrors`. */
  errorCodes: readonly ParseErrorCode[];
}

export interface SyntaxFrequency {
  documentCount: number;
  documentCountByCode: Partial<Record<ParseErrorCode, number>>;
}

/** Frequencies by root element name, as plain data. */
export type SyntaxStatistics = ReadonlyMap<Name, SyntaxFrequency>;

/** `summaries` must include the documents that are not well-formed. */
export function computeSyntaxStatistics(summaries: Iterable<SyntaxSummary>): SyntaxStatistics {
  const statistics = new Map<Name, SyntaxFrequency>();
  for (const { rootName, errorCodes } of summaries) {
    let frequency = statistics.get(rootName);
    if (!frequency) statistics.set(rootName, (frequency = { documentCount: 0, documentCountByCode: {} }));
    frequency.documentCount++;
    for (const code of errorCodes) frequency.documentCountByCode[code] = (frequency.documentCountByCode[code] ?? 0) + 1;
  }
  return statistics;
}
