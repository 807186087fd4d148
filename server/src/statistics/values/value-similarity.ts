/** Near misses among values. Unlike names, values contain spaces and punctuation, and are often truncated. */
import damerauLevenshtein from 'damerau-levenshtein';

/** How a value differs from a candidate. */
export type ValueEdit =
  /** Only in letter case. */
  | 'case'
  /** Only in case, diacritics, or the separators between words. */
  | 'separator'
  /** Only in other punctuation, which often is an operator. */
  | 'symbol'
  /** In a plural ending. */
  | 'plural'
  /** In a letter that is doubled or not, or in the order of two adjacent letters. */
  | 'transposition'
  /** In any other inserted or deleted letter. */
  | 'insertion'
  | 'substitution'
  /** The value ends in the middle of the candidate's last word. */
  | 'truncation'
  /** In any other short ending. */
  | 'suffix'
  /** In two letters, or three of a long word, after the same initial. */
  | 'distant';

export interface ValueSimilarity {
  edit: ValueEdit;
  /** The words that only the value has, and those that only the candidate has. */
  valueWords: string[];
  candidateWords: string[];
}

/** Maximum distance between the first and the last edit, which are within one word. */
const MAX_EDITED_LENGTH = 10;
/** Minimum length of the longer differing word, by the number of edits. */
const MIN_WORD_LENGTHS = [0, 3, 6, 10];
const MIN_STEM_LENGTH = 4;
const MAX_EDIT_COUNT = MIN_WORD_LENGTHS.length - 1;
/** `getCharacterMask` has a bit for each of the 26 letters, then the number of letters up to this. */
const MAX_MASK_LENGTH = 63;
const LETTER_COUNT = 26;
/** By UTF-16 code unit: `computeLetterBucket` plus `BUCKET_BIAS`, or 0 until it is first needed. */
const LETTER_BUCKETS = new Int8Array(2 ** 16);
const BUCKET_BIAS = 2;
const [ZERO, NINE] = Buffer.from('09');
/** In an expression, spacing is a matter of style. */
const OPERATOR = /[*+=<>|]/;
const HEXADECIMAL = /^(?:#|0x)[\da-f]+$/i;
const NON_ASCII = /[^\0-\x7f]/;
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu;

/** Returns a summary of `value` from which `SimilarityFilter` rejects most dissimilar values without reading them. */
export function getCharacterMask(value: string): number {
  let mask = 0;
  let letterCount = 0;
  for (let index = 0; index < value.length; index++) {
    const bucket = getLetterBucket(value.charCodeAt(index));
    if (bucket < 0) continue;
    mask |= 1 << bucket;
    letterCount++;
  }
  return mask | (Math.min(letterCount, MAX_MASK_LENGTH) << LETTER_COUNT);
}

/** Rejects nearly all the candidates that `compareValues` would, at a small fraction of its cost. */
export class SimilarityFilter {
  private readonly mask: number;
  private readonly letterCount: number;
  private readonly digitHash: number;
  /** The number of each letter in the value, and a scratch copy. */
  private readonly histogram = new Int8Array(LETTER_COUNT);
  private readonly remaining = new Int8Array(LETTER_COUNT);

  constructor(value: string) {
    this.mask = getCharacterMask(value);
    let letterCount = 0;
    let digitHash = 0;
    for (let index = 0; index < value.length; index++) {
      const code = value.charCodeAt(index);
      const bucket = getLetterBucket(code);
      if (bucket >= 0) {
        this.histogram[bucket]++;
        letterCount++;
      } else {
        digitHash = addDigit(digitHash, code);
      }
    }
    this.letterCount = letterCount;
    this.digitHash = digitHash;
  }

  /** Tests a candidate's `getCharacterMask`. */
  acceptsMask(mask: number): boolean {
    const lengthDifference = (mask >>> LETTER_COUNT) - (this.mask >>> LETTER_COUNT);
    if (lengthDifference > MAX_EDIT_COUNT || lengthDifference < -MAX_EDIT_COUNT) return false;
    let differingLetters = (mask ^ this.mask) & ((1 << LETTER_COUNT) - 1);
    for (let count = 0; count < MAX_EDIT_COUNT; count++) differingLetters &= differingLetters - 1;
    return differingLetters === 0;
  }

  /** Tests the candidate in `text` from `start` to `end` by its digits and its bag distance, a bound on edit distance. */
  acceptsText(text: string, start = 0, end = text.length): boolean {
    const { remaining } = this;
    for (let bucket = 0; bucket < LETTER_COUNT; bucket++) remaining[bucket] = this.histogram[bucket];
    let digitHash = 0;
    let matchCount = 0;
    let surplusCount = 0;
    for (let index = start; index < end && surplusCount <= MAX_EDIT_COUNT; index++) {
      const code = text.charCodeAt(index);
      const bucket = getLetterBucket(code);
      if (bucket < 0) digitHash = addDigit(digitHash, code);
      else if (remaining[bucket]-- > 0) matchCount++;
      else surplusCount++;
    }
    const deficitCount = this.letterCount - matchCount;
    const editCount = Math.max(surplusCount, deficitCount);
    if (digitHash !== this.digitHash || editCount > MAX_EDIT_COUNT) return false;
    const mayBeSuffix = matchCount >= MIN_STEM_LENGTH && Math.min(surplusCount, deficitCount) === 0;
    return mayBeSuffix || matchCount + editCount >= MIN_WORD_LENGTHS[editCount];
  }
}

/** Returns a number below `LETTER_COUNT` that ignores case and diacritics; -1 if `code` is not a letter. */
function getLetterBucket(code: number): number {
  return (LETTER_BUCKETS[code] ||= computeLetterBucket(code) + BUCKET_BIAS) - BUCKET_BIAS;
}

function computeLetterBucket(code: number): number {
  const folded = foldValue(String.fromCharCode(code));
  return /^\p{L}/u.test(folded) ? folded.charCodeAt(0) % LETTER_COUNT : -1;
}

function addDigit(hash: number, code: number): number {
  return code >= ZERO && code <= NINE ? (Math.imul(hash, 31) + code) | 0 : hash;
}

/** Returns the lowercase words and numbers of `value`, split at punctuation and at changes of case. */
export function splitWords(value: string): string[] {
  return (value.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** Returns undefined unless `value` may be a mistake for `candidate`. Values that differ in a number never are. */
export function compareValues(value: string, candidate: string): ValueSimilarity | undefined {
  const [folded, foldedCandidate] = [foldValue(value), foldValue(candidate)];
  // One character has no spelling, and a hexadecimal number has no words.
  if (folded.length <= 1 || HEXADECIMAL.test(value)) return undefined;
  const editCount = countEdits(folded, foldedCandidate);
  if (editCount > MAX_EDIT_COUNT || !/\p{L}/u.test(folded) || getNumbers(value) !== getNumbers(candidate))
    return undefined;
  const hasSameSymbols = getSymbols(value) === getSymbols(candidate);
  if (editCount === 0) {
    if (normalizeSpelling(value) === normalizeSpelling(candidate)) return undefined;
    const separatorEdit = hasSameSymbols && !OPERATOR.test(value) ? 'separator' : 'symbol';
    const edit = value.toLowerCase() === candidate.toLowerCase() ? 'case' : separatorEdit;
    return { edit, valueWords: [], candidateWords: [] };
  }
  if (!hasSameSymbols) return undefined;

  const isSuffixEdit = folded.startsWith(foldedCandidate) || foldedCandidate.startsWith(folded);
  const [words, otherWords] = [new Set(splitWords(value)), new Set(splitWords(candidate))];
  const valueWords = [...words.difference(otherWords)];
  const candidateWords = [...otherWords.difference(words)];
  const isOneWord = valueWords.length === 1 && candidateWords.length === 1;
  let edit = isOneWord ? compareWords(foldValue(valueWords[0]), foldValue(candidateWords[0]), editCount) : undefined;
  if (!edit && isSuffixEdit && Math.min(folded.length, foldedCandidate.length) >= MIN_STEM_LENGTH) {
    edit = isOneWord && folded.length < foldedCandidate.length ? 'truncation' : 'suffix';
  }
  return edit && { edit, valueWords, candidateWords };
}

function compareWords(word: string, other: string, editCount: number): ValueEdit | undefined {
  const [shorter, longer] = word.length < other.length ? [word, other] : [other, word];
  if (longer.length < MIN_WORD_LENGTHS[editCount]) return undefined;
  if (longer === `${shorter}s`) return 'plural';
  const hasSameInitial = word[0] === other[0];
  const isSwap = hasSameInitial && editCount === 1 && [...word].sort().join('') === [...other].sort().join('');
  if (isSwap || removeDoubling(word) === removeDoubling(other)) return 'transposition';
  if (editCount === 1) return shorter.length < longer.length ? 'insertion' : 'substitution';
  return hasSameInitial && !longer.startsWith(shorter) ? 'distant' : undefined;
}

function removeDoubling(word: string): string {
  return word.replace(/(.)\1+/gu, '$1');
}

/** Returns the Damerau–Levenshtein distance. The common prefix and suffix are skipped, since the cost is quadratic. */
function countEdits(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  let start = 0;
  let suffixLength = 0;
  while (start < length && a[start] === b[start]) start++;
  while (suffixLength < length - start && a.at(-1 - suffixLength) === b.at(-1 - suffixLength)) suffixLength++;
  const [aRest, bRest] = [a.slice(start, a.length - suffixLength), b.slice(start, b.length - suffixLength)];
  const restLength = Math.max(aRest.length, bRest.length);
  if (restLength <= 1 || !aRest || !bRest) return restLength;
  return restLength > MAX_EDITED_LENGTH ? Infinity : damerauLevenshtein(aRest, bRest).steps;
}

/** Returns the punctuation of `value` other than separators between words. A hyphen before a digit is a sign. */
function getSymbols(value: string): string {
  return value.replace(/(?<=[\p{L}\p{N}])(?:[_.]+(?=[\p{L}\p{N}])|-(?=\p{L}))|[\s\p{L}\p{M}\p{N}]/gu, '');
}

function normalizeSpelling(value: string): string {
  return value.normalize().trim().replace(/\s+/g, ' ');
}

function foldValue(value: string): string {
  if (!NON_ASCII.test(value)) return value.toLowerCase().replace(/[^a-z\d]+/g, '');
  return value
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

function getNumbers(value: string): string {
  return value.match(/\d+/g)?.join(' ') ?? '';
}
