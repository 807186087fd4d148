import { readRawValue } from '../../summary/attribute-tokens.ts';
import { computeSignature, createDocumentSignature, DOCUMENT } from '../../summary/signature.ts';
import type { StatisticsView } from '../../statistics/statistics-view.ts';
import type { NamespaceScope } from '../../xml/scope.ts';
import { findElementAt, XmlElement, type XmlDocument } from '../../xml/tree.ts';
import type { Occurrence } from '../rule.ts';
import { NodeIndex } from './node-index.ts';
import type { Candidate } from './signature-checker.ts';

/** An occurrence, with what its finding needs from the syntax tree. It does not retain the tree. */
export interface LocatedOccurrence extends Occurrence {
  /** Start offset of the element that has the violating signature; -1 for the document node. */
  elementStart: number;
  scope: NamespaceScope;
}

/** Returns the occurrences of each of `candidates` in `document`. */
export function locateCandidates(
  candidates: readonly Candidate[],
  document: XmlDocument,
  view: StatisticsView,
): Map<Candidate, LocatedOccurrence[]> {
  const occurrences = new Map(candidates.map((candidate): [Candidate, LocatedOccurrence[]] => [candidate, []]));
  const candidatesByKey = Map.groupBy(candidates, ({ signature }) => signature.key);
  const elementNames = new Set(candidates.map(({ signature }) => signature.name));
  const nodes = new NodeIndex(document.text);

  const locateInElement = (element: XmlElement, signatureKey: string): void => {
    for (const candidate of candidatesByKey.get(signatureKey) ?? []) {
      if (candidate.value !== undefined && candidate.value !== readDiscriminatorValue(element, document.text, view))
        continue;
      for (const occurrence of candidate.rule.locate(candidate.violation, element, nodes)) {
        const marked = findElementAt(document, occurrence.span.start) ?? element;
        if (!marked.hasSyntaxError)
          occurrences.get(candidate)!.push({ ...occurrence, elementStart: element.start, scope: marked.scope });
      }
    }
  };
  const visitElement = (element: XmlElement): void => {
    if (element.hasSyntaxError) return;
    if (elementNames.has(element.name)) locateInElement(element, computeSignature(element).key);
    element.children.forEach(visitElement);
  };
  for (const root of document.roots) {
    if (elementNames.has(DOCUMENT)) locateInElement(createDocumentNode(root), createDocumentSignature(root.name).key);
    visitElement(root);
  }
  return occurrences;
}

/** Returns the value of the discriminator of `element`, if its name has one and it has that attribute. */
export function readDiscriminatorValue(element: XmlElement, text: string, view: StatisticsView): string | undefined {
  const attributeName = view.getDiscriminator(element.name)?.attribute;
  const attribute = element.attributes.find(({ name }) => name === attributeName);
  return attribute && readRawValue(text, attribute);
}

function createDocumentNode(root: XmlElement): XmlElement {
  const node = new XmlElement({ ...root.resolvedName, name: DOCUMENT }, undefined, -1, -1);
  node.children = [root];
  return node;
}
