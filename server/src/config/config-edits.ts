/**
 * Pure edits of the text of `.xrep.json`. Each keeps comments, returns `text` itself if nothing changes, and throws a
 * `ConfigTextError` if `text` is invalid or has a duplicate key.
 */
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { compareSuppressions, createSuppressionId, type Suppression } from '../diagnostics/suppressions.ts';
import { haveIdenticalItems } from '../util/collections.ts';
import { ConfigTextError, parseConfig } from './config-parser.ts';
import {
  appendProperty,
  formatArray,
  formatLineBreak,
  parseArrayLayout,
  replaceNode,
  type ArrayItem,
  type ArrayLayout,
} from './json-edits.ts';

export type ConfigEdit = (text: string) => string;

/** Both paths are relative to the project root, with `/` separators. They name a file or a directory. */
export interface PathRename {
  oldPath: string;
  newPath: string;
}

interface SuppressionItem extends ArrayItem {
  suppression: Suppression;
}

/** Adds the `suppressions` that are not in `accepted` yet. */
export function addSuppressions(text: string, suppressions: readonly Suppression[]): string {
  return editSuppressions(text, (items) => {
    const newSuppressions = new Map(suppressions.map((suppression) => [createSuppressionId(suppression), suppression]));
    for (const { suppression } of items) newSuppressions.delete(createSuppressionId(suppression));
    return [...items, ...newSuppressions.values().map(createItem)];
  });
}

/** Removes the entries of `accepted` that satisfy `shouldRemove`, with their comments. */
export function removeSuppressions(text: string, shouldRemove: (suppression: Suppression) => boolean): string {
  return editSuppressions(text, (items) => items.filter(({ suppression }) => !shouldRemove(suppression)));
}

/** Updates the `path` of the entries of `accepted` that are at or below a renamed path. */
export function renameSuppressionPaths(text: string, renames: readonly PathRename[]): string {
  return editSuppressions(text, (items) =>
    items.map((item) => {
      const { path } = item.suppression;
      const rename = path && renames.find(({ oldPath }) => path === oldPath || path.startsWith(`${oldPath}/`));
      if (!rename) return item;
      const suppression = { ...item.suppression, path: rename.newPath + path.slice(rename.oldPath.length) };
      const { tree } = parseConfig(`{"accepted":[${item.text}]}`);
      const pathNode = findNodeAtLocation(tree!, ['accepted', 0, 'path'])!;
      const offset = pathNode.offset - pathNode.parent!.parent!.offset;
      const itemText = replaceNode(item.text, { ...pathNode, offset }, JSON.stringify(suppression.path));
      return { ...item, suppression, text: itemText };
    }),
  );
}

/** Sets `rule` to `off` in `rules`, and in every entry of `overrides` that sets it. */
export function disableRule(originalText: string, rule: string): string {
  const { text, root } = parseEditableConfig(originalText);
  const overrides = findNodeAtLocation(root, ['overrides'])?.children ?? [];
  const enablingNode = [root, ...overrides]
    .map((node) => findNodeAtLocation(node, ['rules', rule]))
    .find((node) => node && node.value !== 'off');
  if (enablingNode) return disableRule(replaceNode(text, enablingNode, '"off"'), rule);
  const rules = findNodeAtLocation(root, ['rules']);
  if (!rules) return disableRule(appendProperty(text, root, 1, 'rules', '{}'), rule);
  return findNodeAtLocation(rules, [rule]) ? text : appendProperty(text, rules, 2, rule, '"off"');
}

/** If `transform` changes the entries of `accepted`, writes them back in sorted order. */
function editSuppressions(originalText: string, transform: (items: SuppressionItem[]) => SuppressionItem[]): string {
  const { text, root } = parseEditableConfig(originalText);
  const array = findNodeAtLocation(root, ['accepted']);
  const layout: ArrayLayout = array
    ? parseArrayLayout(text, array)
    : { openingComments: [], items: [], closingComments: [], hasTrailingComma: false };
  const oldItems = layout.items.map((item, index) => ({ ...item, suppression: getNodeValue(array!.children![index]) }));
  const newItems = transform(oldItems);
  if (haveIdenticalItems(newItems, oldItems)) return originalText;
  const items = newItems.toSorted((left, right) => compareSuppressions(left.suppression, right.suppression));
  const arrayText = formatArray(text, { ...layout, items });
  return array ? replaceNode(text, array, arrayText) : appendProperty(text, root, 1, 'accepted', arrayText);
}

function createItem(suppression: Suppression): SuppressionItem {
  const properties = (['path', 'rule', 'key'] as const)
    .filter((name) => suppression[name] !== undefined)
    .map((name) => `"${name}": ${JSON.stringify(suppression[name])}`);
  return { suppression, leadingComments: [], text: `{ ${properties.join(', ')} }`, trailingComments: [] };
}

/** Appends an empty object if `text` holds no JSON value. */
function parseEditableConfig(text: string): { text: string; root: Node } {
  const { tree } = parseConfig(text);
  if (!tree) {
    const lineBreak = formatLineBreak(text, 0);
    return parseEditableConfig(`${text}${/[^\n]$/.test(text) ? lineBreak : ''}{}${lineBreak}`);
  }
  assertUniqueKeys(tree);
  return { text, root: tree };
}

/** The last duplicate takes effect, whereas `findNodeAtLocation` returns the first, so an edit would be lost. */
function assertUniqueKeys(node: Node): void {
  const keys = new Set<string>();
  for (const child of node.children ?? []) {
    if (node.type === 'object') {
      const key: string = child.children![0].value;
      if (keys.has(key)) throw new ConfigTextError(child.offset, `duplicate key "${key}"; merge the two values first`);
      keys.add(key);
    }
    assertUniqueKeys(child);
  }
}
