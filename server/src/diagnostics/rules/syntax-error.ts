import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { skipWhitespaceBackward } from '../../xml/lexer.ts';
import type { ParseError, ParseErrorCode, SyntaxFrequency } from '../../xml/syntax-summary.ts';
import { findElementAt, findLastIndexBefore, type XmlDocument } from '../../xml/tree.ts';
import type { DocumentRule } from '../rule.ts';
import type { RelatedLocation, Violation } from '../types.ts';

export interface SyntaxErrorParameters {
  /** Minimum share of a document's peers that have an error code, for that code to be a dialect. */
  minDialectShare: number;
  /** Minimum number of peers that have the code, for the same. */
  minDialectDocumentCount: number;
  /** Score of a second root, or of text outside the root, if a peer has it too or there is no peer. */
  uncertainScore: number;
}

export const SYNTAX_ERROR_PARAMETERS: SyntaxErrorParameters = {
  minDialectShare: 0.5,
  minDialectDocumentCount: 2,
  uncertainScore: 0.3,
};

/** No parser accepts these, so they are mistakes however many files have them. */
const NEVER_DIALECT_CODES = new Set<ParseErrorCode>(['merge-conflict', 'mismatched-end-tag']);
/** A file with only these is a well-formed fragment, which another file may include as an entity. */
const FRAGMENT_CODES = new Set<ParseErrorCode>(['multiple-roots', 'text-outside-root']);

const RELATED_MESSAGES: Partial<Record<ParseErrorCode, string>> = {
  'mismatched-end-tag': 'The start tag',
  'duplicate-attribute': 'The first occurrence',
};

export const syntaxErrorRule: DocumentRule = {
  id: 'syntax-error',
  scope: 'document',
  defaultSeverity: 'warning',
  description: 'A saved file is not well-formed XML.',
  help:
    'Reports a wrong or missing end tag, a merge conflict, unterminated markup, an attribute that is unquoted or given ' +
    'twice, an unescaped "&" or "<", a second root element, and text outside the root. Unsaved text, templates and ' +
    'empty files are not reported, nor is a deviation that most other files with the same root element share.',
  check(context) {
    const { syntax, syntaxStatistics, isSaved } = context;
    if (!isSaved || !syntax?.errorCodes.length) return [];
    const scores = new Map(
      syntax.errorCodes.map((code) => [code, scoreErrorCode(code, syntaxStatistics?.get(syntax.rootName))]),
    );
    if (scores.values().every((score) => score === 0)) return [];
    const document = context.getDocument();
    return document.syntaxErrors.flatMap((error) => {
      const score = scores.get(error.code);
      return score ? createViolation(error, score, document, context.path) : [];
    });
  },
};

/**
 * Returns the probability that an error with `code` is a mistake; 0 for a dialect.
 * @param frequency Counts of the documents with the same root name, including the one that is checked.
 */
export function scoreErrorCode(
  code: ParseErrorCode,
  frequency: SyntaxFrequency | undefined,
  { minDialectShare, minDialectDocumentCount, uncertainScore } = SYNTAX_ERROR_PARAMETERS,
): number {
  if (NEVER_DIALECT_CODES.has(code)) return 1;
  const peerCount = (frequency?.documentCount ?? 1) - 1;
  const affectedPeerCount = (frequency?.documentCountByCode[code] ?? 1) - 1;
  if (affectedPeerCount >= Math.max(minDialectDocumentCount, minDialectShare * peerCount)) return 0;
  return FRAGMENT_CODES.has(code) && (affectedPeerCount > 0 || peerCount === 0) ? uncertainScore : 1;
}

function createViolation(error: ParseError, score: number, document: XmlDocument, path: string): Violation {
  const { code, offset, endOffset, message, relatedSpan } = error;
  const relatedLocations: RelatedLocation[] | undefined = relatedSpan && [
    { message: RELATED_MESSAGES[code]!, path, target: relatedSpan },
  ];
  return {
    span: { start: offset, end: endOffset },
    message: `${message[0].toUpperCase()}${message.slice(1)}.`,
    keys: [`/${code}`],
    score,
    fixDescriptors: createFixDescriptors(error, document),
    relatedLocations,
  };
}

function createFixDescriptors(error: ParseError, document: XmlDocument): FixDescriptor[] {
  const { text } = document;
  const span = { start: error.offset, end: error.endOffset };
  const createRepair = (title: string, newText: string, target = span): FixDescriptor => ({
    action: 'repair-syntax',
    title,
    edits: [{ start: target.start, end: target.end, text: newText }],
  });
  switch (error.code) {
    case 'mismatched-end-tag': {
      const [startName, endName] = [error.relatedSpan!, span].map(({ start, end }) => text.slice(start, end));
      return [
        createRepair(`Change the end tag to </${startName}>`, startName),
        createRepair(`Change the start tag to <${endName}>`, endName, error.relatedSpan),
      ];
    }
    case 'unescaped-ampersand':
      // `&amp` and `&#38` without `;` have another reading.
      return [{ ...createRepair('Change to "&amp;"', '&amp;'), isSpeculative: /[\w#]/.test(text[span.end] ?? '') }];
    case 'missing-whitespace':
      return [createRepair('Add a space', ' ', { start: span.start, end: span.start })];
    case 'duplicate-attribute': {
      const attributes = findElementAt(document, span.start)?.attributes ?? [];
      const [first, duplicate] = [error.relatedSpan!, span].map(({ start }) => {
        const attribute = attributes[findLastIndexBefore(attributes, start + 1)];
        return attribute?.start === start ? attribute : undefined;
      });
      if (!first || !duplicate) return [];
      const isCopy =
        text.slice(first.valueStart, first.end - 1) === text.slice(duplicate.valueStart, duplicate.end - 1);
      if (!isCopy) return [{ action: 'remove' }];
      const deletion = { start: skipWhitespaceBackward(text, duplicate.start), end: duplicate.end };
      return [createRepair(`Remove this copy of @${duplicate.qualifiedName}`, '', deletion)];
    }
    default:
      return [];
  }
}
