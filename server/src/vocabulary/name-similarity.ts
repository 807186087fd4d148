import damerauLevenshtein from 'damerau-levenshtein';
import { getLocalName, getNamespace, isAttribute, type Name } from '../xml/names.ts';

/** The edit that turns one name into another, in ascending order of the likelihood that it is a typing error. */
export const EditKind = {
  None: 0,
  /** Two edits, an affix, one edit in a short word, or an omitted prefix: often a related name. */
  Distant: 1,
  /** One substituted letter or a plural ending, which may give another word: `weight` and `height`. */
  Substitution: 2,
  /** One insertion, deletion or transposition. */
  Typo: 3,
  /** Only case or separators differ. */
  Style: 4,
} as const;

export type EditKind = (typeof EditKind)[keyof typeof EditKind];

/** A name that is prepared for many comparisons. */
export interface NormalizedName {
  name: Name;
  localName: string;
  namespace: string;
  /** `localName` in lower case, without separators. */
  folded: string;
  /** A bit for each character of `folded`, modulo 32. It rejects most pairs without an edit distance. */
  characterMask: number;
}

/** Longer names are not compared, since the edit distance takes quadratic time. */
const MAX_NAME_LENGTH = 64;
const MAX_NAMESPACE_LENGTH = 200;
const MAX_EDIT_DISTANCE = 2;
/** Minimum length of the longer of two names that differ by two edits or an affix. */
const MIN_DISTANT_LENGTH = 5;
/** In a shorter word, one edit is `Distant`. */
const MIN_TYPO_WORD_LENGTH = 4;
/** In a shorter word, a substitution often gives another word: `left` and `lift`. */
const MIN_UNAMBIGUOUS_WORD_LENGTH = 6;

const AXIS_SUFFIX = /[xyz]$/;

export function normalizeName(name: Name): NormalizedName {
  const localName = getLocalName(name);
  const folded = localName.toLowerCase().replace(/[-_.]/g, '');
  let characterMask = 0;
  for (let index = 0; index < folded.length; index++) characterMask |= 1 << folded.charCodeAt(index);
  return { name, localName, namespace: getNamespace(name), folded, characterMask };
}

/** Classifies the edit that turns `usual` into `name`. For many comparisons, use `normalizeName` and `classifyEdit`. */
export function compareNames(name: Name, usual: Name): EditKind {
  return classifyEdit(normalizeName(name), normalizeName(usual));
}

export function classifyEdit(actual: NormalizedName, usual: NormalizedName): EditKind {
  const shorter = actual.folded.length < usual.folded.length ? actual : usual;
  const longer = shorter === actual ? usual : actual;
  if (3 * shorter.folded.length < 2 * longer.folded.length) return EditKind.None;
  // Each edit removes at most one character of the shorter name.
  if (countBits(shorter.characterMask & ~longer.characterMask) > MAX_EDIT_DISTANCE) return EditKind.None;
  if (isAttribute(actual.name) !== isAttribute(usual.name) || actual.name === usual.name) return EditKind.None;
  if (actual.namespace !== usual.namespace) {
    return actual.localName === usual.localName && !actual.namespace ? EditKind.Distant : EditKind.None;
  }
  if (actual.folded !== usual.folded) return classifyLetterEdit(shorter.folded, longer.folded, actual, usual);
  // A leading underscore is a marker, not a separator.
  return actual.localName.startsWith('_') === usual.localName.startsWith('_') ? EditKind.Style : EditKind.Distant;
}

/** Returns whether one of the names is the other with the ending `s`. */
export function isPluralPair(a: Name, b: Name): boolean {
  const [foldedA, foldedB] = [normalizeName(a).folded, normalizeName(b).folded];
  return foldedA === `${foldedB}s` || foldedB === `${foldedA}s`;
}

/** Returns whether `name`, which resembles `usual`, could plausibly be a word of its own. */
export function mayBeAnotherWord(name: Name, usual: Name): boolean {
  const [actual, expected] = [normalizeName(name), normalizeName(usual)];
  switch (classifyEdit(actual, expected)) {
    case EditKind.Style:
      return false;
    case EditKind.Typo:
      // An appended letter is often a qualifier, unless it doubles the last one.
      return actual.folded.startsWith(expected.folded) && actual.folded.at(-1) !== expected.folded.at(-1);
    case EditKind.Substitution: {
      const [word, usualWord] = [findDifferingWord(actual, expected), findDifferingWord(expected, actual)];
      return word.length < MIN_UNAMBIGUOUS_WORD_LENGTH || word[0] !== usualWord[0];
    }
    default:
      return true;
  }
}

/** Returns whether two namespaces differ only in case, in `www.`, or by a few characters, as `https` and `http` do. */
export function areNamespacesSimilar(a: string, b: string): boolean {
  const [foldedA, foldedB] = [a, b].map((namespace) => namespace.toLowerCase().replace('//www.', '//'));
  if (Math.max(a.length, b.length) > MAX_NAMESPACE_LENGTH) return foldedA === foldedB;
  return damerauLevenshtein(foldedA, foldedB).steps <= MAX_EDIT_DISTANCE;
}

function classifyLetterEdit(shorter: string, longer: string, actual: NormalizedName, usual: NormalizedName): EditKind {
  const isClose =
    longer.length - shorter.length <= MAX_EDIT_DISTANCE &&
    countBits(actual.characterMask ^ usual.characterMask) <= 2 * MAX_EDIT_DISTANCE;
  const hasAffix = longer.startsWith(shorter) || longer.endsWith(shorter);
  if (!(isClose || hasAffix) || longer.length > MAX_NAME_LENGTH) return EditKind.None;
  // Numbered names are a series.
  if (shorter.replace(/\d/g, '') === longer.replace(/\d/g, '')) return EditKind.None;
  // So are the names of axes, even without a separator: `flipx` and `flipy`.
  if (shorter.replace(AXIS_SUFFIX, 'x') === longer.replace(AXIS_SUFFIX, 'x')) return EditKind.None;
  // A leading letter makes another word: `valign`, `gzip`, `uint`.
  if (actual.folded.slice(1) === usual.folded && longer[0] !== longer[1]) return EditKind.Distant;

  const editDistance = isClose ? damerauLevenshtein(shorter, longer).steps : Infinity;
  if (editDistance > 1) {
    return longer.length >= MIN_DISTANT_LENGTH && (editDistance === MAX_EDIT_DISTANCE || hasAffix)
      ? EditKind.Distant
      : EditKind.None;
  }
  const wordLength = Math.max(findDifferingWord(actual, usual).length, findDifferingWord(usual, actual).length);
  const isSubstitution =
    shorter.length === longer.length &&
    shorter.split('').filter((letter, index) => letter !== longer[index]).length === 1;
  // In `scaleX` and `scaleY`, or `td` and `th`, the differing letter carries the meaning.
  if (wordLength < (isSubstitution ? 3 : 2)) return EditKind.None;
  if (
    wordLength < MIN_TYPO_WORD_LENGTH ||
    (isSubstitution && splitWords(actual.localName).length !== splitWords(usual.localName).length)
  )
    return EditKind.Distant;
  return isSubstitution || longer === `${shorter}s` ? EditKind.Substitution : EditKind.Typo;
}

function countBits(bits: number): number {
  let count = 0;
  for (let remainder = bits; remainder !== 0; remainder &= remainder - 1) count++;
  return count;
}

/** Returns the longest word of `name` that `other` lacks, or the empty string. */
function findDifferingWord(name: NormalizedName, other: NormalizedName): string {
  const words = new Set(splitWords(name.localName)).difference(new Set(splitWords(other.localName)));
  return words.values().reduce((longest, word) => (word.length > longest.length ? word : longest), '');
}

function splitWords(text: string): string[] {
  return text.split(/[-_.]+|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
}
