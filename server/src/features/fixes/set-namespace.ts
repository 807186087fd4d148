import { getNamespace, isAttribute, type Name } from '../../xml/names.ts';
import { hasEntityReference } from '../../xml/references.ts';
import { isElement, type XmlNode } from '../../xml/spans.ts';
import type { TextEdit } from '../../xml/text-edits.ts';
import type { XmlElement } from '../../xml/tree.ts';
import { decodeValue } from '../../xml/values.ts';
import { escapeXmlValue, type Quote } from '../markup/escaping.ts';
import { allocatePrefix, findQualifiedName } from '../markup/prefix-allocator.ts';
import { createDeclarationInsertion, findDeclaration, formatDeclaration } from './declarations.ts';
import { isNameAttested } from './evidence.ts';
import type { FixContext, FixPlan } from './fix-context.ts';
import { createNameEdits } from './rename.ts';

/** A plan that lacks the decision on safety. */
type NamespacePlan = Omit<FixPlan, 'canBeSafe'>;

/** Puts `context.node` in `namespace`. */
export function planNamespaceChange(namespace: string, context: FixContext): FixPlan | undefined {
  const { node, element } = context;
  const newName = replaceNamespace(node, namespace);
  const plan = element.attributes.some(({ name }) => name === newName) ? undefined : selectPlan(newName, context);
  return (
    plan && {
      ...plan,
      canBeSafe: isNameAttested(newName, context) && !mayBeIntended(getNamespace(node.name), namespace),
    }
  );
}

/**
 * Returns whether an author may have chosen `oldNamespace` over `newNamespace`. That is so unless it is absent or looks
 * like a misspelling: it has the same numbers, which may be a version, and nearly the same length.
 */
function mayBeIntended(oldNamespace: string, newNamespace: string): boolean {
  const [oldDigits, newDigits] = [oldNamespace, newNamespace].map((namespace) => namespace.replace(/\D/g, ''));
  const lengthDifference = Math.abs(oldNamespace.length - newNamespace.length);
  return oldNamespace !== '' && (oldDigits !== newDigits || lengthDifference > 1);
}

/**
 * Takes the first of these that applies: correct the element's own declaration, use a prefix in scope, correct or add
 * the declaration of the node's prefix, declare the namespace on the element.
 */
function selectPlan(newName: Name, context: FixContext): NamespacePlan | undefined {
  const { text, node, element } = context;
  const namespace = getNamespace(newName);
  const prefix = getPrefix(node);
  // An undeclared entity would make the file ill-formed, and only the default namespace can be undeclared.
  const canBindPrefix = !hasEntityReference(namespace) && (prefix ? namespace !== '' : isElement(node));
  const qualifiedName = findQualifiedName(newName, element.scope);
  // With two prefixes for one namespace, two attributes of an element could get the same name.
  const wouldAliasPrefix = prefix !== '' && qualifiedName !== undefined;

  if (canBindPrefix && !wouldAliasPrefix && isElement(node) && findDeclaration(text, element, prefix)) {
    return changeDeclaration(element, prefix, namespace, context);
  }
  if (qualifiedName !== undefined) return changePrefix(qualifiedName, namespace, [], context);
  if (canBindPrefix && prefix) {
    let ancestor = element;
    while (ancestor.parent && !findDeclaration(text, ancestor, prefix)) ancestor = ancestor.parent;
    return changeDeclaration(ancestor, prefix, namespace, context);
  }
  const allocation = allocatePrefix(newName, element.scope, context.preferredPrefixes);
  if (canBindPrefix && (!allocation?.declaration?.prefix || findAffectedChildren(element, namespace, context).length)) {
    return changeDeclaration(element, '', namespace, context);
  }
  if (!allocation?.declaration?.prefix) return undefined;
  const insertion = createDeclarationInsertion(allocation.declaration, element, context);
  return changePrefix(allocation.qualifiedName, namespace, [insertion], context);
}

/** Binds `prefix` to `namespace` in the start tag of `element`, by changing, removing or adding a declaration. */
function changeDeclaration(
  element: XmlElement,
  prefix: string,
  namespace: string,
  context: FixContext,
): NamespacePlan | undefined {
  const { text, layout, content } = context;
  const existing = findDeclaration(text, element, prefix);
  const markup = formatDeclaration({ prefix, namespace }, element, context).trimStart();
  if (!existing) {
    const edits = [createDeclarationInsertion({ prefix, namespace }, element, context)];
    return { title: `Add ${markup}`, edits };
  }
  const { valueStart, end } = existing;
  if (content.hasDirective(existing) || decodeValue(text.slice(valueStart, end - 1)) === undefined) return undefined;
  if ((element.parent?.scope.lookupNamespace(prefix) ?? '') === namespace) {
    const edits = [layout.createAttributeDeletion(existing)];
    return { title: `Remove ${text.slice(existing.start, end)}`, edits };
  }
  const edits = [{ start: valueStart, end: end - 1, text: escapeXmlValue(namespace, text[end - 1] as Quote) }];
  return { title: `Change to ${markup}`, edits };
}

/** Renames `context.node` to `qualifiedName`, and gives the same prefix to the descendants with the same mistake. */
function changePrefix(qualifiedName: string, namespace: string, edits: TextEdit[], context: FixContext): NamespacePlan {
  const prefixWithColon = qualifiedName.slice(0, qualifiedName.indexOf(':') + 1);
  const renameSubtree = (node: XmlNode): TextEdit[] => [
    ...createNameEdits(node, prefixWithColon + getUnprefixedName(node)),
    ...(isElement(node) ? findAffectedChildren(node, namespace, context).flatMap(renameSubtree) : []),
  ];
  const title = `Rename to ${isElement(context.node) ? `<${qualifiedName}>` : `@${qualifiedName}`}`;
  return { title, edits: [...renameSubtree(context.node), ...edits] };
}

/** Returns the children that share the namespace of `parent`, and whose name is more frequent in `namespace`. */
function findAffectedChildren(parent: XmlElement, namespace: string, { statistics }: FixContext): XmlElement[] {
  const countDocuments = (name: Name): number => statistics.getElementStatistics(name)?.documentCount ?? 0;
  return parent.children.filter(
    (child) =>
      child.scope === parent.scope &&
      !child.hasSyntaxError &&
      getNamespace(child.name) === getNamespace(parent.name) &&
      countDocuments(replaceNamespace(child, namespace)) > countDocuments(child.name),
  );
}

function replaceNamespace(node: XmlNode, namespace: string): Name {
  return (isAttribute(node.name) ? '@' : '') + (namespace && `{${namespace}}`) + getUnprefixedName(node);
}

function getPrefix({ qualifiedName }: XmlNode): string {
  return qualifiedName.slice(0, Math.max(qualifiedName.indexOf(':'), 0));
}

function getUnprefixedName({ qualifiedName }: XmlNode): string {
  return qualifiedName.slice(qualifiedName.indexOf(':') + 1);
}
