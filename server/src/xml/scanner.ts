import { Lexer, skipWhitespace, skipWhitespaceBackward, TokenKind, type AttributeToken } from './lexer.ts';
import { NameCache } from './name-cache.ts';
import { isInclusion } from './names.ts';
import { classifyReference, EntityTable, MAX_EXPANDED_LENGTH } from './references.ts';
import { NamespaceScope, type NamespaceDeclaration, type ResolvedName } from './scope.ts';
import { getNameSpan } from './spans.ts';
import { SyntaxErrorCollector } from './syntax-errors.ts';
import type { StructuralErrorCode } from './syntax-summary.ts';
import { hasTemplateTagStart, isScriptInstruction, maskTemplateTags } from './templates.ts';
import { ElementFlag, XmlAttribute, XmlElement, type SyntaxResult, type Visitor } from './tree.ts';

/** Maximum element depth. It bounds the stack depth of every recursion over a tree. */
const MAX_DEPTH = 1000;
/** Maximum number of unclosed elements that one end tag closes. It bounds the cost of an end tag that matches none. */
const MAX_IMPLIED_END_TAGS = 50;
/** Maximum attribute count for which comparing all pairs of names is faster than a map. */
const MAX_PAIRWISE_ATTRIBUTE_COUNT = 16;

const CONFLICT_MARKER = '<<<<<<<';
const BYTE_ORDER_MARK = '\uFEFF';
const LOWERCASE_X = 0x78;

/** Length of a scratch buffer, in UTF-16 code units. The lexer allocates its own for a longer text. */
const SCRATCH_LENGTH = 1 << 20;
/** Buffers for the lexer that no running scan uses. There is more than one only if a visitor has started a scan. */
const idleScratchCodes: Uint16Array[] = [];

/**
 * Reports the elements of `text` to a visitor, without keeping a tree. Never throws. If `text` has template tags and a
 * structural error, it is scanned again with the tags masked, by a second visitor, which is the one returned.
 * @param rootScope Pass the same scope for many documents to resolve each name only once.
 */
export function scanDocument<V extends Visitor>(
  text: string,
  createVisitor: () => V,
  rootScope = new NamespaceScope(),
): SyntaxResult & { visitor: V } {
  const scanMarkup = (markup: string): SyntaxResult & { visitor: V } => {
    const visitor = createVisitor();
    const scratchCodes = idleScratchCodes.pop() ?? new Uint16Array(SCRATCH_LENGTH);
    const result = new Scanner(text, markup, rootScope, visitor, scratchCodes).scanTokens();
    idleScratchCodes.push(scratchCodes);
    return { ...result, visitor };
  };
  const result = scanMarkup(text);
  // A well-formed text is never masked, because its `{%` and `%}` may have real elements between them.
  if (result.parseError?.kind !== 'structural' || result.visitor.shouldStop) return result;
  const maskedText = maskTemplateTags(text);
  return maskedText === text ? result : scanMarkup(maskedText);
}

class Scanner {
  private readonly text: string;
  /** `text`, possibly with its template tags masked. */
  private readonly markup: string;
  private readonly isMasked: boolean;
  private readonly rootScope: NamespaceScope;
  private readonly visitor: Visitor;
  private readonly lexer: Lexer;
  private readonly names: NameCache;
  private readonly errors: SyntaxErrorCollector;
  private entities: EntityTable | undefined;
  private firstRoot: XmlElement | undefined;
  private lastRoot: XmlElement | undefined;
  /** The innermost open element. */
  private current: XmlElement | undefined;
  private depth = 0;
  private shouldStop = false;

  constructor(text: string, markup: string, rootScope: NamespaceScope, visitor: Visitor, scratchCodes: Uint16Array) {
    this.text = text;
    this.markup = markup;
    this.isMasked = markup !== text;
    this.rootScope = rootScope;
    this.visitor = visitor;
    this.lexer = new Lexer(markup, scratchCodes);
    this.lexer.end = markup.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
    this.names = new NameCache(markup, this.lexer, rootScope);
    this.errors = new SyntaxErrorCollector(text);
  }

  scanTokens(): SyntaxResult {
    const { lexer } = this;
    while (!this.shouldStop) {
      const kind = lexer.readToken();
      if (kind === TokenKind.StartTag) this.handleStartTag();
      else if (kind === TokenKind.EndTag) this.handleEndTag();
      else if (kind === TokenKind.Text) this.handleText();
      else if (kind === TokenKind.EndOfText) break;
      else if (kind !== TokenKind.Whitespace) this.handleOtherMarkup(kind);
      if (this.isMasked && this.current && kind !== TokenKind.StartTag) this.flagMaskedToken(this.current);
    }
    while (this.current) this.closeUnclosedElement(this.current, this.markup.length);
    return this.errors.createResult(this.firstRoot?.name);
  }

  private handleStartTag(): void {
    const { lexer, current: parent } = this;
    const { start, nameEnd, end } = lexer;
    let scope = parent ? parent.scope : this.rootScope;
    const declarations = lexer.attributeCount > 0 ? this.readNamespaceDeclarations() : undefined;
    if (declarations) scope = scope.declareNamespaces(declarations);

    const name = this.names.resolveName(start + 1, nameEnd, lexer.nameHash, scope, false);
    const element = new XmlElement(name, parent, start, end);
    if (!name.isValid) this.reportInvalidName(element, name, start + 1);
    if (!lexer.isTerminated) this.reportUnterminatedStartTag(element);
    if (lexer.attributeCount > 0) this.readAttributes(element, declarations?.length ?? 0);
    if (this.isMasked) this.flagMaskedToken(element);
    if (!parent) this.registerRoot(element);
    else parent.flags |= ElementFlag.Markup | (isInclusion(name.name) ? ElementFlag.UnexpandedContent : 0);

    if (++this.depth > MAX_DEPTH) this.reportLimit(`nested deeper than the depth limit of ${MAX_DEPTH} elements`);
    this.current = element;
    this.visitor.open(element);
    if (this.visitor.shouldStop) this.shouldStop = true;
    if (lexer.isSelfClosing) this.closeElement(element, end, end);
  }

  private readNamespaceDeclarations(): NamespaceDeclaration[] | undefined {
    const { lexer, markup } = this;
    let declarations: NamespaceDeclaration[] | undefined;
    for (let index = 0; index < lexer.attributeCount; index++) {
      const token = lexer.attributes[index];
      if (!this.isNamespaceDeclaration(token)) continue;
      let namespace = markup.slice(token.valueStart, token.end - 1);
      if (namespace.includes('&')) {
        namespace = (this.entities ??= new EntityTable('')).expandReferences(namespace) ?? namespace;
      }
      // Every expanded name copies its namespace.
      if (namespace.length > MAX_EXPANDED_LENGTH) {
        this.reportLimit(`a namespace name is longer than the limit of ${MAX_EXPANDED_LENGTH} characters`);
        namespace = '';
      }
      (declarations ??= []).push([markup.slice(token.start + 'xmlns:'.length, token.nameEnd), namespace]);
    }
    return declarations;
  }

  private isNamespaceDeclaration({ start, nameEnd, isTerminated }: AttributeToken): boolean {
    if (this.lexer.codes[start] !== LOWERCASE_X || !isTerminated) return false;
    return this.markup.startsWith(nameEnd - start === 'xmlns'.length ? 'xmlns' : 'xmlns:', start);
  }

  private readAttributes(element: XmlElement, declarationCount: number): void {
    const { lexer } = this;
    const attributes = new Array<XmlAttribute>(lexer.attributeCount - declarationCount);
    let attributeCount = 0;
    for (let index = 0; index < lexer.attributeCount; index++) {
      const token = lexer.attributes[index];
      if (declarationCount > 0 && this.isNamespaceDeclaration(token)) continue;
      const { start, nameEnd, valueStart, end } = token;
      const name = this.names.resolveName(start, nameEnd, token.nameHash, element.scope, true);
      if (!name.isValid) this.reportInvalidName(element, name, start);
      if (!token.isTerminated) {
        const message = `@${name.qualifiedName} of <${element.qualifiedName}> has no quoted value`;
        this.reportError(element, 'unquoted-attribute', start, nameEnd, message);
        continue;
      }
      if (index > 0 && lexer.attributes[index - 1].end === start) {
        this.errors.addRecoverable(
          'missing-whitespace',
          start,
          nameEnd,
          `a space is missing before @${name.qualifiedName}`,
        );
      }
      if (token.lessThanOffset >= 0) this.reportLessThan(token.lessThanOffset, element);
      if (token.hasAmpersand) this.checkReferences(valueStart, end);
      attributes[attributeCount++] = new XmlAttribute(name, start, valueStart, end);
    }
    if (attributeCount < attributes.length) attributes.length = attributeCount;
    if (attributeCount > 0) element.attributes = attributes;
    if (declarationCount > 1 || hasDuplicateName(attributes)) this.reportDuplicateAttributes(element);
  }

  private handleEndTag(): void {
    const { start, nameEnd, end, isTerminated } = this.lexer;
    const element = this.findOpenElement(start + '</'.length, nameEnd);
    if (!element) return this.reportUnexpectedEndTag();
    while (this.current !== element) this.closeUnclosedElement(this.current!, start);
    if (!isTerminated) {
      const message = `the end tag </${element.qualifiedName}> has no closing ">"`;
      this.reportError(element.parent ?? element, 'unterminated-markup', start, nameEnd, message);
    }
    this.closeElement(element, start, end);
  }

  private findOpenElement(nameStart: number, nameEnd: number): XmlElement | undefined {
    let element = this.current;
    for (let skippedCount = 0; element && skippedCount <= MAX_IMPLIED_END_TAGS; skippedCount++) {
      const { length } = element.qualifiedName;
      if (length === nameEnd - nameStart && this.lexer.areRangesEqual(nameStart, element.start + 1, length))
        return element;
      element = element.parent;
    }
    return undefined;
  }

  private handleText(): void {
    const { start, end } = this.lexer;
    const element = this.current;
    if (!element) return this.reportTextOutsideRoot();
    element.flags |= ElementFlag.Text;
    if (!this.lexer.hasSpecialCharacter) return;
    const hasEntityReference = this.checkReferences(start, end);
    if (hasEntityReference || hasTemplateTagStart(this.markup.slice(start, end))) {
      element.flags |= ElementFlag.UnexpandedContent;
    }
  }

  /** Reports each unescaped `&` between `start` and `end`. Returns whether there is an entity reference. */
  private checkReferences(start: number, end: number): boolean {
    const rawText = this.markup.slice(start, end);
    let hasEntityReference = false;
    for (let index = rawText.indexOf('&'); index >= 0; index = rawText.indexOf('&', index + 1)) {
      const referenceKind = classifyReference(rawText, index);
      if (referenceKind === 'entity') hasEntityReference = true;
      else if (referenceKind === 'invalid') {
        const offset = start + index;
        this.errors.addRecoverable('unescaped-ampersand', offset, offset + 1, '"&" must be written as "&amp;"');
      }
    }
    return hasEntityReference;
  }

  private handleOtherMarkup(kind: TokenKind): void {
    const { markup, current: element } = this;
    const { start, end, isTerminated } = this.lexer;
    if (element) element.flags |= ElementFlag.Markup;
    if (kind === TokenKind.LessThan) {
      if (element) element.flags |= ElementFlag.UnexpandedContent;
      this.reportLessThan(start, element);
    } else if (kind === TokenKind.InvalidDeclaration || (kind === TokenKind.Doctype && element)) {
      this.reportError(element, 'invalid-declaration', start, start + 2, '"<!" opens no comment or CDATA section');
    } else if (!isTerminated) {
      this.reportError(element, 'unterminated-markup', start, start + 2, describeUnterminatedToken(kind));
    } else if (kind === TokenKind.Doctype) {
      this.entities = new EntityTable(markup.slice(start, end));
    } else if (kind === TokenKind.Cdata) {
      if (element) element.flags |= ElementFlag.Text;
      else this.reportTextOutsideRoot();
    } else if (element && isScriptInstruction(markup, start)) {
      element.flags |= ElementFlag.UnexpandedContent;
    }
  }

  /** Flags `element` if the current token, unless it is a comment, contains a masked template tag. */
  private flagMaskedToken(element: XmlElement): void {
    const { start, end } = this.lexer;
    if (!this.markup.startsWith('<!', start) && this.markup.slice(start, end) !== this.text.slice(start, end)) {
      element.flags |= ElementFlag.UnexpandedContent;
    }
  }

  private registerRoot(element: XmlElement): void {
    if (this.firstRoot) {
      const { start, end } = getNameSpan(element);
      this.errors.addRecoverable('multiple-roots', start, end, `<${element.qualifiedName}> is a second root element`);
    }
    if (this.errors.hasMergeConflict) element.flags |= ElementFlag.SyntaxError;
    this.firstRoot ??= element;
    this.lastRoot = element;
  }

  private closeElement(element: XmlElement, contentEnd: number, end: number): void {
    element.contentEnd = contentEnd;
    element.end = end;
    if (element.hasSyntaxError && element.parent) element.parent.flags |= ElementFlag.UnexpandedContent;
    this.current = element.parent;
    this.depth--;
    this.visitor.close(element);
  }

  private closeUnclosedElement(element: XmlElement, end: number): void {
    element.flags |= ElementFlag.SyntaxError;
    this.errors.addUnclosedElement(element);
    this.closeElement(element, end, end);
  }

  private reportUnexpectedEndTag(): void {
    const { start, nameEnd } = this.lexer;
    const element = this.current ?? this.lastRoot;
    if (element) element.flags |= ElementFlag.SyntaxError;
    this.errors.addUnexpectedEndTag(start + '</'.length, nameEnd, this.current);
  }

  /** Reports the `<` at `offset`, which opens no tag. `element` contains it. */
  private reportLessThan(offset: number, element: XmlElement | undefined): void {
    const isLineStart = offset === 0 || this.markup[offset - 1] === '\n';
    if (!isLineStart || !this.markup.startsWith(CONFLICT_MARKER, offset)) {
      return this.errors.addRecoverable('unescaped-less-than', offset, offset + 1, '"<" must be written as "&lt;"');
    }
    const root = element && !element.parent ? element : this.lastRoot;
    this.reportError(root, 'merge-conflict', offset, offset + CONFLICT_MARKER.length, 'a merge conflict is unresolved');
  }

  private reportTextOutsideRoot(): void {
    const start = skipWhitespace(this.markup, this.lexer.start);
    const end = skipWhitespaceBackward(this.markup, this.lexer.end);
    const message = `there is text ${this.firstRoot ? 'after' : 'before'} the root element`;
    this.errors.addRecoverable('text-outside-root', start, end, message);
  }

  private reportInvalidName(element: XmlElement, { qualifiedName }: ResolvedName, start: number): void {
    const message = `"${qualifiedName.slice(0, 40)}" is not a valid XML name`;
    this.reportError(element, 'invalid-name', start, start + qualifiedName.length, message);
  }

  /** If the tag ends in an unterminated value, that is the cause. */
  private reportUnterminatedStartTag(element: XmlElement): void {
    const { attributes, attributeCount } = this.lexer;
    const token = attributeCount > 0 ? attributes[attributeCount - 1] : undefined;
    const isInValue = token !== undefined && token.valueStart >= 0 && !token.isTerminated;
    const { start, end } = isInValue ? { start: token.start, end: token.nameEnd } : getNameSpan(element);
    const message = isInValue
      ? `the value of @${this.markup.slice(start, end)} of <${element.qualifiedName}> has no closing quote`
      : `the start tag <${element.qualifiedName}> has no closing ">"`;
    this.reportError(element, 'unterminated-markup', start, end, message);
  }

  /** Compares namespace declarations too, which `element.attributes` excludes. */
  private reportDuplicateAttributes(element: XmlElement): void {
    const firstTokens = new Map<string, AttributeToken>();
    for (const token of this.lexer.attributes.slice(0, this.lexer.attributeCount)) {
      const qualifiedName = this.markup.slice(token.start, token.nameEnd);
      const { name } = element.scope.resolveName(qualifiedName, true);
      const first = firstTokens.get(name);
      if (!first) firstTokens.set(name, token);
      else {
        const message = `<${element.qualifiedName}> has @${qualifiedName} twice`;
        const relatedSpan = { start: first.start, end: first.nameEnd };
        this.errors.addRecoverable('duplicate-attribute', token.start, token.nameEnd, message, relatedSpan);
      }
    }
  }

  private reportError(
    element: XmlElement | undefined,
    code: StructuralErrorCode,
    start: number,
    end: number,
    message: string,
  ): void {
    if (element) element.flags |= ElementFlag.SyntaxError;
    this.errors.addStructural(code, start, end, message);
  }

  private reportLimit(message: string): void {
    this.errors.setLimit(this.lexer.start, message);
    this.shouldStop = true;
  }
}

function hasDuplicateName(attributes: readonly XmlAttribute[]): boolean {
  if (attributes.length > MAX_PAIRWISE_ATTRIBUTE_COUNT) {
    return new Set(attributes.map(({ name }) => name)).size < attributes.length;
  }
  for (let index = 1; index < attributes.length; index++) {
    const { name } = attributes[index];
    for (let other = 0; other < index; other++) if (attributes[other].name === name) return true;
  }
  return false;
}

function describeUnterminatedToken(kind: TokenKind): string {
  if (kind === TokenKind.Comment) return 'a comment has no closing "-->"';
  if (kind === TokenKind.Cdata) return 'a CDATA section has no closing "]]>"';
  return kind === TokenKind.Doctype ? 'the DOCTYPE has no closing ">"' : 'a processing instruction has no closing "?>"';
}
