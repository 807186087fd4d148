import { deriveEditedContext } from '../diagnostics/document-context.ts';
import { isReportedName } from '../diagnostics/element-type.ts';
import { getWorkspaceStatistics } from '../diagnostics/statistics-view.ts';
import type { DocumentContext } from '../diagnostics/types.ts';
import { formatCount, formatNumber } from '../protocol/format.ts';
import type { ItemStatistics } from '../statistics/element-statistics.ts';
import { findMostFrequentItems } from '../statistics/measures.ts';
import type { StatisticsView } from '../statistics/statistics-view.ts';
import { DOCUMENT } from '../summary/signature.ts';
import type { Span } from '../util/positions.ts';
import { locateCursor, type CursorLocation } from '../xml/cursor.ts';
import { getLocalName, isAttribute, type Name } from '../xml/names.ts';
import { NamespaceScope } from '../xml/scope.ts';
import { getNameSpan } from '../xml/spans.ts';
import { findElementAt, type XmlElement } from '../xml/tree.ts';
import { buildElementSkeleton } from './markup/element-skeleton.ts';
import { EMPTY_PLACEHOLDER } from './markup/markup-tree.ts';
import { MarkupWriter } from './markup/markup-writer.ts';
import { allocatePrefix } from './markup/prefix-allocator.ts';
import { MAX_COMPLETION_COUNT, MIN_REPEATED_SHARE } from './parameters.ts';
import { listPeerGroups } from './peer-groups.ts';
import { getValueCompletions } from './values/completion.ts';

export interface Completion {
  kind: 'element' | 'attribute' | 'value' | 'reference';
  label: string;
  detail: string;
  /** The text that is replaced. It contains the cursor, and excludes the `<` before a name. */
  span: Span;
  /** The replacement for a client without snippets. */
  text: string;
  /** In LSP snippet syntax. Later lines are indented with tabs, relative to the first. */
  snippet?: string;
}

export interface CompletionList<Item = Completion> {
  items: Item[];
  /** Whether further typing can give items that are not listed. */
  isIncomplete: boolean;
}

/** Where a name is inserted. */
interface InsertionPoint {
  cursor: CursorLocation;
  parentName: Name;
  scope: NamespaceScope;
  preferredPrefixes: ReadonlyMap<string, string>;
}

/** Returns the completions at `offset`, the most frequent first. */
export function getCompletions(context: DocumentContext, offset: number): CompletionList {
  const { text, roots } = context.getDocument();
  const cursor = locateCursor(text, offset);
  if (cursor?.kind === 'attribute-value' || (cursor?.kind === 'text' && roots.length > 0))
    return completeValue(context, offset);
  return { items: cursor ? completeName(context, cursor) : [], isIncomplete: false };
}

function completeValue(context: DocumentContext, offset: number): CompletionList {
  const { span, items = [], isIncomplete = false } = getValueCompletions(context, offset) ?? {};
  return { items: items.map(({ insertText, ...item }) => ({ ...item, span: span!, text: insertText })), isIncomplete };
}

function completeName(documentContext: DocumentContext, cursor: CursorLocation): Completion[] {
  if (cursor.kind === 'text') return completeRoot(documentContext, cursor);
  const { text } = documentContext.getDocument();
  const context =
    cursor.repairedText === text ? documentContext : deriveEditedContext(documentContext, cursor.repairedText);
  const document = context.getDocument();
  if (cursor.kind === 'attribute-name') {
    const element = findElementAt(document, cursor.tagStart + 1);
    return element?.start === cursor.tagStart ? completeItem(context, cursor, element) : [];
  }
  const parent = findElementAt(document, cursor.tagStart);
  if (parent) return completeItem(context, cursor, parent);
  return document.roots.every(({ start }) => start === cursor.tagStart) ? completeRoot(context, cursor) : [];
}

/** Returns the children or the attributes that the peers of `element` have and that it can still take. */
function completeItem(context: DocumentContext, cursor: CursorLocation, element: XmlElement): Completion[] {
  const nodes = [...element.attributes, ...element.children];
  const ownNames = new Set(nodes.map(({ name }) => name));
  const otherNames = new Set(
    nodes.filter((node) => !cursor.isNameOnly || getNameSpan(node).start !== cursor.span.start).map(({ name }) => name),
  );
  const point = createInsertionPoint(context, cursor, element);

  // The most specific group that has a name decides whether it is offered.
  const visitedNames = new Set<Name>();
  const completions: Completion[] = [];
  for (const { statistics, view, condition } of listPeerGroups(context, element)) {
    const conditionText = condition ? ` ${getLocalName(condition.attribute)}="${condition.value}"` : '';
    const peerText = `${formatNumber(statistics.occurrenceCount - 1)} other <${element.qualifiedName}${conditionText}>`;
    for (const name of findMostFrequentItems(statistics.items)) {
      if (completions.length >= MAX_COMPLETION_COUNT) return completions;
      if (visitedNames.has(name) || isAttribute(name) !== (cursor.kind === 'attribute-name')) continue;
      visitedNames.add(name);
      const item = statistics.items.get(name)!;
      const peerCount = item.occurrenceCount - Number(ownNames.has(name));
      if (peerCount <= 0 || (otherNames.has(name) && !isRepeatable(item))) continue;
      if (isReportedName(context, element.name, name)) continue;
      completions.push(...createCompletions(name, `${formatNumber(peerCount)} of ${peerText}`, point, view));
    }
  }
  return completions;
}

/** Returns the root elements of the other files. Unless a `<` precedes the cursor, the inserted text includes it. */
function completeRoot(context: DocumentContext, cursor: CursorLocation): Completion[] {
  const view = getWorkspaceStatistics(context);
  const items = view.getElementStatistics(DOCUMENT)?.items ?? new Map<Name, ItemStatistics>();
  const ownName = context.getDocument().roots.at(0)?.name;
  const point = createInsertionPoint(context, cursor, undefined);
  const prefix = cursor.kind === 'text' ? '<' : '';
  return findMostFrequentItems(items)
    .values()
    .flatMap((name) => {
      const fileCount = items.get(name)!.documentCount - Number(name === ownName);
      return fileCount > 0 && !isReportedName(context, DOCUMENT, name)
        ? createCompletions(name, `root of ${formatCount(fileCount, 'file')}`, point, view)
        : [];
    })
    .take(MAX_COMPLETION_COUNT)
    .map(({ text, snippet, ...completion }) => ({
      ...completion,
      text: prefix + text,
      snippet: snippet && prefix + snippet,
    }))
    .toArray();
}

function createInsertionPoint(
  context: DocumentContext,
  cursor: CursorLocation,
  parent: XmlElement | undefined,
): InsertionPoint {
  return {
    cursor,
    parentName: parent?.name ?? DOCUMENT,
    scope: parent?.scope ?? new NamespaceScope(),
    preferredPrefixes: context.workspace.statistics.prefixes,
  };
}

function isRepeatable({ repeated, occurrenceCount }: ItemStatistics): boolean {
  return repeated.occurrenceCount > MIN_REPEATED_SHARE * occurrenceCount;
}

/** Returns one completion for `name`, or none if `name` cannot be written at `point`. */
function createCompletions(name: Name, detail: string, point: InsertionPoint, view: StatisticsView): Completion[] {
  const { cursor, parentName, scope, preferredPrefixes } = point;
  const allocation = allocatePrefix(name, scope, preferredPrefixes);
  if (!allocation || (cursor.isNameOnly && allocation.declaration)) return [];
  const label = allocation.qualifiedName;
  const completion = {
    kind: isAttribute(name) ? 'attribute' : 'element',
    label,
    detail,
    span: cursor.span,
    text: label,
  } as const;
  if (cursor.isNameOnly) return [completion];

  const writer = new MarkupWriter({ format: 'snippet', scope, preferredPrefixes });
  const snippet = isAttribute(name)
    ? writer.writeAttribute({ name, value: EMPTY_PLACEHOLDER })
    : writer.writeElement(buildElementSkeleton(name, parentName, view))?.slice('<'.length);
  return snippet === undefined ? [] : [{ ...completion, snippet }];
}
