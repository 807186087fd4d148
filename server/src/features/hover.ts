import { isReportedName } from '../diagnostics/element-type.ts';
import { getWorkspaceStatistics } from '../diagnostics/statistics-view.ts';
import type { DocumentContext } from '../diagnostics/types.ts';
import { formatCount, formatNumber, formatPercentage } from '../protocol/format.ts';
import { computeShare, findMostFrequentItems } from '../statistics/measures.ts';
import { DOCUMENT } from '../summary/signature.ts';
import type { Span } from '../util/positions.ts';
import { getLocalName, isAttribute, type Name } from '../xml/names.ts';
import { getEndNameSpan, getNameSpan, isElement, type XmlNode } from '../xml/spans.ts';
import { findElementAt, type XmlElement } from '../xml/tree.ts';
import { allocatePrefix } from './markup/prefix-allocator.ts';
import { MAX_HOVER_ITEM_COUNT } from './parameters.ts';
import { listPeerGroups, type PeerGroup } from './peer-groups.ts';
import { getValueHover } from './values/hover.ts';

/** Plain text, or a name that is displayed as code. Neither is markup, so a front end must escape both. */
export type HoverSegment = string | { code: string };

export interface HoverContent {
  span: Span;
  paragraphs: HoverSegment[][];
}

/** Describes how peers use the name or the value at `offset`. Undefined if there is neither, or if it has no peers. */
export function getHover(context: DocumentContext, offset: number): HoverContent | undefined {
  const valueHover = getValueHover(context, offset);
  return valueHover
    ? { span: valueHover.span, paragraphs: valueHover.lines.map((line) => [line]) }
    : getNameHover(context, offset);
}

function getNameHover(context: DocumentContext, offset: number): HoverContent | undefined {
  const element = findElementAt(context.getDocument(), offset);
  const { node, span } = (element && findNameAt(element, offset)) ?? {};
  if (!element || !node || !span) return undefined;
  const frequency = describeFrequency(context, node, isElement(node) ? node.parent : element);
  return frequency && { span, paragraphs: [frequency, ...(isElement(node) ? describeContent(context, node) : [])] };
}

function findNameAt(element: XmlElement, offset: number): { node: XmlNode; span: Span } | undefined {
  const names = [element, ...element.attributes].map((node) => ({ node, span: getNameSpan(node) }));
  const endNameSpan = getEndNameSpan(element);
  if (endNameSpan) names.push({ node: element, span: endNameSpan });
  return names.find(({ span }) => span.start <= offset && offset <= span.end);
}

/** States how many other files have `node` in `parent`, or, if no other file has `parent`, the share in this file. */
function describeFrequency(
  context: DocumentContext,
  node: XmlNode,
  parent: XmlElement | undefined,
): HoverSegment[] | undefined {
  const group = parent && listPeerGroups(context, parent).at(0);
  const statistics = parent ? group?.statistics : getWorkspaceStatistics(context).getElementStatistics(DOCUMENT);
  const item = statistics?.items.get(node.name);
  if (!statistics || !item || statistics.occurrenceCount < 2) return undefined;

  const name = { code: isElement(node) ? `<${node.qualifiedName}>` : `@${node.qualifiedName}` };
  const parentTag = parent && formatTag(parent, group?.condition);
  const [fileCount, peerFileCount] = [item.documentCount - 1, statistics.documentCount - 1];
  if (peerFileCount === 0)
    return [
      `${formatPercentage(computeShare(item, statistics))} of this file's `,
      parentTag ?? 'roots',
      ' have ',
      name,
      '.',
    ];
  const files = formatCount(peerFileCount, parentTag ? 'similar file' : 'other file');
  const position = parentTag ? [' in ', parentTag] : [' as the root'];
  return [`${formatNumber(fileCount)} of ${files} ${fileCount === 1 ? 'has' : 'have'} `, name, ...position, '.'];
}

/** Lists the most frequent children and attributes of the peers of `element`. A `+` marks a child that repeats. */
function describeContent(context: DocumentContext, element: XmlElement): HoverSegment[][] {
  const group = listPeerGroups(context, element).at(0);
  if (!group) return [];
  const { statistics, condition } = group;
  const names = findMostFrequentItems(statistics.items);
  const describeItem = (name: Name): HoverSegment[] => {
    const item = statistics.items.get(name)!;
    const allocation = allocatePrefix(name, element.scope, context.workspace.statistics.prefixes);
    const share = formatPercentage(computeShare(item, statistics));
    return [
      { code: allocation?.qualifiedName ?? getLocalName(name) },
      `${item.repeated.distinctCount > 0 ? '+' : ''}\u00a0${share}`,
    ];
  };
  const describeItems = (title: string, areAttributes: boolean): HoverSegment[][] => {
    const items = names
      .values()
      .filter((name) => isAttribute(name) === areAttributes && !isReportedName(context, element.name, name))
      .take(MAX_HOVER_ITEM_COUNT)
      .flatMap((name, index) => [index === 0 ? ': ' : ' · ', ...describeItem(name)])
      .toArray();
    return items.length > 0 ? [[title, ...(condition ? [' of ', formatTag(element, condition)] : []), ...items]] : [];
  };
  return [...describeItems('Usual children', false), ...describeItems('Usual attributes', true)];
}

function formatTag({ qualifiedName, attributes }: XmlElement, condition: PeerGroup['condition']): HoverSegment {
  const attribute = attributes.find(({ name }) => name === condition?.attribute);
  return { code: `<${qualifiedName}${attribute ? ` ${attribute.qualifiedName}="${condition!.value}"` : ''}>` };
}
