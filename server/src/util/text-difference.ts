import type { Span } from './positions.ts';

/** Returns the one replacement that turns `before` into `after` and excludes their common prefix and suffix. */
export function computeReplacement(before: string, after: string): Span & { text: string } {
  const maxCommonLength = Math.min(before.length, after.length);
  let start = 0;
  while (start < maxCommonLength && before[start] === after[start]) start++;
  if (isInsideCharacter(before, start)) start--;
  let suffixLength = 0;
  while (suffixLength < maxCommonLength - start && before.at(-1 - suffixLength) === after.at(-1 - suffixLength))
    suffixLength++;
  if (suffixLength > 0 && isInsideCharacter(before, before.length - suffixLength)) suffixLength--;
  return { start, end: before.length - suffixLength, text: after.slice(start, after.length - suffixLength) };
}

/** Returns whether `offset` splits a surrogate pair or a CRLF. Editors reject or move such a position. */
function isInsideCharacter(text: string, offset: number): boolean {
  return offset > 0 && (text.codePointAt(offset - 1)! > 0xffff || text.startsWith('\r\n', offset - 1));
}
