import { getNamespace, internString, isAttribute, type Name } from '../xml/names.ts';
import type { Visitor, XmlElement } from '../xml/tree.ts';
import { AttributeTokenBuilder, type AttributeTokens } from './attribute-tokens.ts';
import type { PathNode, SignatureInterner } from './interner.ts';
import { MAX_PATHS, MAX_PREFIX_COUNT } from './parameters.ts';
import type { SignatureCounts } from './signature.ts';

/**
 * The structure of a document, as plain data. Index `i` of the first four arrays describes one distinct path to an
 * element or attribute. Paths are in order of first occurrence, so a parent precedes its children.
 */
export interface DocumentSummary extends SignatureCounts {
  names: Name[];
  /** -1 for a root. */
  parents: number[];
  /** Whether some element has this child more than once. */
  repeats: boolean[];
  /** The number of nodes at the path. */
  counts: number[];
  /** The path index of every element in document order, which determines the tree. Set with `keepElements`. */
  elements?: number[];
  /** The first prefix that the document uses for each namespace. */
  prefixes: [namespace: string, prefix: string][];
}

export class SummaryBuilder implements Visitor {
  private readonly interner: SignatureInterner;
  private readonly documentId: number;
  private readonly tokenBuilder: AttributeTokenBuilder;
  private readonly summary: DocumentSummary;
  private currentNode: PathNode;

  /** @param text The scanned text. */
  constructor(interner: SignatureInterner, keepElements: boolean, text: string) {
    this.interner = interner;
    this.documentId = interner.createDocumentId();
    this.tokenBuilder = new AttributeTokenBuilder(text);
    this.summary = {
      names: [],
      parents: [],
      repeats: [],
      counts: [],
      elements: keepElements ? [] : undefined,
      prefixes: [],
      signatures: [],
      signatureCounts: [],
    };
    this.currentNode = interner.documentNode;
    this.currentNode.openCount++;
  }

  get shouldStop(): boolean {
    return this.summary.names.length > MAX_PATHS;
  }

  open({ name, qualifiedName, attributes }: XmlElement): void {
    const node = this.countNode(name, qualifiedName);
    node.openCount++;
    node.currentSignature = node.emptySignature;
    this.currentNode = node;
    this.summary.elements?.push(node.index);
    for (let index = 0; index < attributes.length && !this.shouldStop; index++) {
      this.countNode(attributes[index].name, attributes[index].qualifiedName);
    }
  }

  close(element: XmlElement): void {
    const { signatures, signatureCounts } = this.summary;
    const interned = this.currentNode.currentSignature.getSignature(element.hasText, element.hasUnexpandedContent);
    if (interned.documentId !== this.documentId) {
      interned.documentId = this.documentId;
      interned.index = signatures.push(interned.signature) - 1;
      signatureCounts.push(0);
    }
    signatureCounts[interned.index]++;
    if (element.attributes.length > 0)
      this.tokenBuilder.addElement(element, interned.signature, interned.index, interned.declarationIndex);
    this.currentNode = this.currentNode.parent!;
  }

  /** Returns copies of the arrays, since copies have no spare capacity. */
  finish(): DocumentSummary {
    const { names, parents, repeats, counts, elements, prefixes, signatures, signatureCounts } = this.summary;
    return {
      names: names.slice(),
      parents: parents.slice(),
      repeats: repeats.slice(),
      counts: counts.slice(),
      elements: elements?.slice(),
      prefixes: prefixes.slice(),
      signatures: signatures.slice(),
      signatureCounts: signatureCounts.slice(),
    };
  }

  getAttributeTokens(): AttributeTokens {
    return this.tokenBuilder.finish();
  }

  private countNode(name: Name, qualifiedName: string): PathNode {
    const parent = this.currentNode;
    const node = this.interner.getChildNode(parent, name);
    if (node.documentId !== this.documentId) this.addPath(node, qualifiedName);
    this.summary.counts[node.index]++;
    node.countInParent = node.parentOpenCount === parent.openCount ? node.countInParent + 1 : 1;
    node.parentOpenCount = parent.openCount;
    const isFirstRepeat = node.countInParent === 2 && !isAttribute(name);
    if (isFirstRepeat) this.summary.repeats[node.index] = true;
    if ((node.countInParent === 1 || isFirstRepeat) && parent.parent) {
      parent.currentSignature = parent.currentSignature.getSuccessor(node.name);
    }
    return node;
  }

  private addPath(node: PathNode, qualifiedName: string): void {
    const { names, parents, repeats, counts, prefixes } = this.summary;
    node.documentId = this.documentId;
    node.index = names.push(node.name) - 1;
    parents.push(this.currentNode.index);
    repeats.push(false);
    counts.push(0);
    const colonIndex = qualifiedName.indexOf(':');
    if (colonIndex <= 0 || prefixes.length >= MAX_PREFIX_COUNT) return;
    const namespace = (node.namespace ??= internString(getNamespace(node.name)));
    if (namespace && !prefixes.some(([known]) => known === namespace)) {
      prefixes.push([namespace, internString(qualifiedName.slice(0, colonIndex))]);
    }
  }
}
