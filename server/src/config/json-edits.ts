/**
 * Edits of JSON with comments. The `modify` function of jsonc-parser is not used because it reformats adjacent lines
 * and detaches comments from their values.
 */
import { createScanner, type Node } from 'jsonc-parser';

/** An array element and the comments that move with it. */
export interface ArrayItem {
  leadingComments: string[];
  text: string;
  /** The comments that follow the element on its last line. */
  trailingComments: string[];
}

export interface ArrayLayout {
  /** The comments on the line of the opening bracket. */
  openingComments: string[];
  items: ArrayItem[];
  /** The comments on their own lines after the last element. */
  closingComments: string[];
  hasTrailingComma: boolean;
}

/** Returns a line break and `depth` indentation levels, both in the style of `text`. */
export function formatLineBreak(text: string, depth: number): string {
  const indentation = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  return (text.includes('\r\n') ? '\r\n' : '\n') + indentation.repeat(depth);
}

export function replaceNode(text: string, { offset, length }: Node, replacement: string): string {
  return text.slice(0, offset) + replacement + text.slice(offset + length);
}

/** Appends a property to `object`, whose properties have the indentation level `depth`. `value` is JSON text. */
export function appendProperty(text: string, object: Node, depth: number, name: string, value: string): string {
  const closeOffset = object.offset + object.length - 1;
  const contentEnd = text.slice(0, closeOffset).trimEnd().length;
  const lastProperty = object.children?.at(-1);
  const propertiesEnd = lastProperty ? lastProperty.offset + lastProperty.length : contentEnd;
  const needsComma = lastProperty && !listTokens(text, propertiesEnd, closeOffset).some((token) => token.text === ',');
  return [
    text.slice(0, propertiesEnd),
    needsComma ? ',' : '',
    text.slice(propertiesEnd, contentEnd),
    `${formatLineBreak(text, depth)}${JSON.stringify(name)}: ${value}`,
    text.slice(contentEnd, closeOffset).includes('\n') ? '' : formatLineBreak(text, depth - 1),
    text.slice(contentEnd),
  ].join('');
}

export function parseArrayLayout(text: string, array: Node): ArrayLayout {
  const layout: ArrayLayout = { openingComments: [], items: [], closingComments: [], hasTrailingComma: false };
  let offset = array.offset + 1;
  /** Assigns the comments before `end` to the preceding line, and returns those that start a line of their own. */
  const consumeComments = (end: number): string[] => {
    const ownLineComments: string[] = [];
    const tokens = listTokens(text, offset, end);
    for (const { text: token, followsLineBreak } of tokens) {
      if (token === ',') continue;
      if (followsLineBreak) ownLineComments.push(token);
      else (layout.items.at(-1)?.trailingComments ?? layout.openingComments).push(token);
    }
    layout.hasTrailingComma = tokens.some((token) => token.text === ',');
    return ownLineComments;
  };
  for (const element of array.children ?? []) {
    const leadingComments = consumeComments(element.offset);
    offset = element.offset + element.length;
    layout.items.push({ leadingComments, text: text.slice(element.offset, offset), trailingComments: [] });
  }
  layout.closingComments = consumeComments(array.offset + array.length - 1);
  return layout;
}

/** Formats the value of a top-level property with one element on each line, in the style of `text`. */
export function formatArray(text: string, layout: ArrayLayout): string {
  const { openingComments, items, closingComments, hasTrailingComma } = layout;
  const lines = items.flatMap((item, index) => [
    ...item.leadingComments,
    [item.text + (hasTrailingComma || index < items.length - 1 ? ',' : ''), ...item.trailingComments].join(' '),
  ]);
  const body = [['[', ...openingComments].join(' '), ...lines, ...closingComments].join(formatLineBreak(text, 2));
  return body === '[' ? '[]' : `${body}${formatLineBreak(text, 1)}]`;
}

/** Returns the tokens other than whitespace between `start` and `end`. */
function listTokens(text: string, start: number, end: number): { text: string; followsLineBreak: boolean }[] {
  const source = text.slice(start, end);
  const scanner = createScanner(source);
  const tokens = [];
  for (let followsLineBreak = false; scanner.getPosition() < source.length;) {
    const tokenStart = scanner.getPosition();
    scanner.scan();
    const token = source.slice(tokenStart, scanner.getPosition());
    if (token.trim() !== '') tokens.push({ text: token, followsLineBreak });
    else followsLineBreak ||= /[\r\n]/.test(token);
  }
  return tokens;
}
