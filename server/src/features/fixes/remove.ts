import { skipWhitespace, skipWhitespaceBackward } from '../../xml/lexer.ts';
import { isElement } from '../../xml/spans.ts';
import type { XmlElement } from '../../xml/tree.ts';
import type { FixContext, FixPlan } from './fix-context.ts';
import { hasSignificantWhitespace } from './layout.ts';

/** Deletes `context.node`. The title names what is lost. */
export function planRemoval(context: FixContext): FixPlan | undefined {
  const { node, layout, content, formatter } = context;
  if (content.hasDirective(node)) return undefined;
  const name = formatter.formatName(node.name);
  if (!isElement(node)) {
    const edits = [layout.createAttributeDeletion(node)];
    return { title: `Remove ${name} and its value`, edits, canBeSafe: false };
  }
  if (!node.parent) return undefined;
  const edits = [layout.createDeletion(node)];
  const original = findIdenticalSibling(node, context);
  if (original) {
    const canBeSafe = !content.hasText(node) && !hasSignificantWhitespace(node.parent);
    return { title: `Remove this copy of ${name}`, edits, canBeSafe };
  }
  const hasContent = node.contentStart < node.contentEnd || node.attributes.length > 0;
  return { title: `Remove ${name}${hasContent ? ' and its content' : ''}`, edits, canBeSafe: false };
}

/** Deletes the character data in `context.span`. */
export function planTextRemoval({ text, span, layout, content }: FixContext): FixPlan | undefined {
  if (content.hasDirective(span)) return undefined;
  const edit = layout.createDeletion(span);
  if (edit.start === span.start) {
    // Spaces that separated the text from a tag on its line go with it; indentation and line breaks stay.
    const [start, end] = [skipWhitespaceBackward(text, span.start), skipWhitespace(text, span.end)];
    if (!text.slice(start, span.start).includes('\n')) edit.start = start;
    else if (!text.slice(span.end, end).includes('\n')) edit.end = end;
  }
  return { title: 'Remove this text', edits: [edit], canBeSafe: false };
}

/** Returns the previous sibling with the name of `element`, if it has the same source and no directive is between. */
function findIdenticalSibling(element: XmlElement, { text, content }: FixContext): XmlElement | undefined {
  const sibling = content.findChildBefore(element.parent!, element.name, element.start);
  const isIdentical = sibling && text.slice(sibling.start, sibling.end) === text.slice(element.start, element.end);
  return isIdentical && !content.hasDirective({ start: sibling.end, end: element.start }) ? sibling : undefined;
}
