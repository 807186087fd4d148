import { isAttribute, type Name } from '../xml/names.ts';
import { isPropertyName, isSecretName } from './value-secrets.ts';

/** A position at which values occur: an attribute of an element, or its text, under one parent. */
export interface Field {
  /** The empty string if `element` is a root. */
  parent: Name;
  element: Name;
  /** The empty string for the element's text. */
  attribute: Name;
}

/** A `Field` as a string. Equal fields have equal keys in every thread. */
export type FieldKey = string;

const SEPARATOR = '\0';

export function createFieldKey(parent: Name, element: Name, attribute: Name = ''): FieldKey {
  return [parent, element, attribute].join(SEPARATOR);
}

export function parseFieldKey(key: FieldKey): Field {
  const parentEnd = key.indexOf(SEPARATOR);
  const elementEnd = key.indexOf(SEPARATOR, parentEnd + 1);
  return {
    parent: key.slice(0, parentEnd),
    element: key.slice(parentEnd + 1, elementEnd),
    attribute: key.slice(elementEnd + 1),
  };
}

/** Returns the last two steps of the path to the field: an element and its attribute, or a parent and its child. */
export function getFieldPath(key: FieldKey): [owner: Name, name: Name] {
  const { parent, element, attribute } = parseFieldKey(key);
  return attribute ? [element, attribute] : [parent, element];
}

/** Keeps one node for each field across documents. The nodes hold scan state, so documents are scanned one at a time. */
export class FieldInterner {
  /** The parent of root elements. */
  readonly documentNode = new FieldNode('', '', '');
  private readonly elementNodes = new Map<FieldKey, FieldNode>();
  private documentCount = 0;

  /** Returns an id that no node has in `documentId`. */
  createDocumentId(): number {
    return ++this.documentCount;
  }

  /** Returns the node of the attribute `name` of `owner`, or of the text of its child element `name`. */
  getNode(owner: FieldNode, name: Name): FieldNode {
    let node = owner.children?.get(name);
    if (!node) {
      node = isAttribute(name) ? new FieldNode(owner.parent, owner.element, name) : this.getElementNode(owner, name);
      (owner.children ??= new Map()).set(name, node);
    }
    return node;
  }

  private getElementNode(owner: FieldNode, name: Name): FieldNode {
    const key = createFieldKey(owner.element, name);
    let node = this.elementNodes.get(key);
    if (!node) this.elementNodes.set(key, (node = new FieldNode(owner.element, name, '')));
    return node;
  }
}

export class FieldNode {
  readonly parent: Name;
  readonly element: Name;
  readonly key: FieldKey;
  readonly isSecret: boolean;
  readonly isPropertyName: boolean;
  children: Map<Name, FieldNode> | undefined = undefined;
  /** The last document that had a value in this field, and the field's index in that document's summary. */
  documentId = 0;
  index = 0;

  constructor(parent: Name, element: Name, attribute: Name) {
    this.parent = parent;
    this.element = element;
    this.key = createFieldKey(parent, element, attribute);
    this.isSecret = isSecretName(attribute || element);
    this.isPropertyName = !this.isSecret && isPropertyName(attribute || element);
  }
}
