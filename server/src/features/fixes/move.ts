import { findUsualPredecessor } from '../../statistics/sibling-order.ts';
import type { Name } from '../../xml/names.ts';
import { isElement, type XmlNode } from '../../xml/spans.ts';
import type { TextEdit } from '../../xml/text-edits.ts';
import { findLastIndexBefore, getPreviousSibling, type XmlAttribute, type XmlElement } from '../../xml/tree.ts';
import { belongInTarget, type TargetEvidence } from './evidence.ts';
import type { FixContext, FixPlan } from './fix-context.ts';
import { createInsertion, hasSignificantWhitespace } from './layout.ts';
import { canRelocate, getEnclosingSpan, groupIntoRuns, type SiblingRun } from './relocation.ts';

/**
 * Moves the children, or the attributes, `names` of the element that contains `context.node`. The destination starts at
 * offset `targetStart`, and is that element's parent, sibling or child.
 */
export function planMove(names: readonly Name[], targetStart: number, context: FixContext): FixPlan | undefined {
  const { node, element, formatter } = context;
  const source = isElement(node) ? element.parent : element;
  if (!source) return undefined;
  const isOutward = source.parent?.start === targetStart;
  const isInward = source.start < targetStart && targetStart < source.end;
  const candidates = (isInward ? source : source.parent)?.children ?? [];
  const target = isOutward ? source.parent : candidates[findLastIndexBefore(candidates, targetStart + 1)];
  if (target === source) return undefined;
  // In another scope, the same qualified names could denote other expanded names.
  if (target?.start !== targetStart || target.hasSyntaxError || target.scope !== source.scope) return undefined;

  const nameSet = new Set(names);
  const nodes = isElement(node)
    ? context.content.findChildren(source, names).filter((child) => child !== target)
    : source.attributes.filter(({ name }) => nameSet.has(name));
  if (nodes.length === 0) return undefined;
  const edits = isElement(node)
    ? moveChildren(nodes as XmlElement[], source, target, context)
    : moveAttributes(nodes as XmlAttribute[], source, target, context);
  if (!edits) return undefined;
  const preposition = !isElement(node) ? 'to' : isOutward ? 'out of' : 'into';
  const reference = preposition === 'out of' ? source : target;
  const changesProse = isElement(node) && (hasSignificantWhitespace(source) || hasSignificantWhitespace(target));
  const isSufficient = ({ name, isExclusive, isRequired, isUsual }: TargetEvidence): boolean => {
    const isAbsent = context.content.findChildren(target, [name]).length === 0;
    // An author may have grouped elements on purpose, so a move outward must supply something that is missing.
    return isOutward ? isRequired && isAbsent : (isUsual && isAbsent) || (isExclusive && isRequired);
  };
  return {
    title: `Move ${formatter.formatNames(names)} ${preposition} ${formatter.formatName(reference.name)}`,
    edits,
    canBeSafe: (isInward || isOutward) && !changesProse && belongInTarget(nodes, target.name, isSufficient, context),
    reservedSpan: getEnclosingSpan(edits),
  };
}

function moveChildren(
  elements: readonly XmlElement[],
  source: XmlElement,
  target: XmlElement,
  context: FixContext,
): TextEdit[] | undefined {
  const { layout } = context;
  // Next to the target's text, a moved element would become part of a sentence.
  if (target.hasText) return undefined;
  const runs = groupIntoRuns(elements, context);
  const predecessors =
    target === source.parent
      ? findOuterPredecessors(runs, source, context)
      : findInnerPredecessors(runs, target, context);
  if (!predecessors) return undefined;
  const insertions = Array.from(Map.groupBy(runs, predecessors), ([previous, group]) =>
    createInsertion(
      layout.getChildInsertionPoint(target, previous),
      group.map((run) => layout.extractBlock(run, run.elements)),
    ),
  );
  return [...runs.map((run) => layout.createDeletion(run)), ...insertions];
}

/** Maps a run to the child of the target that it will follow; undefined is the position before the first child. */
type PredecessorFunction = (run: SiblingRun) => XmlElement | undefined;

/** The runs go directly after `source` or directly before it: to the nearer side, if both are possible. */
function findOuterPredecessors(
  runs: readonly SiblingRun[],
  source: XmlElement,
  context: FixContext,
): PredecessorFunction | undefined {
  const candidates = [source, getPreviousSibling(source)];
  const isPrefix =
    runs[0].elements[0] === source.children[0] && runs.at(-1)!.elements.at(-1) !== source.children.at(-1);
  if (isPrefix) candidates.reverse();
  const index = candidates.findIndex((previous) => canInsert(runs, source.parent!, previous, context));
  return index < 0 ? undefined : () => candidates[index];
}

/** A run goes to its usual position in `target` if that keeps the order, and else to the end that it is next to. */
function findInnerPredecessors(
  runs: readonly SiblingRun[],
  target: XmlElement,
  context: FixContext,
): PredecessorFunction | undefined {
  const isLeading = (run: SiblingRun): boolean => run.start < target.start;
  const [leadingRuns, trailingRuns] = [runs.filter(isLeading), runs.filter((run) => !isLeading(run))];
  const lastChild = target.children.at(-1);
  if (leadingRuns.length === 0 || trailingRuns.length === 0) {
    const usual = findPredecessor(runs[0].elements[0].name, target, target.children, context);
    if (canInsert(runs, target, usual, context)) return () => usual;
  }
  return canInsert(leadingRuns, target, undefined, context) && canInsert(trailingRuns, target, lastChild, context)
    ? (run) => (isLeading(run) ? undefined : lastChild)
    : undefined;
}

/** Also returns false if an element would pass a child of `target` that has its name, which would reorder a list. */
function canInsert(
  runs: readonly SiblingRun[],
  target: XmlElement,
  previous: XmlElement | undefined,
  context: FixContext,
): boolean {
  const { start: offset } = context.layout.getChildInsertionPoint(target, previous);
  const passesSameName = ({ name, start, parent }: XmlElement): boolean => {
    const other = context.content.findChildBefore(target, name, Math.max(start, offset));
    return other !== undefined && other !== parent && other.start >= Math.min(start, offset);
  };
  return canRelocate(runs, offset, context) && !runs.some((run) => run.elements.some(passesSameName));
}

function moveAttributes(
  attributes: readonly XmlAttribute[],
  source: XmlElement,
  target: XmlElement,
  context: FixContext,
): TextEdit[] | undefined {
  const { text, layout, content } = context;
  const nameSet = new Set(attributes.map(({ name }) => name));
  const startTags = [source, target].map(({ start, contentStart }) => ({ start, end: contentStart }));
  const isConflicting = target.attributes.some(({ name }) => nameSet.has(name));
  if (isConflicting || content.hasDirective(getEnclosingSpan(startTags))) return undefined;
  const point = layout.getAttributeInsertionPoint(
    target,
    findPredecessor(attributes[0].name, target, target.attributes, context),
  );
  const blocks = attributes.map((attribute) => () => text.slice(attribute.start, attribute.end));
  return [...attributes.map((attribute) => layout.createAttributeDeletion(attribute)), createInsertion(point, blocks)];
}

function findPredecessor<Node extends XmlNode>(
  name: Name,
  target: XmlElement,
  siblings: readonly Node[],
  { statistics }: FixContext,
): Node | undefined {
  const elementStatistics = statistics.getElementStatistics(target.name);
  return elementStatistics ? findUsualPredecessor(elementStatistics, name, siblings) : siblings.at(-1);
}
