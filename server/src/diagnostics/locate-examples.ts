import { readRawValue } from '../summary/attribute-tokens.ts';
import { computeSignature } from '../summary/signature.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import type { Span } from '../util/positions.ts';
import type { Name } from '../xml/names.ts';
import { parseDocument } from '../xml/parser.ts';
import { getNameSpan, isElement, type XmlNode } from '../xml/spans.ts';
import { walkElements, type XmlElement } from '../xml/tree.ts';
import { decodeValue, getTextValueSpan } from '../xml/values.ts';
import type { Example, ValueLocator } from './types.ts';

export type NodeLocator = Omit<Example, 'path'> | ValueLocator;

/** An attribute or element, and the element that it belongs to. */
interface Candidate {
  node: XmlNode;
  parent: XmlElement | undefined;
}

/**
 * Returns, for each of `locators`, the name span of the first node of `text` that it matches. Parses `text` once, and
 * indexes the nodes by name and by value or signature, so that the time is linear in `text` and `locators`.
 */
export function locateExamples(text: string, locators: readonly NodeLocator[]): (Span | undefined)[] {
  const candidatesByName = collectCandidates(text, new Set(locators.map(({ names }) => names.at(-1)!)));
  const signatureKeys = new Map<XmlElement, string>();
  const getSignatureKey = ({ parent }: Candidate): string | undefined =>
    parent && getOrInsertComputed(signatureKeys, parent, () => computeSignature(parent).key);
  const indexes = new Map<string, Map<string | undefined, Candidate[]>>();

  return locators.map((locator) => {
    const name = locator.names.at(-1)!;
    let candidates = candidatesByName.get(name)!;
    const isValueLocator = 'value' in locator;
    const key = isValueLocator ? locator.value : locator.signatureKey;
    if (key !== undefined) {
      const index = getOrInsertComputed(indexes, `${isValueLocator} ${name}`, () =>
        Map.groupBy(candidates, isValueLocator ? ({ node }) => readValue(text, node) : getSignatureKey),
      );
      candidates = index.get(key) ?? [];
    }
    const match = candidates.find(
      ({ parent }) =>
        matchesAncestors(parent, locator.names) && (isValueLocator || matchesCondition(text, parent, locator)),
    );
    return match && getNameSpan(match.node);
  });
}

function collectCandidates(text: string, names: ReadonlySet<Name>): Map<Name, Candidate[]> {
  const candidatesByName = new Map(Array.from(names, (name): [Name, Candidate[]] => [name, []]));
  walkElements(parseDocument(text).roots, {
    open(element) {
      candidatesByName.get(element.name)?.push({ node: element, parent: element.parent });
      for (const node of element.attributes) candidatesByName.get(node.name)?.push({ node, parent: element });
    },
    close() {},
  });
  return candidatesByName;
}

function readValue(text: string, node: XmlNode): string | undefined {
  if (!isElement(node)) return decodeValue(readRawValue(text, node));
  const span = getTextValueSpan(text, node);
  return span && decodeValue(text.slice(span.start, span.end));
}

function matchesAncestors(parent: XmlElement | undefined, names: readonly Name[]): boolean {
  let ancestor = parent;
  for (let index = names.length - 2; index >= 0; index--, ancestor = ancestor.parent) {
    if (ancestor?.name !== names[index]) return false;
  }
  return true;
}

function matchesCondition(text: string, parent: XmlElement | undefined, { condition }: Omit<Example, 'path'>): boolean {
  if (!condition) return true;
  const attribute = parent?.attributes.find(({ name }) => name === condition.attribute);
  return attribute !== undefined && readRawValue(text, attribute) === condition.value;
}
