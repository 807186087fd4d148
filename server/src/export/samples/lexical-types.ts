/** A simple type that values can be tested against. */
export interface LexicalType {
  /** The name of a built-in type of XML Schema or, if `pattern` is set, the name to declare. */
  name: string;
  /** A regular expression in the syntax of XML Schema. */
  pattern?: string;
  /** The default in a template. */
  example: string;
  /** Free text satisfies the type by chance, so it is used only to reject a value that a finding reports. */
  isWeak?: boolean;
  /** Accepts only values that are valid for the type. It may reject valid ones. */
  accepts(value: string): boolean;
}

/** XML Schema requires validators to support 18 digits. */
const MAX_DECIMAL_DIGIT_COUNT = 18;
const TIME = String.raw`([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,9})?`;
const TIME_ZONE = String.raw`(Z|[+-](0\d|1[0-3]):[0-5]\d)?`;
const DATE = String.raw`[1-9]\d{3}-\d\d-\d\d`;
const HEX_DIGIT = '[0-9a-fA-F]';
const UUID = String.raw`\{?${HEX_DIGIT}{8}(-${HEX_DIGIT}{4}){3}-${HEX_DIGIT}{12}\}?`;
const DECIMAL = String.raw`[+\-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)`;
const DOUBLE = String.raw`${DECIMAL}([eE][+\-]?[0-9]{1,3})?`;

/** The types in order of preference: each precedes the types that include it. */
export const LEXICAL_TYPES: readonly LexicalType[] = [
  createBuiltInType('boolean', 'false', 'true|false'),
  createBuiltInType('nonNegativeInteger', '0', String.raw`\d+`, hasSupportedPrecision),
  createBuiltInType('integer', '0', String.raw`[+-]?\d+`, hasSupportedPrecision),
  createBuiltInType('decimal', '0.0', DECIMAL, hasSupportedPrecision),
  createBuiltInType('double', '0.0', DOUBLE),
  createBuiltInType('date', '2000-01-01', DATE + TIME_ZONE, startsWithCalendarDate),
  createBuiltInType('dateTime', '2000-01-01T00:00:00', `${DATE}T${TIME}${TIME_ZONE}`, startsWithCalendarDate),
  createBuiltInType('time', '00:00:00', TIME + TIME_ZONE),
  createPatternType('Uuid', '00000000-0000-0000-0000-000000000000', UUID),
  createPatternType('HexColor', '#000000', `#(${HEX_DIGIT}{3,4}|${HEX_DIGIT}{6}|${HEX_DIGIT}{8})`),
  createPatternType('HexNumber', '0x0', `0[xX]${HEX_DIGIT}+`),
  createPatternType('DottedNumber', '1.0.0', String.raw`[0-9]+(\.[0-9]+)*`),
  createPatternType('NumberList', '0', `${DOUBLE}( ${DOUBLE})*`),
  createPatternType('Url', 'https://example.com/', String.raw`[a-zA-Z][a-zA-Z0-9+.:\-]*://[^ ]+`),
  { ...createPatternType('HexDigits', '0', `${HEX_DIGIT}+`), isWeak: true },
  { ...createPatternType('LeadingDigit', '0', String.raw`[+\-.]?[0-9][\s\S]*`), isWeak: true },
  { ...createPatternType('NoWhitespace', 'x', '[^ ]+'), isWeak: true },
  { ...createPatternType('NonEmpty', 'x', String.raw`[\s\S]+`), isWeak: true },
];

function createBuiltInType(
  name: string,
  example: string,
  source: string,
  isInRange?: (value: string) => boolean,
): LexicalType {
  const expression = new RegExp(`^(?:${source})$`);
  return { name, example, accepts: (value) => expression.test(value) && (isInRange?.(value) ?? true) };
}

/** `pattern` must have the same meaning in JavaScript and in XML Schema. */
function createPatternType(name: string, example: string, pattern: string): LexicalType {
  return { ...createBuiltInType(name, example, pattern), pattern };
}

function hasSupportedPrecision(value: string): boolean {
  return value.replace(/\D/g, '').length <= MAX_DECIMAL_DIGIT_COUNT;
}

function startsWithCalendarDate(value: string): boolean {
  const date = value.slice(0, 'YYYY-MM-DD'.length);
  // `Date` rolls 30 February over to March.
  return new Date(date).toJSON()?.startsWith(date) ?? false;
}
