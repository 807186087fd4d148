import { forEachTypedSignature } from '../../statistics/tables/typed-signatures.ts';
import type { StatisticsView } from '../../statistics/statistics-view.ts';
import type { DocumentSummary } from '../../summary/document-summary.ts';
import { createDocumentSignature, DOCUMENT, type ElementSignature } from '../../summary/signature.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { computeScore, MIN_HIGH_CONFIDENCE_SCORE, type Features } from '../score.ts';
import { getWorkspaceStatistics } from '../statistics-view.ts';
import type { DocumentContext } from '../types.ts';
import { computeDocumentFeatures } from './document-features.ts';
import { locateCandidates, type LocatedOccurrence } from './locate-candidates.ts';
import { EditSignatureChecker, SignatureChecker, type Candidate } from './signature-checker.ts';

export interface ScoredOccurrence extends LocatedOccurrence {
  candidate: Candidate;
  /** The features of the signature, the element and the document. */
  allFeatures: Features;
  score: number;
}

class OccurrenceCache {
  /** By `DocumentContext.textIdentity`, then by signature, discriminator value and `Candidate.locationKey`. */
  readonly occurrencesByText = new WeakMap<object, Map<string, LocatedOccurrence[]>>();
  readonly signatureKeysBySummary = new WeakMap<DocumentSummary, Set<string>>();
}

/**
 * Returns the violations of the enabled signature rules that reach the minimum score. They may overlap. The document
 * is parsed only if the upper bound of some score is high enough and its occurrences are not cached.
 */
export function findOccurrences(context: DocumentContext): ScoredOccurrence[] {
  const view = getWorkspaceStatistics(context);
  const { weights } = context.cache.parameters;
  const isReportable = (candidate: Candidate, score: number): boolean => score >= getMinScore(candidate, context);
  let candidates = collectCandidates(context, view).filter(
    (candidate) => isReportable(candidate, candidate.score) && context.isRuleEnabled(candidate.rule.id),
  );
  const minMaxScore = context.minConfidence === 'high' ? MIN_HIGH_CONFIDENCE_SCORE : 0;
  if (!candidates.some(({ score }) => score >= minMaxScore)) return [];

  const documentFeatures = computeDocumentFeatures(context, view);
  const scores = candidates.map(({ features, score }) =>
    Math.min(score, computeScore({ ...features, ...documentFeatures }, weights)),
  );
  candidates = candidates.filter((candidate, index) => isReportable(candidate, scores[index]));
  if (candidates.length === 0 || !scores.some((score) => score >= minMaxScore)) return [];

  const occurrences = getOccurrences(candidates, context, view);
  return candidates.flatMap((candidate, index) =>
    occurrences[index].flatMap((occurrence) => {
      const allFeatures = { ...candidate.features, ...occurrence.features, ...documentFeatures };
      const score = Math.min(candidate.score, computeScore(allFeatures, weights));
      return isReportable(candidate, score) ? { ...occurrence, candidate, allFeatures, score } : [];
    }),
  );
}

function collectCandidates(context: DocumentContext, view: StatisticsView): Candidate[] {
  const checkSignature = context.cache
    .getComponent(getBaseline(context) ? EditSignatureChecker : SignatureChecker)
    .bindView(view);
  const candidates = new Set<Candidate>();
  const addCandidates = (signature: ElementSignature, value?: string): void => {
    const found = checkSignature(signature, value);
    if (found.length > 0) for (const candidate of found) candidates.add(candidate);
  };
  // In one document, either all or none of the elements with a signature have a discriminator value.
  let typedSignatures: Set<ElementSignature> | undefined;
  forEachTypedSignature(context, view.statistics.discriminators, (signature, value) => {
    (typedSignatures ??= new Set()).add(signature);
    addCandidates(signature, value);
  });
  for (const signature of context.summary.signatures) {
    if (!typedSignatures?.has(signature)) addCandidates(signature);
    if (signature.parent === DOCUMENT) addCandidates(createDocumentSignature(signature.name));
  }
  return [...candidates];
}

/** Returns the summary against which the text counts as edited; undefined for a saved file that is not open. */
function getBaseline({ openedSummary, isSaved, workspace }: DocumentContext): DocumentSummary | undefined {
  return openedSummary ?? (isSaved ? undefined : workspace.indexedSummary);
}

/** An edit needs less evidence, if the document had no such signature when opened and the violation has no precedent. */
function getMinScore({ signature, violation }: Candidate, context: DocumentContext): number {
  const { cache } = context;
  const baseline = getBaseline(context);
  if (!baseline || signature.name === DOCUMENT || violation.features.exceptions || violation.features.spellingDocuments)
    return cache.parameters.minScore;
  const collectKeys = (): Set<string> => new Set(baseline.signatures.map(({ key }) => key));
  const baselineKeys = getOrInsertComputed(
    cache.getComponent(OccurrenceCache).signatureKeysBySummary,
    baseline,
    collectKeys,
  );
  return baselineKeys.has(signature.key) ? cache.parameters.minScore : cache.parameters.minEditedScore;
}

/** Returns the occurrences of each of `candidates`, from the cache if it has all of them. */
function getOccurrences(
  candidates: readonly Candidate[],
  context: DocumentContext,
  view: StatisticsView,
): LocatedOccurrence[][] {
  const { cache, textIdentity } = context;
  const { occurrencesByText } = cache.getComponent(OccurrenceCache);
  // The index stands for the signature's key, which is as long as the element has items.
  const signatureIndexes = new Map(context.summary.signatures.map(({ key }, index) => [key, index]));
  const keys = candidates.map(
    ({ signature, value, locationKey }) => `${signatureIndexes.get(signature.key)} ${value ?? ''} ${locationKey}`,
  );
  const cached = textIdentity && occurrencesByText.get(textIdentity);
  if (cached && keys.every((key) => cached.has(key))) return keys.map((key) => cached.get(key)!);

  const occurrences = [...locateCandidates(candidates, context.getDocument(), view).values()];
  if (textIdentity) occurrencesByText.set(textIdentity, new Map(keys.map((key, index) => [key, occurrences[index]])));
  return occurrences;
}
