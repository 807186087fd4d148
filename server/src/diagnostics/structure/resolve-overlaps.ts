/** Reduces the occurrences in a document to one for each mistake. */
import type { Name } from '../../xml/names.ts';
import { MIN_HIGH_CONFIDENCE_SCORE } from '../score.ts';
import type { ScoredOccurrence } from './find-occurrences.ts';

/**
 * Returns the best explanation of each name, and the absences that none of those explains. An explanation takes the
 * highest score of the occurrences that it replaces. A suppressed occurrence replaces its alternatives, so that accepting
 * a finding does not reveal another one for the same name, and is then dropped.
 */
export function resolveOverlaps(
  occurrences: readonly ScoredOccurrence[],
  isSuppressed: (occurrence: ScoredOccurrence) => boolean,
): ScoredOccurrence[] {
  const suppressed = new Set(occurrences.filter(isSuppressed));
  const getPriority = (occurrence: ScoredOccurrence): number =>
    occurrence.score + (occurrence.candidate.rule.isFallback ? 0 : 1) + (suppressed.has(occurrence) ? 2 : 0);
  const absences = occurrences.filter(({ candidate }) => candidate.violation.isAbsence);
  const others = occurrences
    .filter(({ candidate }) => !candidate.violation.isAbsence)
    .sort((a, b) => getPriority(b) - getPriority(a));

  const scores = new Map<ScoredOccurrence, number>();
  // By element and name: the selected occurrence that concerns a present node, and the one that explains an absent node.
  const ownersOfPresent = new Map<string, ScoredOccurrence>();
  const ownersOfAbsent = new Map<string, ScoredOccurrence>();
  for (const occurrence of [...others, ...absences]) {
    const { candidate, elementStart, score } = occurrence;
    const owners = candidate.violation.isAbsence ? ownersOfAbsent : ownersOfPresent;
    const keys = candidate.violation.names.map((name) => createNodeKey(elementStart, name));
    const owner = keys.map((key) => owners.get(key)).find((other) => other && other.candidate !== candidate);
    scores.set(owner ?? occurrence, Math.max(score, owner ? scores.get(owner)! : 0));
    if (owner) continue;
    for (const key of keys) owners.set(key, occurrence);
    for (const key of listExplainedAbsences(occurrence))
      if (!ownersOfAbsent.has(key)) ownersOfAbsent.set(key, occurrence);
  }
  const selected = Array.from(scores, ([occurrence, score]) => ({
    ...occurrence,
    score,
    isSuppressed: suppressed.has(occurrence),
  }));
  return removeInsideRenamed(selected).filter((occurrence) => !occurrence.isSuppressed);
}

function listExplainedAbsences({ candidate, elementStart, fixDescriptors }: ScoredOccurrence): string[] {
  return [
    ...(candidate.violation.explainedNames ?? []).map((name) => createNodeKey(elementStart, name)),
    ...fixDescriptors.flatMap((fix) =>
      fix.action === 'move' ? fix.names.map((name) => createNodeKey(fix.into, name)) : [],
    ),
  ];
}

/** An element with a wrong name was compared with the wrong peers. */
function removeInsideRenamed<Selected extends ScoredOccurrence>(occurrences: Selected[]): Selected[] {
  const renameScores = new Map<number, number>();
  for (const { span, score, fixDescriptors } of occurrences) {
    if (fixDescriptors[0]?.action === 'rename') renameScores.set(span.start - '<'.length, score);
  }
  return occurrences.filter(
    ({ elementStart, score }) => (renameScores.get(elementStart) ?? -1) < Math.min(score, MIN_HIGH_CONFIDENCE_SCORE),
  );
}

function createNodeKey(elementStart: number, name: Name): string {
  return `${elementStart} ${name}`;
}
