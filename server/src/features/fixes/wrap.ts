import type { Name } from '../../xml/names.ts';
import type { TextEdit } from '../../xml/text-edits.ts';
import type { XmlElement } from '../../xml/tree.ts';
import { trimSpan } from '../../xml/values.ts';
import { buildElementSkeleton } from '../markup/element-skeleton.ts';
import { MarkupWriter } from '../markup/markup-writer.ts';
import { allocatePrefix } from '../markup/prefix-allocator.ts';
import { belongInTarget } from './evidence.ts';
import type { FixContext, FixPlan } from './fix-context.ts';
import { createInsertion, hasSignificantWhitespace } from './layout.ts';
import { canRelocate, getEnclosingSpan, groupIntoRuns } from './relocation.ts';

interface Tags {
  startTag: string;
  endTag: string;
}

/** Encloses the children `names` of the parent of `context.element` in a new element `wrapperName`, with its required attributes blank. */
export function planWrap(names: readonly Name[], wrapperName: Name, context: FixContext): FixPlan | undefined {
  const { element, layout, content, formatter, statistics, preferredPrefixes } = context;
  const { parent } = element;
  const allocation = parent && allocatePrefix(wrapperName, parent.scope, preferredPrefixes);
  // A new default namespace would rename the wrapped elements.
  if (!parent || !allocation || allocation.declaration?.prefix === '') return undefined;
  const { qualifiedName, declaration, scope } = allocation;
  const writer = new MarkupWriter({ format: 'text', scope, preferredPrefixes, quote: layout.getQuote(element) });
  const attributes = [
    ...(declaration ? [writer.writeDeclaration(declaration)] : []),
    ...buildElementSkeleton(wrapperName, parent.name, statistics).attributes.flatMap(
      (attribute) => writer.writeAttribute(attribute) ?? [],
    ),
  ];
  const startTag = `<${[qualifiedName, ...attributes].join(' ')}>`;
  const tags = { startTag, endTag: `</${qualifiedName}>` };

  const elements = content.findChildren(parent, names);
  const wrapsText = parent.hasText && (statistics.getElementStatistics(wrapperName)?.textCount ?? 0) > 0;
  const edits = wrapsText ? wrapMixedContent(elements, parent, tags, context) : wrapElements(elements, tags, context);
  const isEvident = belongInTarget(
    elements,
    wrapperName,
    ({ isExclusive, isRequired }) => isExclusive && isRequired,
    context,
  );
  const subject = wrapsText ? `the content of ${formatter.formatName(parent.name)}` : formatter.formatNames(names);
  return (
    edits && {
      title: `Wrap ${subject} in ${formatter.formatName(wrapperName)}`,
      edits,
      canBeSafe: writer.placeholderCount === 0 && !hasSignificantWhitespace(parent) && isEvident,
      reservedSpan: getEnclosingSpan(edits),
    }
  );
}

/** Wraps the whole content of `parent` in place. With other children among `elements`, the extent would be a guess. */
function wrapMixedContent(
  elements: readonly XmlElement[],
  parent: XmlElement,
  { startTag, endTag }: Tags,
  { text, content }: FixContext,
): TextEdit[] | undefined {
  const { start, end } = trimSpan(text, parent.contentStart, parent.contentEnd);
  if (elements.length < parent.children.length || content.hasDirective({ start, end })) return undefined;
  return [
    { start, end: start, text: startTag },
    { start: end, end, text: endTag },
  ];
}

/** The wrapper takes the position of the first of `elements`. */
function wrapElements(
  elements: readonly XmlElement[],
  { startTag, endTag }: Tags,
  context: FixContext,
): TextEdit[] | undefined {
  const { layout, content } = context;
  const runs = groupIntoRuns(elements, context);
  const [firstRun, ...otherRuns] = runs;
  if (!firstRun || content.hasDirective(firstRun) || !canRelocate(otherRuns, firstRun.end, context)) return undefined;
  const parent = elements[0].parent!;
  const outerIndent = hasSignificantWhitespace(parent) ? undefined : layout.getIndent(firstRun.start);
  const indent = outerIndent === undefined ? undefined : outerIndent + (layout.getIndentUnit(parent) ?? '');
  const suffix = outerIndent === undefined ? endTag : layout.newline + outerIndent + endTag;
  const point = { ...layout.createInsertionPoint(firstRun, indent), prefix: startTag, suffix };
  const blocks = runs.map((run) => layout.extractBlock(run, run.elements));
  return [createInsertion(point, blocks), ...otherRuns.map((run) => layout.createDeletion(run))];
}
