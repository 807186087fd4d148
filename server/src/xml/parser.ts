import { scanDocument } from './scanner.ts';
import type { Visitor, XmlDocument, XmlElement } from './tree.ts';

/** Parses any `text`, well-formed or not, into a syntax tree. */
export function parseDocument(text: string): XmlDocument {
  const { visitor, ...result } = scanDocument(text, () => new TreeBuilder());
  return { text, roots: visitor.closedElements, ...result };
}

/** Collects children on a stack, so that each `children` array is allocated once and has no spare capacity. */
class TreeBuilder implements Visitor {
  /** The closed elements whose parent is still open. After the scan, these are the roots. */
  readonly closedElements: XmlElement[] = [];
  /** For each open element, the index of its first child in `closedElements`. */
  private readonly firstChildIndexes: number[] = [];

  open(): void {
    this.firstChildIndexes.push(this.closedElements.length);
  }

  close(element: XmlElement): void {
    const firstChildIndex = this.firstChildIndexes.pop()!;
    if (firstChildIndex < this.closedElements.length) element.children = this.closedElements.splice(firstChildIndex);
    this.closedElements.push(element);
  }
}
