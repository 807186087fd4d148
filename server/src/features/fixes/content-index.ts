import { getOrInsertComputed } from '../../util/collections.ts';
import type { Span } from '../../util/positions.ts';
import { Lexer, skipWhitespace, TokenKind } from '../../xml/lexer.ts';
import type { Name } from '../../xml/names.ts';
import { findTemplateDelimiters, isDirectiveComment } from '../../xml/templates.ts';
import { findLastIndexBefore, findPartitionPoint, type XmlElement } from '../../xml/tree.ts';

/** Answers in logarithmic time what a span of one document contains. Each table is built on first use. */
export class ContentIndex {
  private readonly text: string;
  private offsets: { text: number[]; directives: number[] } | undefined;
  private readonly childrenByParent = new Map<XmlElement, Map<Name, XmlElement[]>>();

  constructor(text: string) {
    this.text = text;
  }

  /** Returns whether character data, other than whitespace, or a CDATA section starts in `span`. */
  hasText(span: Span): boolean {
    return containsOffset(this.getOffsets().text, span);
  }

  /**
   * Returns whether a directive starts in `span`: a template statement, a processing instruction, or a comment that
   * reads like one. A directive may open or close a conditional region, so no fix moves content across it.
   */
  hasDirective(span: Span): boolean {
    return containsOffset(this.getOffsets().directives, span);
  }

  /** Returns the children of `parent` that have one of `names`, in document order. */
  findChildren(parent: XmlElement, names: readonly Name[]): XmlElement[] {
    const groups = Array.from(new Set(names), (name) => this.getChildren(parent, name));
    return groups.length === 1 ? groups[0] : groups.flat().sort((a, b) => a.start - b.start);
  }

  /** Returns the last child of `parent` named `name` that starts before `offset`. */
  findChildBefore(parent: XmlElement, name: Name, offset: number): XmlElement | undefined {
    const children = this.getChildren(parent, name);
    return children[findLastIndexBefore(children, offset)];
  }

  private getChildren(parent: XmlElement, name: Name): XmlElement[] {
    const groupChildren = (): Map<Name, XmlElement[]> => Map.groupBy(parent.children, (child) => child.name);
    return getOrInsertComputed(this.childrenByParent, parent, groupChildren).get(name) ?? [];
  }

  private getOffsets(): { text: number[]; directives: number[] } {
    if (this.offsets) return this.offsets;
    const textOffsets: number[] = [];
    const directiveOffsets = findTemplateDelimiters(this.text);
    const lexer = new Lexer(this.text);
    for (let kind = lexer.readToken(); kind !== TokenKind.EndOfText; kind = lexer.readToken()) {
      if (kind === TokenKind.Text || kind === TokenKind.Cdata || kind === TokenKind.LessThan) {
        textOffsets.push(skipWhitespace(this.text, lexer.start));
      } else if (
        kind === TokenKind.ProcessingInstruction ||
        (kind === TokenKind.Comment && isDirectiveComment(this.text, lexer.start))
      ) {
        directiveOffsets.push(lexer.start);
      }
    }
    return (this.offsets = { text: textOffsets, directives: directiveOffsets.sort((a, b) => a - b) });
  }
}

function containsOffset(sortedOffsets: readonly number[], { start, end }: Span): boolean {
  return sortedOffsets[findPartitionPoint(sortedOffsets, (offset) => offset < start)] < end;
}
