import { findUsualPredecessor, sortByPrecedence } from '../../statistics/sibling-order.ts';
import { DOCUMENT } from '../../summary/signature.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import type { XmlNode } from '../../xml/spans.ts';
import type { TextEdit } from '../../xml/text-edits.ts';
import { buildElementSkeleton } from '../markup/element-skeleton.ts';
import { EMPTY_PLACEHOLDER } from '../markup/markup-tree.ts';
import { indentLines, MarkupWriter, type MarkupOptions } from '../markup/markup-writer.ts';
import type { FixContext, FixPlan } from './fix-context.ts';
import { createInsertion } from './layout.ts';

/** Adds the child elements, or the attributes, `names` to `context.element`, each at its usual position. */
export function planInsertion(names: readonly Name[], context: FixContext): FixPlan | undefined {
  const edits = isAttribute(names[0]) ? insertAttributes(names, context) : insertChildren(names, context);
  return edits && { title: `Add ${context.formatter.formatNames(names)}`, edits, canBeSafe: false };
}

/** Returns undefined if a name cannot be written in the element's scope. */
function insertChildren(names: readonly Name[], context: FixContext): TextEdit[] | undefined {
  const { element, layout, statistics } = context;
  const edits: TextEdit[] = [];
  for (const [previous, group] of groupByPredecessor(names, element.children, context)) {
    const point = layout.getChildInsertionPoint(element, previous);
    const writer = createWriter(
      context,
      point.indent === undefined
        ? { newline: '', indentUnit: '' }
        : { newline: layout.newline, indentUnit: layout.getIndentUnit(element) ?? '' },
    );
    const markups = group.map((name) => writer.writeElement(buildElementSkeleton(name, element.name, statistics)));
    if (!markups.every((markup) => markup !== undefined)) return undefined;
    const blocks = markups.map((markup) => () => indentLines(markup, point.indent ?? ''));
    edits.push(createInsertion(point, blocks));
  }
  return edits;
}

/** Returns undefined if a name cannot be written in the element's scope. */
function insertAttributes(names: readonly Name[], context: FixContext): TextEdit[] | undefined {
  const { element, layout } = context;
  const writer = createWriter(context, {});
  const edits: TextEdit[] = [];
  for (const [previous, group] of groupByPredecessor(names, element.attributes, context)) {
    const markups = group.map((name) => writer.writeAttribute({ name, value: EMPTY_PLACEHOLDER }));
    if (!markups.every((markup) => markup !== undefined)) return undefined;
    const blocks = markups.map((markup) => () => markup);
    edits.push(createInsertion(layout.getAttributeInsertionPoint(element, previous), blocks));
  }
  return edits;
}

/** The key `undefined` is the position before the first of `siblings`. */
function groupByPredecessor<Node extends XmlNode>(
  names: readonly Name[],
  siblings: readonly Node[],
  { element, statistics }: FixContext,
): Map<Node | undefined, Name[]> {
  const elementStatistics =
    statistics.getElementStatistics(element.name, element.parent?.name ?? DOCUMENT) ??
    statistics.getElementStatistics(element.name);
  if (!elementStatistics) return new Map([[siblings.at(-1), [...names]]]);
  return Map.groupBy(sortByPrecedence(elementStatistics, names), (name) =>
    findUsualPredecessor(elementStatistics, name, siblings),
  );
}

function createWriter(
  { element, layout, preferredPrefixes }: FixContext,
  lineOptions: Pick<MarkupOptions, 'newline' | 'indentUnit'>,
): MarkupWriter {
  const quote = layout.getQuote(element);
  return new MarkupWriter({ format: 'text', scope: element.scope, preferredPrefixes, quote, ...lineOptions });
}
