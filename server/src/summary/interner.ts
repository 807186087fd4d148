import type { Name } from '../xml/names.ts';
import { NamespaceScope } from '../xml/scope.ts';
import { findDeclarationIndex } from './attribute-tokens.ts';
import { createSignature, DOCUMENT, type ElementSignature } from './signature.ts';

/**
 * Interns the names, paths and signatures of many documents, so that summarizing a similar document allocates little.
 * Its nodes also hold the state of the current document, so it serves one `SummaryBuilder` at a time.
 */
export class SignatureInterner {
  readonly scope = new NamespaceScope();
  private readonly signatureTrie = new SignatureTrieNode(DOCUMENT, undefined);
  readonly documentNode = new PathNode(DOCUMENT, undefined, this.signatureTrie);
  private documentCount = 0;

  /** Returns a new document id. Node state that carries an older id is stale, so no node needs resetting. */
  createDocumentId(): number {
    return ++this.documentCount;
  }

  getChildNode(parent: PathNode, name: Name): PathNode {
    let node = parent.children?.get(name);
    if (!node) {
      node = new PathNode(name, parent, this.signatureTrie.getSuccessor(parent.name).getSuccessor(name));
      (parent.children ??= new Map()).set(name, node);
    }
    return node;
  }
}

/** One distinct path to an element or attribute. */
export class PathNode {
  readonly name: Name;
  readonly parent: PathNode | undefined;
  /** The trie node of an element at this path that has no items. */
  readonly emptySignature: SignatureTrieNode;
  children: Map<Name, PathNode> | undefined = undefined;
  /** Computed on first use. */
  namespace: string | undefined = undefined;
  /** The last document with this path, and the path's index in that document's summary. */
  documentId = 0;
  index = -1;
  /** Number of elements opened at this path. Only the last one can be open. */
  openCount = 0;
  /** The trie node for the items that the open element has so far. */
  currentSignature: SignatureTrieNode;
  /** The parent's `openCount` when this path last occurred, and the number of occurrences in that parent. */
  parentOpenCount = -1;
  countInParent = 0;

  constructor(name: Name, parent: PathNode | undefined, emptySignature: SignatureTrieNode) {
    this.name = name;
    this.parent = parent;
    this.emptySignature = emptySignature;
    this.currentSignature = emptySignature;
  }
}

export interface InternedSignature {
  signature: ElementSignature;
  /** See `findDeclarationIndex`. */
  declarationIndex: number;
  /** The last document with this signature, and the signature's index in that document's summary. */
  documentId: number;
  index: number;
}

/** A node of the trie over the `names` argument of `createSignature`. */
class SignatureTrieNode {
  private readonly name: Name;
  private readonly predecessor: SignatureTrieNode | undefined;
  /** Most nodes have one successor, which needs no map. */
  private firstSuccessor: SignatureTrieNode | undefined = undefined;
  private otherSuccessors: Map<Name, SignatureTrieNode> | undefined = undefined;
  private signaturesByFlags: InternedSignature[] | undefined = undefined;

  constructor(name: Name, predecessor: SignatureTrieNode | undefined) {
    this.name = name;
    this.predecessor = predecessor;
  }

  getSuccessor(name: Name): SignatureTrieNode {
    this.firstSuccessor ??= new SignatureTrieNode(name, this);
    if (this.firstSuccessor.name === name) return this.firstSuccessor;
    let node = this.otherSuccessors?.get(name);
    if (!node) (this.otherSuccessors ??= new Map()).set(name, (node = new SignatureTrieNode(name, this)));
    return node;
  }

  getSignature(hasText: boolean, hasUnexpandedContent: boolean): InternedSignature {
    const flags = (hasText ? 1 : 0) + (hasUnexpandedContent ? 2 : 0);
    this.signaturesByFlags ??= new Array<InternedSignature>(4);
    return (this.signaturesByFlags[flags] ??= this.internSignature(hasText, hasUnexpandedContent));
  }

  private internSignature(hasText: boolean, hasUnexpandedContent: boolean): InternedSignature {
    const signature = createSignature(SignatureTrieNode.collectNames(this), hasText, hasUnexpandedContent);
    return { signature, declarationIndex: findDeclarationIndex(signature), documentId: 0, index: 0 };
  }

  private static collectNames(last: SignatureTrieNode): Name[] {
    const names: Name[] = [];
    for (let node = last; node.predecessor; node = node.predecessor) names.push(node.name);
    return names.reverse();
  }
}
