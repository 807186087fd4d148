/** Counts the exceptions to each lexical constraint in a domain. */
import type { ValueParameters } from './parameters.ts';
import type { ValueCounter } from './value-counter.ts';
import type { CaseCount, DomainStatistics } from './value-statistics.ts';
import {
  Constraint,
  CONSTRAINT_COUNT,
  createMask,
  getTextConstraintMask,
  hasConstraint,
  hashLayout,
  NO_LAYOUT,
  PLACEHOLDER_MASK,
} from '../../summary/value-types.ts';
import { createRange } from '../../util/collections.ts';

export type ConstraintStatistics = Pick<DomainStatistics, 'literals' | 'exceptions' | 'layout' | 'range'>;
type NormStatistics = ConstraintStatistics & Pick<DomainStatistics, 'distinctCount' | 'isProse'>;

/** Minimum number of distinct values that share a layout, if the layout is to be more than one frequent value. */
const MIN_LAYOUT_VALUE_COUNT = 8;
const MIN_LAYOUT_LENGTH = 4;

/** Also sets `Layout` in `counter.masks`. */
export function computeConstraintStatistics(counter: ValueCounter): ConstraintStatistics {
  const { distinctCount, masks, occurrenceCounts, documentCounts } = counter;
  const layout = markLayout(counter);
  const literals: CaseCount = { occurrenceCount: 0, caseCount: 0 };
  const exceptions = createRange(CONSTRAINT_COUNT).map(() => ({ occurrenceCount: 0, caseCount: 0 }));
  // Consecutive values mostly share a mask, so their counts are added together.
  for (let id = 0; id < distinctCount;) {
    const mask = masks[id];
    let occurrenceCount = 0;
    let caseCount = 0;
    for (; id < distinctCount && masks[id] === mask; id++) {
      occurrenceCount += occurrenceCounts[id];
      caseCount += documentCounts[id];
    }
    addMaskCounts({ literals, exceptions }, mask, occurrenceCount, caseCount);
  }
  const isNumeric = 2 * exceptions[Constraint.Number].occurrenceCount < literals.occurrenceCount;
  return {
    literals,
    exceptions,
    layout,
    range: isNumeric && counter.min <= counter.max ? [counter.min, counter.max] : undefined,
  };
}

/** Adds values whose constraint mask is `mask` to `literals` and `exceptions`. */
export function addMaskCounts(
  { literals, exceptions }: Pick<ConstraintStatistics, 'literals' | 'exceptions'>,
  mask: number,
  occurrenceCount: number,
  caseCount: number,
): void {
  if (mask === PLACEHOLDER_MASK) return;
  literals.occurrenceCount += occurrenceCount;
  literals.caseCount += caseCount;
  for (let constraint = 0; constraint < CONSTRAINT_COUNT; constraint++) {
    if (mask & (1 << constraint)) continue;
    exceptions[constraint].occurrenceCount += occurrenceCount;
    exceptions[constraint].caseCount += caseCount;
  }
}

/** Returns the constraint mask of `value` in a domain, including `Layout`. */
export function getDomainConstraintMask({ layout }: ConstraintStatistics, value: string): number {
  const mask = getTextConstraintMask(value);
  const bytes = Buffer.from(value);
  return layout?.hash === hashLayout(bytes, 0, bytes.length) ? mask | (1 << Constraint.Layout) : mask;
}

/** Returns the mask of the constraints that nearly all values of a domain satisfy, and whose violation can be a mistake. */
export function getNormMask(domain: NormStatistics, parameters: ValueParameters): number {
  const { literals, exceptions, layout, distinctCount } = domain;
  const valueCount = literals.occurrenceCount - exceptions[Constraint.NonEmpty].occurrenceCount;
  if (valueCount < parameters.minOccurrenceCount) return 0;
  const maxOccurrenceCount = Math.max(1, parameters.maxExceptionShare * valueCount);
  const maxCaseCount = Math.max(
    parameters.maxExceptionCaseCount,
    parameters.maxExceptionCaseShare * literals.caseCount,
  );
  let normMask = 0;
  for (let constraint = 0; constraint < CONSTRAINT_COUNT; constraint++) {
    const { occurrenceCount, caseCount } = exceptions[constraint];
    if (occurrenceCount <= maxOccurrenceCount && caseCount <= maxCaseCount) normMask |= 1 << constraint;
  }

  // A decimal among integers is no mistake, and neither is a number with more digits than its peers.
  let excludedMask = createMask(Constraint.Integer);
  if (!layout || hasConstraint(normMask, Constraint.Number)) excludedMask |= createMask(Constraint.Layout);
  if (hasConstraint(normMask, Constraint.Number)) excludedMask |= createMask(Constraint.Date);
  // A few frequent values satisfy a weak constraint by chance.
  for (const constraint of [Constraint.LeadingDigit, Constraint.NoWhitespace]) {
    const minDistinctCount = Math.max(1, exceptions[constraint].caseCount) / parameters.maxExceptionShare;
    if (distinctCount < minDistinctCount) excludedMask |= createMask(constraint);
  }
  // Whitespace around prose and expressions has no meaning.
  if (domain.isProse) excludedMask |= createMask(Constraint.Trimmed, Constraint.NonEmpty, Constraint.NoWhitespace);
  return normMask & ~excludedMask;
}

/** If most distinct literals share a layout, sets `Layout` in their masks and returns it. */
function markLayout(counter: ValueCounter): ConstraintStatistics['layout'] {
  const { distinctCount, masks, layouts } = counter;
  let literalCount = 0;
  let numberCount = 0;
  for (let id = 0; id < distinctCount; id++) {
    if (masks[id] === PLACEHOLDER_MASK) continue;
    literalCount++;
    if (hasConstraint(masks[id], Constraint.Number)) numberCount++;
  }
  if (literalCount < MIN_LAYOUT_VALUE_COUNT || numberCount === literalCount) return undefined;

  const hash = electLayout(counter);
  if (hash === NO_LAYOUT) return undefined;
  let matchCount = 0;
  let exampleId = 0;
  for (let id = 0; id < distinctCount; id++) {
    if (masks[id] === PLACEHOLDER_MASK || layouts[id] !== hash) continue;
    matchCount++;
    exampleId = id;
  }
  if (matchCount < MIN_LAYOUT_VALUE_COUNT || 2 * matchCount <= literalCount) return undefined;
  const pattern = counter
    .getText(exampleId)
    .replace(/[ \t\r\n]/g, '')
    .replace(/[\da-f]/gi, '0');
  if (pattern.length < MIN_LAYOUT_LENGTH) return undefined;
  for (let id = 0; id < distinctCount; id++) if (layouts[id] === hash) masks[id] |= 1 << Constraint.Layout;
  return { hash, pattern };
}

/** Fills `counter.layouts`, and returns the only layout that can have a majority, by the Boyer–Moore vote. */
function electLayout(counter: ValueCounter): number {
  const { distinctCount, masks, layouts, valueIndices } = counter;
  let hash = NO_LAYOUT;
  let voteCount = 0;
  for (let id = 0; id < distinctCount; id++) {
    if (masks[id] === PLACEHOLDER_MASK) continue;
    const reader = counter.getReader(id);
    layouts[id] = hashLayout(reader.bytes, reader.getByteStart(valueIndices[id]), reader.getByteEnd(valueIndices[id]));
    if (voteCount === 0) hash = layouts[id];
    voteCount += layouts[id] === hash ? 1 : -1;
  }
  return hash;
}
