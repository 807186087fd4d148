import type { Name } from '../../xml/names.ts';
import { getEndNameSpan, getNameSpan, isElement, type XmlNode } from '../../xml/spans.ts';
import type { TextEdit } from '../../xml/text-edits.ts';
import { allocatePrefix } from '../markup/prefix-allocator.ts';
import { createDeclarationInsertion } from './declarations.ts';
import { isNameAttested } from './evidence.ts';
import type { FixContext, FixPlan } from './fix-context.ts';

/** Renames `context.node` to `newName`, declaring a prefix if necessary. */
export function planRename(newName: Name, context: FixContext): FixPlan | undefined {
  const { node, element, content, formatter, preferredPrefixes } = context;
  const allocation = allocatePrefix(newName, element.scope, preferredPrefixes);
  // A new default namespace would rename the descendants too.
  if (!allocation || allocation.declaration?.prefix === '') return undefined;
  if (element.attributes.some(({ name }) => name === newName)) return undefined;
  const edits = createNameEdits(node, allocation.qualifiedName);
  if (allocation.declaration) edits.push(createDeclarationInsertion(allocation.declaration, element, context));
  // In a template's output, the start tag may pair with an end tag in another branch.
  const mayPairDifferently = isElement(node) && node.hasUnexpandedContent && content.hasDirective(node);
  const canBeSafe = !mayPairDifferently && isNameAttested(newName, context);
  return { title: `Rename to ${formatter.formatName(newName)}`, edits, canBeSafe };
}

/** Replaces the name of `node`, in both tags of an element, with `qualifiedName`. */
export function createNameEdits(node: XmlNode, qualifiedName: string): TextEdit[] {
  const endNameSpan = isElement(node) ? getEndNameSpan(node) : undefined;
  const spans = endNameSpan ? [getNameSpan(node), endNameSpan] : [getNameSpan(node)];
  return spans.map((span) => ({ ...span, text: qualifiedName }));
}
