/** Chooses the intended value among candidates, and describes the evidence as features. */
import {
  compareValues,
  splitWords,
  type ValueEdit,
  type ValueSimilarity,
} from '../../statistics/values/value-similarity.ts';
import { compareText } from '../../xml/names.ts';
import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { findMinBy } from '../../util/collections.ts';
import type { Features, Weights } from '../score.ts';
import { VALUE_RULE_PARAMETERS } from './parameters.ts';

export interface NearMiss extends ValueSimilarity {
  candidate: string;
}

/** Lower is more surely a mistake. Edits of equal rank compete. */
const EDIT_RANKS: Record<ValueEdit, number> = {
  case: 0,
  separator: 0,
  symbol: 1,
  transposition: 1,
  insertion: 1,
  plural: 1,
  substitution: 1,
  truncation: 2,
  suffix: 2,
  distant: 2,
};

/** Returns the features of the near miss that `weights` score highest. No other near-miss feature raises a score. */
export function getBestNearMissFeatures(weights: Weights): Features {
  return { [findMinBy(Object.keys(EDIT_RANKS), (edit) => -weights[edit])!]: 1 };
}

/** Returns the `candidates` that are nearest to `value`, by descending `getFrequency`. */
export function findNearMisses(
  value: string,
  candidates: Iterable<string>,
  getFrequency: (candidate: string) => number = () => 0,
): NearMiss[] {
  const nearMisses: NearMiss[] = [];
  for (const candidate of candidates) {
    const similarity = compareValues(value, candidate);
    if (similarity) nearMisses.push({ ...similarity, candidate });
  }
  const minRank = nearMisses.reduce((min, { edit }) => Math.min(min, EDIT_RANKS[edit]), Infinity);
  return nearMisses
    .filter(({ edit }) => EDIT_RANKS[edit] === minRank)
    .sort((a, b) => getFrequency(b.candidate) - getFrequency(a.candidate) || compareText(a.candidate, b.candidate));
}

/** Returns whether `nearMiss` is more likely a typing error than a related word. */
export function isTypingError(nearMiss: NearMiss | undefined): boolean {
  return nearMiss !== undefined && (EDIT_RANKS[nearMiss.edit] === 0 || nearMiss.edit === 'transposition');
}

export function getNearMissFeatures(value: string, nearMisses: readonly NearMiss[]): Features {
  if (nearMisses.length === 0) return {};
  const [{ edit, valueWords, candidateWords }] = nearMisses;
  const words = [...valueWords, ...candidateWords];
  const wordLength = Math.max(...(words.length > 0 ? words : splitWords(value)).map(({ length }) => length));
  const isLetterEdit = words.length > 0;
  return {
    [edit]: 1,
    extraWord: Number(isLetterEdit && edit === 'suffix' && valueWords.length !== candidateWords.length),
    ambiguous: Number(nearMisses.length > 1),
    shortWord: Number(isLetterEdit && wordLength <= VALUE_RULE_PARAMETERS.maxShortWordLength),
    otherInitial: Number(isLetterEdit && valueWords[0]?.[0] !== candidateWords[0]?.[0] && edit !== 'suffix'),
  };
}

/**
 * Returns a fix for each of the first `nearMisses`. A fix can be safe only if it is the sole one, and corrects a typing
 * error in a value that is not short.
 */
export function createNearMissFixes(
  nearMisses: readonly NearMiss[],
  format = (candidate: string): string => candidate,
): FixDescriptor[] {
  return nearMisses.slice(0, VALUE_RULE_PARAMETERS.maxFixCount).map((nearMiss) => ({
    action: 'replace-value',
    value: format(nearMiss.candidate),
    isSpeculative:
      nearMisses.length > 1 ||
      !isTypingError(nearMiss) ||
      nearMiss.candidate.length <= VALUE_RULE_PARAMETERS.maxShortWordLength,
  }));
}
