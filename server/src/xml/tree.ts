/** The syntax tree. Offsets count UTF-16 code units, and an end offset is exclusive. */
import { findFirstIndex } from '../util/collections.ts';
import type { Name } from './names.ts';
import type { NamespaceScope, ResolvedName } from './scope.ts';
import type { ParseError, SyntaxSummary } from './syntax-summary.ts';

export interface SyntaxResult {
  /** The first error that makes the tree unreliable. */
  parseError: ParseError | undefined;
  /** The well-formedness errors that template syntax does not explain, in order of detection; bounded for each code. */
  syntaxErrors: readonly ParseError[];
  syntax: SyntaxSummary;
}

export interface XmlDocument extends SyntaxResult {
  text: string;
  roots: XmlElement[];
}

/** The bits of `XmlElement.flags`. */
export const ElementFlag = { Text: 1, UnexpandedContent: 2, SyntaxError: 4, Markup: 8 } as const;

/** The shared value of every empty `attributes` and `children`. It is never mutated. */
export const EMPTY_LIST: never[] = [];

/** Only the scanner and the parser write an element's fields. */
export class XmlElement {
  readonly resolvedName: ResolvedName;
  readonly parent: XmlElement | undefined;
  /** Excludes namespace declarations. */
  attributes: XmlAttribute[] = EMPTY_LIST;
  /** Empty in the elements that `scanDocument` reports. */
  children: XmlElement[] = EMPTY_LIST;
  /** Offset of the start tag's `<`. */
  readonly start: number = 0;
  /** Offset after the start tag. */
  readonly contentStart: number = 0;
  /** Offset of the end tag's `<`; equal to `end` if there is no end tag. */
  contentEnd = 0;
  end = 0;
  flags = 0;

  constructor(resolvedName: ResolvedName, parent: XmlElement | undefined, start: number, contentStart: number) {
    this.resolvedName = resolvedName;
    this.parent = parent;
    this.start = start;
    this.contentStart = contentStart;
  }

  get name(): Name {
    return this.resolvedName.name;
  }

  get qualifiedName(): string {
    return this.resolvedName.qualifiedName;
  }

  /** Includes the declarations in the element's own start tag. */
  get scope(): NamespaceScope {
    return this.resolvedName.scope;
  }

  /** Whether the element directly contains a CDATA section, or character data other than whitespace. */
  get hasText(): boolean {
    return (this.flags & ElementFlag.Text) !== 0;
  }

  /** Whether an entity reference, an inclusion, a template tag or a child's syntax error may hide content. */
  get hasUnexpandedContent(): boolean {
    return (this.flags & ElementFlag.UnexpandedContent) !== 0;
  }

  /** Whether the element's own markup is not well-formed, which makes its whole subtree unreliable. */
  get hasSyntaxError(): boolean {
    return (this.flags & ElementFlag.SyntaxError) !== 0;
  }

  /** Whether the content is empty or only character data: no element, comment, CDATA or processing instruction. */
  get hasSimpleContent(): boolean {
    return (this.flags & (ElementFlag.Markup | ElementFlag.SyntaxError)) === 0;
  }
}

export class XmlAttribute {
  readonly resolvedName: ResolvedName;
  readonly start: number = 0;
  /** Offset after the opening quote. */
  readonly valueStart: number = 0;
  /** Offset after the closing quote. */
  readonly end: number = 0;

  constructor(resolvedName: ResolvedName, start: number, valueStart: number, end: number) {
    this.resolvedName = resolvedName;
    this.start = start;
    this.valueStart = valueStart;
    this.end = end;
  }

  get name(): Name {
    return this.resolvedName.name;
  }

  get qualifiedName(): string {
    return this.resolvedName.qualifiedName;
  }
}

/** During a scan, `open` sees an element's name and attributes; its flags and end offsets are final only in `close`. */
export interface Visitor {
  open(element: XmlElement): void;
  close(element: XmlElement): void;
  /** When true, the scan or walk opens no further element. */
  readonly shouldStop?: boolean;
}

export function walkElements(elements: readonly XmlElement[], visitor: Visitor): void {
  for (const element of elements) {
    if (visitor.shouldStop) return;
    visitor.open(element);
    walkElements(element.children, visitor);
    visitor.close(element);
  }
}

/** Returns the innermost element with `start < offset < end`. */
export function findElementAt(document: XmlDocument, offset: number): XmlElement | undefined {
  let innermost: XmlElement | undefined;
  for (;;) {
    const siblings = innermost?.children ?? document.roots;
    const element: XmlElement | undefined = siblings[findLastIndexBefore(siblings, offset)];
    if (!element || element.end <= offset) return innermost;
    innermost = element;
  }
}

export function getPreviousSibling({ parent, start }: XmlElement): XmlElement | undefined {
  return parent?.children[findLastIndexBefore(parent.children, start)];
}

/** Returns the index of the last of the sorted `nodes` with `start < offset`, or -1. */
export function findLastIndexBefore(nodes: readonly { start: number }[], offset: number): number {
  return findPartitionPoint(nodes, ({ start }) => start < offset) - 1;
}

/** Binary search: returns the length of the prefix of `items` that satisfies `predicate`. No later item may satisfy it. */
export function findPartitionPoint<Item>(items: readonly Item[], predicate: (item: Item) => boolean): number {
  return findFirstIndex(0, items.length, (index) => !predicate(items[index]));
}
