/**
 * The only XML tokenizer. It accepts any text, allocates nothing per token, and takes linear time. It reads a
 * `Uint16Array` copy of the text, because an indexed load is several times faster than `charCodeAt`.
 */
import type { Span } from '../util/positions.ts';

export const TokenKind = {
  EndOfText: 0,
  Whitespace: 1,
  /** Character data with at least one character that is not whitespace. */
  Text: 2,
  StartTag: 3,
  EndTag: 4,
  Comment: 5,
  Cdata: 6,
  ProcessingInstruction: 7,
  Doctype: 8,
  /** A `<!` that opens no comment, CDATA section or first DOCTYPE. */
  InvalidDeclaration: 9,
  /** A `<` that is not followed by a name. */
  LessThan: 10,
} as const;
export type TokenKind = (typeof TokenKind)[keyof typeof TokenKind];

/** An attribute of the current start tag. The lexer reuses these objects for the next tag. */
export class AttributeToken {
  start = 0;
  nameEnd = 0;
  nameHash = 0;
  /** Offset after the opening quote; -1 if the attribute has no quoted value. */
  valueStart = 0;
  /** Offset after the closing quote. For an unterminated value, the offset of the next `<` or the text's length. */
  end = 0;
  isTerminated = false;
  /** Offset of the first `<` in the value, or -1. */
  lessThanOffset = 0;
  hasAmpersand = false;
}

const SPACE = 0x20;
const EXCLAMATION_MARK = 0x21;
const DOUBLE_QUOTE = 0x22;
const AMPERSAND = 0x26;
const SINGLE_QUOTE = 0x27;
const SLASH = 0x2f;
const LESS_THAN = 0x3c;
const EQUALS = 0x3d;
const GREATER_THAN = 0x3e;
const QUESTION_MARK = 0x3f;
const LEFT_BRACE = 0x7b;

/** Number of `<` that follow the text in `Lexer.codes`. They end every loop, so that none tests for the text's end. */
const SENTINEL_COUNT = 2;

const DOCTYPE_PART = /<!--.*?(?:-->|$)|<\?.*?(?:\?>|$)|"[^"]*"|'[^']*'|[<>]/gs;

/** A pull lexer: `readToken` advances, and the public fields describe the token that it read. */
export class Lexer {
  /** The UTF-16 code units of the text. */
  readonly codes: Uint16Array;
  start = 0;
  /** The next token starts here. */
  end = 0;
  /** False if a tag, comment, CDATA section, processing instruction or DOCTYPE lacks its closing delimiter. */
  isTerminated = true;
  /** For text: whether it contains `&` or `{`. */
  hasSpecialCharacter = false;
  /** For a start or end tag: the offset after its name. */
  nameEnd = 0;
  /** For a start tag: a hash of its name. */
  nameHash = 0;
  isSelfClosing = false;
  /** For a start tag: its attributes are the first `attributeCount` entries of `attributes`. */
  attributeCount = 0;
  readonly attributes: AttributeToken[] = [];

  private readonly text: string;
  /** The hash of the name that `skipName` read last. */
  private lastHash = 0;
  private hasReadDoctype = false;

  /** @param scratchCodes If it is long enough, it is overwritten and becomes `codes`. */
  constructor(text: string, scratchCodes?: Uint16Array) {
    const length = text.length + SENTINEL_COUNT;
    this.text = text;
    this.codes = scratchCodes && scratchCodes.length >= length ? scratchCodes : new Uint16Array(length);
    Buffer.from(this.codes.buffer).write(text, 'utf16le');
    this.codes.fill(LESS_THAN, text.length, length);
  }

  readToken(): TokenKind {
    const { codes } = this;
    const start = (this.start = this.end);
    if (codes[start] !== LESS_THAN) return this.readCharacterData(start);
    const code = codes[start + 1];
    if (code === SLASH) return this.readEndTag(start);
    if (code === EXCLAMATION_MARK) return this.readDeclaration(start);
    if (code === QUESTION_MARK) return this.readDelimited(TokenKind.ProcessingInstruction, '<?', '?>');
    if (!isNameDelimiter(code)) return this.readStartTag(start);
    if (start === this.text.length) return TokenKind.EndOfText;
    this.end = start + 1;
    return TokenKind.LessThan;
  }

  /** Returns whether the `length` code units at `offset` equal those at `otherOffset`. */
  areRangesEqual(offset: number, otherOffset: number, length: number): boolean {
    const { codes } = this;
    for (let index = 0; index < length; index++) if (codes[offset + index] !== codes[otherOffset + index]) return false;
    return true;
  }

  private readCharacterData(start: number): TokenKind {
    const offset = this.skipWhitespace(start);
    const isWhitespace = this.codes[offset] === LESS_THAN;
    this.end = isWhitespace ? offset : this.skipText(offset);
    return isWhitespace ? TokenKind.Whitespace : TokenKind.Text;
  }

  /** An unterminated start tag ends before the next `<`. */
  private readStartTag(start: number): TokenKind {
    const { codes } = this;
    let offset = (this.nameEnd = this.skipName(start + 1));
    this.nameHash = this.lastHash;
    this.attributeCount = 0;
    for (;;) {
      offset = this.skipWhitespace(offset);
      const code = codes[offset];
      this.isSelfClosing = code === SLASH && codes[offset + 1] === GREATER_THAN;
      this.isTerminated = code === GREATER_THAN || this.isSelfClosing;
      if (this.isTerminated || code === LESS_THAN) break;
      offset = this.readAttribute(offset);
    }
    this.end = offset + (this.isSelfClosing ? 2 : this.isTerminated ? 1 : 0);
    return TokenKind.StartTag;
  }

  /** Returns the offset after the attribute. An unexpected `=` or `/` at `start` is read as part of a name. */
  private readAttribute(start: number): number {
    const { codes } = this;
    if (this.attributeCount === this.attributes.length) this.attributes.push(new AttributeToken());
    const attribute = this.attributes[this.attributeCount++];
    attribute.start = start;
    attribute.nameEnd = this.skipName(start);
    attribute.nameHash = this.lastHash;
    attribute.valueStart = attribute.lessThanOffset = -1;
    attribute.isTerminated = false;

    const equalsOffset = this.skipWhitespace(attribute.nameEnd);
    if (codes[equalsOffset] !== EQUALS) return (attribute.end = attribute.nameEnd);
    let offset = this.skipWhitespace(equalsOffset + 1);
    const quote = codes[offset];
    if (quote !== DOUBLE_QUOTE && quote !== SINGLE_QUOTE) return (attribute.end = this.skipUnquotedValue(offset));

    attribute.valueStart = ++offset;
    let hasAmpersand = false;
    for (let code; (code = codes[offset]) !== quote; offset++) {
      if (code === LESS_THAN) return this.readValueWithLessThan(attribute, offset);
      if (code === AMPERSAND) hasAmpersand = true;
    }
    attribute.hasAmpersand = hasAmpersand;
    attribute.isTerminated = true;
    return (attribute.end = offset + 1);
  }

  /** If the next quote cannot end an attribute, it belongs to a later tag, and the value is unterminated. */
  private readValueWithLessThan(attribute: AttributeToken, lessThanOffset: number): number {
    const { text } = this;
    const valueEnd = text.indexOf(text[attribute.valueStart - 1], lessThanOffset);
    const code = this.codes[valueEnd + 1];
    attribute.isTerminated = valueEnd >= 0 && (code <= SPACE || code === SLASH || code === GREATER_THAN);
    if (!attribute.isTerminated) return (attribute.end = lessThanOffset);
    attribute.lessThanOffset = lessThanOffset;
    attribute.hasAmpersand = text.slice(attribute.valueStart, valueEnd).includes('&');
    return (attribute.end = valueEnd + 1);
  }

  /** An unterminated end tag ends after its name. */
  private readEndTag(start: number): TokenKind {
    const { codes } = this;
    let nameEnd = start + '</'.length;
    while (!isNameDelimiter(codes[nameEnd])) nameEnd++;
    const offset = this.skipWhitespace(nameEnd);
    this.nameEnd = nameEnd;
    this.isTerminated = codes[offset] === GREATER_THAN;
    this.end = this.isTerminated ? offset + 1 : nameEnd;
    return TokenKind.EndTag;
  }

  /** An invalid declaration or an unterminated DOCTYPE ends before the next `<`. */
  private readDeclaration(start: number): TokenKind {
    const { text } = this;
    if (text.startsWith('<!--', start)) return this.readDelimited(TokenKind.Comment, '<!--', '-->');
    if (text.startsWith('<![CDATA[', start)) return this.readDelimited(TokenKind.Cdata, '<![CDATA[', ']]>');
    const isDoctype = !this.hasReadDoctype && text.slice(start + 2, start + 9).toUpperCase() === 'DOCTYPE';
    const end = isDoctype ? findDoctypeEnd(text, start) : undefined;
    this.hasReadDoctype ||= isDoctype;
    this.isTerminated = end !== undefined;
    this.end = end ?? this.codes.indexOf(LESS_THAN, start + 1);
    return isDoctype ? TokenKind.Doctype : TokenKind.InvalidDeclaration;
  }

  /** An unterminated token extends to the end of the text. */
  private readDelimited(kind: TokenKind, opening: string, closing: string): TokenKind {
    const closingOffset = this.text.indexOf(closing, this.start + opening.length);
    this.isTerminated = closingOffset >= 0;
    this.end = this.isTerminated ? closingOffset + closing.length : this.text.length;
    return kind;
  }

  /** Returns the offset after the name at `start`, which is at least one character long, and sets `lastHash`. */
  private skipName(start: number): number {
    const { codes } = this;
    let hash = codes[start];
    let offset = start + 1;
    for (let code; !isNameDelimiter((code = codes[offset])); offset++) hash = (Math.imul(hash, 31) + code) | 0;
    this.lastHash = hash & 0xffff;
    return offset;
  }

  /** Returns the offset of the next `<`, and sets `hasSpecialCharacter`. */
  private skipText(start: number): number {
    const { codes } = this;
    let offset = start;
    this.hasSpecialCharacter = false;
    for (let code; (code = codes[offset]) !== LESS_THAN; offset++) {
      if (code === AMPERSAND || code === LEFT_BRACE) this.hasSpecialCharacter = true;
    }
    return offset;
  }

  private skipWhitespace(start: number): number {
    const { codes } = this;
    let offset = start;
    while (codes[offset] <= SPACE) offset++;
    return offset;
  }

  private skipUnquotedValue(start: number): number {
    const { codes } = this;
    let offset = start;
    for (let code; (code = codes[offset]) > SPACE && code !== LESS_THAN && code !== GREATER_THAN; offset++) {
      if (code === SLASH && codes[offset + 1] === GREATER_THAN) break;
    }
    return offset;
  }
}

/** Yields the tokens of `span`, which must not start inside markup. Hot paths use `Lexer` directly. */
export function* tokenizeSpan(text: string, { start, end }: Span): Generator<Span & { kind: TokenKind }> {
  const lexer = new Lexer(text.slice(start, end));
  for (let kind = lexer.readToken(); kind !== TokenKind.EndOfText; kind = lexer.readToken()) {
    yield { kind, start: start + lexer.start, end: start + lexer.end };
  }
}

/**
 * Returns the offset of the first character at or after `start` that is not whitespace, or the text's length. As in the
 * lexer, control characters count as whitespace.
 */
export function skipWhitespace(text: string, start: number): number {
  let offset = start;
  while (offset < text.length && text.charCodeAt(offset) <= SPACE) offset++;
  return offset;
}

/** Returns the offset at which the whitespace that precedes `end` starts. */
export function skipWhitespaceBackward(text: string, end: number): number {
  let offset = end;
  while (offset > 0 && text.charCodeAt(offset - 1) <= SPACE) offset--;
  return offset;
}

function isNameDelimiter(code: number): boolean {
  return code <= GREATER_THAN && (code >= LESS_THAN || code <= SPACE || code === SLASH);
}

function findDoctypeEnd(text: string, start: number): number | undefined {
  DOCTYPE_PART.lastIndex = start + 1;
  for (let depth = 1, match; (match = DOCTYPE_PART.exec(text));) {
    if (match[0] === '<') depth++;
    else if (match[0] === '>' && --depth === 0) return DOCTYPE_PART.lastIndex;
  }
  return undefined;
}
