import type { Span } from '../util/positions.ts';
import { internString, type Name } from './names.ts';
import { getNameSpan } from './spans.ts';
import type { ParseError, ParseErrorCode, RecoverableErrorCode, StructuralErrorCode } from './syntax-summary.ts';
import { hasStructuralStatement, hasTemplateSyntax } from './templates.ts';
import { EMPTY_LIST, type SyntaxResult, type XmlElement } from './tree.ts';

/** Maximum number of recoverable errors of one code that are kept for a document. */
const MAX_ERRORS_PER_CODE = 100;
/** Maximum distance, in characters, between an error and a placeholder on its line that may explain it. */
const MAX_PLACEHOLDER_DISTANCE = 200;

/** The errors that the text of a placeholder can cause outside a tag's name. */
const PLACEHOLDER_ERROR_CODES = new Set<ParseErrorCode>([
  'invalid-name',
  'unquoted-attribute',
  'missing-whitespace',
  'text-outside-root',
  'unescaped-ampersand',
  'unescaped-less-than',
]);

/** Collects the errors of one scan. Of the structural errors it keeps one, because the others usually follow from it. */
export class SyntaxErrorCollector {
  private readonly text: string;
  /** A limit, else the first merge conflict, else the first structural error. */
  private parseError: ParseError | undefined;
  /** If `parseError` is an unexpected end tag: the innermost element that was open at that tag. */
  private elementAtEndTag: XmlElement | undefined;
  private recoverableErrors: Map<RecoverableErrorCode, ParseError[]> | undefined;

  constructor(text: string) {
    this.text = text;
  }

  get hasMergeConflict(): boolean {
    return this.parseError?.code === 'merge-conflict';
  }

  setLimit(offset: number, message: string): void {
    this.parseError = { kind: 'limit', code: 'limit', offset, endOffset: offset, message };
  }

  addStructural(code: StructuralErrorCode, offset: number, endOffset: number, message: string): void {
    const replacesFirst = code === 'merge-conflict' && this.parseError?.kind === 'structural' && !this.hasMergeConflict;
    if (this.parseError && !replacesFirst) return;
    this.parseError = { kind: 'structural', code, offset, endOffset, message: internString(message) };
  }

  /** `nameStart` and `nameEnd` delimit the name in an end tag that matches no open element. */
  addUnexpectedEndTag(nameStart: number, nameEnd: number, openElement: XmlElement | undefined): void {
    if (this.parseError) return;
    const message = `the end tag </${this.text.slice(nameStart, nameEnd)}> has no start tag`;
    this.addStructural('unexpected-end-tag', nameStart, nameEnd, message);
    this.elementAtEndTag = openElement;
  }

  /** If an unexpected end tag was read directly inside `element`, the two errors are one: a mismatched end tag. */
  addUnclosedElement(element: XmlElement): void {
    const nameSpan = getNameSpan(element);
    const error = this.parseError;
    if (error?.code === 'unexpected-end-tag' && this.elementAtEndTag === element) {
      const endName = this.text.slice(error.offset, error.endOffset);
      const message = internString(`the end tag </${endName}> does not match the start tag <${element.qualifiedName}>`);
      this.parseError = { ...error, code: 'mismatched-end-tag', message, relatedSpan: nameSpan };
    } else {
      this.addStructural(
        'unclosed-element',
        nameSpan.start,
        nameSpan.end,
        `<${element.qualifiedName}> is never closed`,
      );
    }
  }

  addRecoverable(code: RecoverableErrorCode, offset: number, endOffset: number, message: string, related?: Span): void {
    let errors = (this.recoverableErrors ??= new Map()).get(code);
    if (!errors) this.recoverableErrors.set(code, (errors = []));
    if (errors.length < MAX_ERRORS_PER_CODE) {
      errors.push({ kind: 'recoverable', code, offset, endOffset, message, relatedSpan: related });
    }
  }

  /** `rootName` is undefined if the document has no element. */
  createResult(rootName: Name | undefined): SyntaxResult {
    const { parseError } = this;
    const syntaxErrors = parseError || this.recoverableErrors ? this.selectErrors(rootName !== undefined) : EMPTY_LIST;
    const errorCodes = syntaxErrors.length > 0 ? [...new Set(syntaxErrors.map(({ code }) => code))] : EMPTY_LIST;
    return { parseError, syntaxErrors, syntax: { rootName: rootName ?? '', errorCodes } };
  }

  /** Omits the errors that may follow from the structural error, or from template syntax. */
  private selectErrors(hasElement: boolean): ParseError[] {
    const { parseError } = this;
    if (parseError?.code === 'merge-conflict') return [parseError];
    if (parseError?.kind === 'limit' || !hasElement || hasStructuralStatement(this.text)) return [];
    const errors = parseError ? [parseError] : [...this.recoverableErrors!.values()].flat();
    return errors.filter((error) => !this.isNearPlaceholder(error));
  }

  /** Returns whether a placeholder may be the cause of `error`: one in the name at its offset, or else one on its line. */
  private isNearPlaceholder({ code, offset }: ParseError): boolean {
    const before = this.text.slice(Math.max(offset - MAX_PLACEHOLDER_DISTANCE, 0), offset);
    const after = this.text.slice(offset, offset + MAX_PLACEHOLDER_DISTANCE);
    return hasTemplateSyntax(
      PLACEHOLDER_ERROR_CODES.has(code) ? before.split('\n').at(-1) + after.split('\n')[0] : after.split(/[\s<>=]/)[0],
    );
  }
}
