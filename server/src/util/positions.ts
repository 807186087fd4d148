import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Range } from '../protocol/index.ts';

/** Offsets count UTF-16 code units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export type LineIndex = Pick<TextDocument, 'positionAt'>;

/** Returns an index that converts offsets in `text` to LSP positions. Only `\n`, `\r\n` and `\r` end a line. */
export function createLineIndex(text: string): LineIndex {
  return TextDocument.create('', '', 0, text);
}

export function toRange(lineIndex: LineIndex, { start, end }: Span): Range {
  return { start: lineIndex.positionAt(start), end: lineIndex.positionAt(end) };
}

/** Converts `spans` to ranges, scanning `text` only up to the largest end offset. */
export function toRanges(text: string, spans: readonly Span[]): Range[] {
  const maxOffset = spans.reduce((offset, { end }) => Math.max(offset, end), 0);
  const lineIndex = createLineIndex(text.slice(0, maxOffset));
  return spans.map((span) => toRange(lineIndex, span));
}
