/** Detects damage by a fix. It reads the texts with xmldom, so it shares no code with the fixes. */
import { isDeepStrictEqual } from 'node:util';
import { DOMParser, type Element, type Node } from '@xmldom/xmldom';
import type { Fix } from '../../server/src/features/fixes/create-fixes.ts';
import { applyEdits } from '../../server/src/xml/text-edits.ts';

const TEMPLATE_STATEMENT = /\{%.*?%\}/gs;

interface DocumentContent {
  /** The words of all character data, in order. */
  words: string[];
  /** Each processing instruction and template statement, with its element depth. */
  directives: string[];
  /** For each region between two directives: its element names and attributes. */
  regions: string[][];
  errorCount: number;
}

/** Returns a description of each way in which `fix` damages `text`. */
export function findDamage(text: string, { title, edits, isSafe }: Fix): string[] {
  const isOrdered = edits.every(({ start, end }, index) => start >= (edits[index - 1]?.end ?? 0) && start <= end);
  if (!isOrdered || edits.at(-1)!.end > text.length) return ['the edits overlap or are out of range'];
  const [before, after] = [text, applyEdits(text, edits)].map(readContent);
  if (!before) return [];
  if (!after || after.errorCount > before.errorCount) return ['the result is not well-formed'];

  const isRelocation = /^(Move|Wrap) /.test(title);
  const mayDeleteWords = title.startsWith('Remove ') && !isSafe;
  const keepsWords =
    title.startsWith('Change to "') ||
    (mayDeleteWords ? isSubsequence(after.words, before.words) : isDeepStrictEqual(after.words, before.words));
  const keepsDirectives = isDeepStrictEqual(after.directives, before.directives);
  const keepsRegions =
    !isRelocation || before.regions.every((region, index) => isSubset(region, after.regions[index] ?? []));
  return [
    ...(keepsWords ? [] : ['words are reordered, joined or lost']),
    ...(keepsDirectives ? [] : ['a directive is moved or lost']),
    ...(keepsRegions ? [] : ['a node crosses a directive or is lost']),
  ];
}

/** Returns undefined if xmldom cannot parse `text`. */
function readContent(text: string): DocumentContent | undefined {
  const content: DocumentContent = { words: [], directives: [], regions: [[]], errorCount: 0 };
  const addDirective = (source: string, depth: number): void => {
    content.directives.push(`${depth} ${source}`);
    content.regions.push([]);
  };
  const visitNode = (node: Node, depth: number): void => {
    if (node.nodeType === node.ELEMENT_NODE) {
      const attributes = Array.from((node as Element).attributes, ({ name, value }) => `${name}=${value}`);
      content.regions.at(-1)!.push(node.nodeName, ...attributes);
    } else if (node.nodeType === node.PROCESSING_INSTRUCTION_NODE) {
      addDirective(node.nodeName, depth);
    } else if (node.nodeType === node.TEXT_NODE || node.nodeType === node.CDATA_SECTION_NODE) {
      for (const [word] of node.nodeValue!.matchAll(/\S+/g)) content.words.push(word);
      for (const [statement] of node.nodeValue!.matchAll(TEMPLATE_STATEMENT)) addDirective(statement, depth);
    }
    for (let child = node.firstChild; child; child = child.nextSibling) visitNode(child, depth + 1);
  };
  try {
    visitNode(new DOMParser({ onError: () => content.errorCount++ }).parseFromString(text, 'text/xml'), 0);
  } catch {
    return undefined;
  }
  return content;
}

/** Compares characters, because deleting an element may join the text on its two sides. */
function isSubsequence(words: string[], allWords: string[]): boolean {
  const allCharacters = allWords.join('');
  let offset = 0;
  return words
    .join('')
    .split('')
    .every((character) => (offset = allCharacters.indexOf(character, offset) + 1) > 0);
}

function isSubset(items: string[], allItems: string[]): boolean {
  const groups = Map.groupBy(allItems, (item) => item);
  return items.every((item) => groups.get(item)?.pop() !== undefined);
}
