/** Lexical constraints that a value can satisfy. A set of them is a bit mask: `1 << Constraint.Number`. */
export const Constraint = {
  NonEmpty: 0,
  Trimmed: 1,
  Boolean: 2,
  Number: 3,
  Date: 4,
  Url: 5,
  NumberList: 6,
  /** The value has the layout of its peers; see `hashLayout`. Not set by `getConstraintMask`. */
  Layout: 7,
  LeadingDigit: 8,
  NoWhitespace: 9,
  Integer: 10,
} as const;

export type Constraint = (typeof Constraint)[keyof typeof Constraint];
export const CONSTRAINT_COUNT = 11;
/** The mask of a placeholder such as `${x}`, which is exempt from every constraint. */
export const PLACEHOLDER_MASK = (1 << CONSTRAINT_COUNT) - 1;

/** The constraints that make a type, as opposed to a convention such as `Trimmed`. */
export const TYPE_MASK = createMask(
  Constraint.Boolean,
  Constraint.Number,
  Constraint.NumberList,
  Constraint.Date,
  Constraint.Url,
  Constraint.Layout,
);
export const NO_LAYOUT = 0;

export type ValueType = 'boolean' | 'integer' | 'decimal' | 'date' | 'url' | 'string';

const CharacterClass = {
  Digit: 1,
  Whitespace: 2,
  LeftBrace: 4,
  RightBrace: 8,
  Sigil: 16,
  Colon: 32,
  Other: 64,
} as const;
const CHARACTER_CLASSES = new Uint8Array(256).fill(CharacterClass.Other);
for (const [characters, characterClass] of [
  ['0123456789', CharacterClass.Digit],
  [' \t\r\n', CharacterClass.Whitespace],
  ['{', CharacterClass.LeftBrace],
  ['}', CharacterClass.RightBrace],
  ['$@%?[', CharacterClass.Sigil],
  [':', CharacterClass.Colon],
] as const) {
  for (const code of Buffer.from(characters)) CHARACTER_CLASSES[code] = characterClass;
}
const [PLUS, MINUS, DOT, SLASH, COLON, ZERO, UNDERSCORE, LOWER_A, LOWER_E, LOWER_F, LOWER_T, LOWER_Z] =
  Buffer.from('+-./:0_aeftz');
const LOWERCASE_BIT = 0x20;

const PLACEHOLDER = /\$[\w{(]|\{.*\}|\}.*\{|@[\w.-]+@|%[\w.]+%|%\(|^\s*(?:__\w+__|[@?][\w+*(]|%\w|\[.*\]\s*$)/s;
const BOOLEAN = /^(?:true|false)$/i;
const DATE =
  /^\d{4}-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01])(?:[T ][0-2]\d:[0-5]\d(?::[0-6]\d(?:\.\d+)?)?)?)?(?:Z|[+-]\d\d:?\d\d)?$/;
const URL_SCHEME = /^[a-z][a-z\d+.:-]*$/i;
const YEAR_LENGTH = 4;
/** A layout with more constant letters than `0x`, or a timestamp's `T` and `Z`, would quote the values that have it. */
const MAX_LAYOUT_LETTER_COUNT = 2;
const NUMBER_MASK = createMask(Constraint.Number, Constraint.NumberList, Constraint.LeadingDigit);
const INTEGER_MASK = NUMBER_MASK | createMask(Constraint.Integer);

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

export function createMask(...constraints: Constraint[]): number {
  return constraints.reduce((mask: number, constraint) => mask | (1 << constraint), 0);
}

export function hasConstraint(mask: number, constraint: Constraint): boolean {
  return (mask & (1 << constraint)) !== 0;
}

/** Returns the constraints that the UTF-8 value in `bytes` satisfies. Padding violates only `Trimmed`. */
export function getConstraintMask(bytes: Buffer, paddedStart: number, paddedEnd: number): number {
  let start = paddedStart;
  let end = paddedEnd;
  while (start < end && CHARACTER_CLASSES[bytes[start]] === CharacterClass.Whitespace) start++;
  while (start < end && CHARACTER_CLASSES[bytes[end - 1]] === CharacterClass.Whitespace) end--;
  // An empty value violates only `NonEmpty`.
  if (start === end) return PLACEHOLDER_MASK & ~(1 << Constraint.NonEmpty);

  let classes = 0;
  for (let offset = start; offset < end; offset++) classes |= CHARACTER_CLASSES[bytes[offset]];
  if (classes & CharacterClass.LeftBrace && classes & CharacterClass.RightBrace) return PLACEHOLDER_MASK;
  const hasSigil = (classes & CharacterClass.Sigil) !== 0 || bytes[start] === UNDERSCORE;
  if (hasSigil && isPlaceholder(bytes.toString('latin1', start, end))) return PLACEHOLDER_MASK;

  let mask = 1 << Constraint.NonEmpty;
  if (end - start === paddedEnd - paddedStart) mask |= 1 << Constraint.Trimmed;
  if (!(classes & CharacterClass.Whitespace)) mask |= 1 << Constraint.NoWhitespace;
  if (classes === CharacterClass.Digit)
    return mask | INTEGER_MASK | (end - start === YEAR_LENGTH ? 1 << Constraint.Date : 0);
  if (classes & CharacterClass.Digit) mask |= getNumericMask(bytes, start, end);
  else if (isBoolean(bytes, start, end)) mask |= 1 << Constraint.Boolean;
  if (classes & CharacterClass.Colon && isUrl(bytes, start, end)) mask |= 1 << Constraint.Url;
  return mask;
}

export function getTextConstraintMask(value: string): number {
  const bytes = Buffer.from(value);
  return getConstraintMask(bytes, 0, bytes.length);
}

/** Returns the most specific type among the constraints in `mask`. */
export function getMaskType(mask: number): ValueType {
  if (hasConstraint(mask, Constraint.Boolean)) return 'boolean';
  if (hasConstraint(mask, Constraint.Integer)) return 'integer';
  if (hasConstraint(mask, Constraint.Number)) return 'decimal';
  if (hasConstraint(mask, Constraint.Date)) return 'date';
  return hasConstraint(mask, Constraint.Url) ? 'url' : 'string';
}

/** Returns the number in `bytes`, whose mask has `Number`. */
export function parseNumber(bytes: Buffer, start: number, end: number): number {
  let integer = 0;
  for (let offset = start; offset < end; offset++) {
    if (CHARACTER_CLASSES[bytes[offset]] !== CharacterClass.Digit) return Number(bytes.toString('latin1', start, end));
    integer = 10 * integer + bytes[offset] - ZERO;
  }
  return integer;
}

/**
 * Returns a hash of the value with every hexadecimal digit replaced by 0, which fixed-width identifiers such as UUIDs,
 * colors and timestamps share. Whitespace is ignored. Returns `NO_LAYOUT` if the value has many other letters.
 */
export function hashLayout(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0;
  let letterCount = 0;
  for (let offset = start; offset < end; offset++) {
    const code = bytes[offset];
    const characterClass = CHARACTER_CLASSES[code];
    const lowercase = code | LOWERCASE_BIT;
    const isHexDigit = characterClass === CharacterClass.Digit || (lowercase >= LOWER_A && lowercase <= LOWER_F);
    const isOtherLetter = code > 0x7f || (lowercase > LOWER_F && lowercase <= LOWER_Z);
    if (isOtherLetter && ++letterCount > MAX_LAYOUT_LETTER_COUNT) return NO_LAYOUT;
    if (characterClass !== CharacterClass.Whitespace) hash = Math.imul(hash ^ (isHexDigit ? ZERO : code), 0x01000193);
  }
  return hash;
}

function getNumericMask(bytes: Buffer, start: number, end: number): number {
  const digitStart = skipSign(bytes, start);
  const mask = CHARACTER_CLASSES[bytes[digitStart]] === CharacterClass.Digit ? 1 << Constraint.LeadingDigit : 0;
  const mayBeDate = mask !== 0 && start + YEAR_LENGTH < end && bytes[start + YEAR_LENGTH] === MINUS;
  if (mayBeDate && DATE.test(bytes.toString('latin1', start, end))) return mask | (1 << Constraint.Date);

  let offset = skipNumber(bytes, start, end);
  if (offset === end) return skipDigits(bytes, digitStart, end) === end ? INTEGER_MASK : NUMBER_MASK;
  while (offset > start && offset < end && CHARACTER_CLASSES[bytes[offset]] === CharacterClass.Whitespace) {
    offset = skipNumber(bytes, offset + 1, end);
  }
  return offset === end ? mask | (1 << Constraint.NumberList) | (1 << Constraint.LeadingDigit) : mask;
}

/** Returns the offset after the decimal number at `start`; `start` if there is none. */
function skipNumber(bytes: Buffer, start: number, end: number): number {
  const integerStart = skipSign(bytes, start);
  const integerEnd = skipDigits(bytes, integerStart, end);
  const hasPoint = integerEnd < end && bytes[integerEnd] === DOT;
  const fractionEnd = hasPoint ? skipDigits(bytes, integerEnd + 1, end) : integerEnd;
  if (fractionEnd - integerStart <= Number(hasPoint)) return start;
  if (fractionEnd === end || (bytes[fractionEnd] | LOWERCASE_BIT) !== LOWER_E) return fractionEnd;
  const exponentStart = skipSign(bytes, fractionEnd + 1);
  const exponentEnd = skipDigits(bytes, exponentStart, end);
  return exponentEnd > exponentStart ? exponentEnd : fractionEnd;
}

function skipSign(bytes: Buffer, offset: number): number {
  return bytes[offset] === MINUS || bytes[offset] === PLUS ? offset + 1 : offset;
}

function skipDigits(bytes: Buffer, start: number, end: number): number {
  let offset = start;
  while (offset < end && CHARACTER_CLASSES[bytes[offset]] === CharacterClass.Digit) offset++;
  return offset;
}

function isBoolean(bytes: Buffer, start: number, end: number): boolean {
  const initial = bytes[start] | LOWERCASE_BIT;
  const isCandidate = initial === LOWER_T ? end - start === 4 : initial === LOWER_F && end - start === 5;
  return isCandidate && BOOLEAN.test(bytes.toString('latin1', start, end));
}

function isUrl(bytes: Buffer, start: number, end: number): boolean {
  let slash = start;
  while (slash < end && bytes[slash] !== SLASH) slash++;
  const hasAuthority = slash > start && slash + 2 < end && bytes[slash - 1] === COLON && bytes[slash + 1] === SLASH;
  return hasAuthority && URL_SCHEME.test(bytes.toString('latin1', start, slash));
}
