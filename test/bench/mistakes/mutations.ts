import type { ItemStatistics } from '../../../server/src/statistics/element-statistics.ts';
import type { StatisticsView } from '../../../server/src/statistics/statistics-view.ts';
import { DOCUMENT } from '../../../server/src/summary/signature.ts';
import type { Span } from '../../../server/src/util/positions.ts';
import { getNamespace } from '../../../server/src/xml/names.ts';
import { getEndNameSpan, getNameSpan, isElement, type XmlNode } from '../../../server/src/xml/spans.ts';
import type { TextEdit } from '../../../server/src/xml/text-edits.ts';
import type { XmlElement } from '../../../server/src/xml/tree.ts';

export type RandomChoice = <Choice>(choices: readonly Choice[]) => Choice | undefined;

/** An element of a file without findings. */
export interface MutationSite {
  element: XmlElement;
  text: string;
  view: StatisticsView;
  chooseRandom: RandomChoice;
}

/** Returns undefined if the mutation does not apply, or if the workspace has no evidence that it is a mistake. */
export type MutationOperator = (site: MutationSite) => TextEdit[] | undefined;

/** A node is mutated only if this many other elements with the name of its parent have it. */
const MIN_PEER_COUNT = 9;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

export const MUTATION_OPERATORS: Record<string, MutationOperator> = {
  'misspelt element': (site) => misspellName(chooseUsualChild(site), site),
  'misspelt attribute': (site) => misspellName(chooseUsualAttribute(site), site),

  'closed early': (site) => {
    const { element, text } = site;
    const last = element.children.at(-1);
    if (!last || !element.parent || !isUsual(last, site) || getItem(element.parent, last, site)) return undefined;
    return [deleteSpan(last), insertText(element.end, text.slice(last.start, last.end))];
  },

  'closed late': (site) => {
    const { element, text } = site;
    const child = chooseUsualChild(site);
    const previous = child && element.children[element.children.indexOf(child) - 1];
    if (!previous || previous.contentEnd === previous.end || getItem(previous, child, site)) return undefined;
    return [insertText(previous.contentEnd, text.slice(child.start, child.end)), deleteSpan(child)];
  },

  'wrapper left out': (site) => {
    const wrapper = chooseUsualChild(site);
    if (
      !wrapper?.children.length ||
      wrapper.hasText ||
      wrapper.children.some((child) => getItem(site.element, child, site))
    )
      return undefined;
    return [
      deleteSpan({ start: wrapper.start, end: wrapper.contentStart }),
      deleteSpan({ start: wrapper.contentEnd, end: wrapper.end }),
    ];
  },

  'missing element': (site) => deleteRequiredNode(chooseUsualChild(site), site),
  'missing attribute': (site) => deleteRequiredNode(chooseUsualAttribute(site), site),

  'repeated element': (site) => {
    const child = chooseUsualChild(site);
    if (!child || getItem(site.element, child, site)!.repeated.distinctCount > 0) return undefined;
    return [insertText(child.end, site.text.slice(child.start, child.end))];
  },

  'stray text': (site) => {
    const child = chooseUsualChild(site);
    return child && site.view.getElementStatistics(site.element.name)!.textCount === 0
      ? [insertText(child.end, 'x')]
      : undefined;
  },

  'wrong namespace': ({ element, text, view }) => {
    let root = element;
    while (root.parent) root = root.parent;
    const namespace = getNamespace(root.name);
    const offset = text.slice(0, root.contentStart).indexOf(`="${namespace}"`, root.start);
    if (!namespace.startsWith('http:') || offset < 0 || view.countNodes(root.name, DOCUMENT) <= MIN_PEER_COUNT)
      return undefined;
    return [insertText(offset + '="http'.length, 's')];
  },

  'foreign attribute': (site) => {
    const attribute = chooseUsualAttribute(site);
    return attribute && [insertText(attribute.end, ' quokka="1"')];
  },
};

function misspellName(node: XmlNode | undefined, { view, chooseRandom }: MutationSite): TextEdit[] | undefined {
  if (!node) return undefined;
  const { qualifiedName } = node;
  const localName = qualifiedName.slice(qualifiedName.indexOf(':') + 1);
  const index = chooseRandom(Array.from(localName.matchAll(/[a-z]/gi), (match) => match.index));
  if (index === undefined || localName.length < 4) return undefined;
  const [head, letter, tail] = [localName.slice(0, index), localName[index], localName.slice(index + 1)];
  const otherCase = letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
  const typo =
    head +
    chooseRandom([
      tail,
      letter + letter + tail,
      chooseRandom(LETTERS) + tail,
      otherCase + tail,
      tail.slice(0, 1) + letter + tail.slice(1),
    ]);
  if (!/^[a-z]/i.test(typo) || view.getNameStatistics(node.name.slice(0, -localName.length) + typo)) return undefined;
  const spans = [getNameSpan(node), (isElement(node) && getEndNameSpan(node)) || []].flat();
  return spans.map((span) => ({ ...span, text: qualifiedName.slice(0, -localName.length) + typo }));
}

/** Deletes `node` if every peer has it exactly once. */
function deleteRequiredNode(node: XmlNode | undefined, { element, view }: MutationSite): TextEdit[] | undefined {
  const peers = view.getElementStatistics(element.name, element.parent?.name ?? DOCUMENT)!;
  if (!node || peers.occurrenceCount <= MIN_PEER_COUNT) return undefined;
  const { occurrenceCount, repeated } = peers.items.get(node.name)!;
  return occurrenceCount === peers.occurrenceCount && repeated.distinctCount === 0 ? [deleteSpan(node)] : undefined;
}

function deleteSpan({ start, end }: Span): TextEdit {
  return { start, end, text: '' };
}

function insertText(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

function getItem(parent: XmlElement, node: XmlNode, { view }: MutationSite): ItemStatistics | undefined {
  return view.getElementStatistics(parent.name)?.items.get(node.name);
}

function isUsual(node: XmlNode, site: MutationSite): boolean {
  return getItem(site.element, node, site)!.occurrenceCount > MIN_PEER_COUNT;
}

function chooseUsualChild(site: MutationSite): XmlElement | undefined {
  return site.chooseRandom(site.element.children.filter((child) => isUsual(child, site)));
}

function chooseUsualAttribute(site: MutationSite): XmlNode | undefined {
  return site.chooseRandom(site.element.attributes.filter((attribute) => isUsual(attribute, site)));
}
