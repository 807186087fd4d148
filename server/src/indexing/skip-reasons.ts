/** The reasons why a file is left out of the statistics. Saved and unsaved text get the same messages. */
import { formatNumber } from '../protocol/format.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import { MAX_PATHS } from '../summary/parameters.ts';
import { describeFileError } from '../util/file-system.ts';
import { createLineIndex } from '../util/positions.ts';
import type { ParseError } from '../xml/syntax-summary.ts';
import { HEAD_LENGTH } from './file-types.ts';
import { BYTES_PER_MEGABYTE } from './parameters.ts';

export function describeReadError(error: unknown): string {
  return `cannot be read: ${describeFileError(error)}`;
}

export function getCountSkipReason(maxFileCount: number): string {
  return `past the file count limit of ${formatNumber(maxFileCount)}; narrow the workspace with include or exclude`;
}

export function getMemorySkipReason(maxIndexBytes: number): string {
  const limit = formatNumber(Math.round(maxIndexBytes / BYTES_PER_MEGABYTE));
  return `past the index memory limit of ${limit} MB; narrow the workspace with include or exclude`;
}

/** `size` is in bytes and `maxFileSize` in megabytes. */
export function getSizeSkipReason(size: number, maxFileSize: number): string | undefined {
  return size > maxFileSize * BYTES_PER_MEGABYTE
    ? `larger than the size limit of ${maxFileSize} MB (maxFileSize)`
    : undefined;
}

export function getBinarySkipReason(text: string): string | undefined {
  return text.slice(0, HEAD_LENGTH).includes('\0') ? 'binary, or UTF-16 without a byte order mark' : undefined;
}

export function getLimitSkipReason(summary: DocumentSummary, parseError: ParseError | undefined): string | undefined {
  if (summary.names.length > MAX_PATHS) return `more than the path limit of ${formatNumber(MAX_PATHS)} distinct paths`;
  return parseError?.kind === 'limit' ? parseError.message : undefined;
}

/** A file that is skipped for this reason is still checked. */
export function getContentSkipReason(
  text: string,
  summary: DocumentSummary,
  parseError: ParseError | undefined,
): string | undefined {
  if (parseError) {
    const { line } = createLineIndex(text.slice(0, parseError.offset)).positionAt(parseError.offset);
    return `not well-formed at line ${line + 1}: ${parseError.message}`;
  }
  if (summary.names.length > 0) return undefined;
  return /\S/.test(text) ? 'holds no element' : 'empty';
}
