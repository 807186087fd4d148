import { createFindingKey } from '../finding-key.ts';
import { composeMessage, formatMessage, listNames } from '../message.ts';
import { NameFormatter } from '../name-formatter.ts';
import { getConfidence } from '../score.ts';
import type { DocumentContext, Finding } from '../types.ts';
import { findOccurrences, type ScoredOccurrence } from './find-occurrences.ts';
import { recheckWithCorrectNamespaces } from './namespace-correction.ts';
import { resolveOverlaps } from './resolve-overlaps.ts';

/** Returns the unsuppressed findings of the signature rules. `hasViolations` also covers the suppressed ones. */
export function computeStructureFindings(context: DocumentContext): { findings: Finding[]; hasViolations: boolean } {
  const occurrences = findOccurrences(context);
  if (occurrences.length === 0) return { findings: [], hasViolations: false };
  const selected = resolveOverlaps(recheckWithCorrectNamespaces(occurrences, context), (occurrence) =>
    isSuppressed(occurrence, context),
  );
  const groups = Map.groupBy(selected, (occurrence) => {
    const { rule, violation } = occurrence.candidate;
    return violation.isAbsence ? `${rule.id} ${occurrence.elementStart}` : occurrence;
  });
  return { findings: Array.from(groups.values(), (group) => createFinding(group, context)), hasViolations: true };
}

function listKeys({ candidate }: ScoredOccurrence): string[] {
  return candidate.violation.names.map((name) => createFindingKey(candidate.signature.name, name));
}

function isSuppressed(occurrence: ScoredOccurrence, context: DocumentContext): boolean {
  const { id, relatedRuleIds = [] } = occurrence.candidate.rule;
  // Every key is queried, so that the caller learns which suppressions are in use.
  const results = listKeys(occurrence).map((key) =>
    [id, ...relatedRuleIds].some((rule) => context.isSuppressed(rule, key)),
  );
  return results.every(Boolean);
}

/** `group` is one occurrence, or all the absences of one rule on one element. */
function createFinding(group: ScoredOccurrence[], context: DocumentContext): Finding {
  const [first, ...others] = group.sort((a, b) => b.score - a.score);
  const { rule, message: firstMessage, examples } = first.candidate;
  const otherNames = others.flatMap(({ candidate }) => candidate.violation.names);
  const message =
    others.length > 0 ? composeMessage`${firstMessage} Also missing: ${listNames(otherNames)}.` : firstMessage;
  const insertedNames = group.flatMap(({ fixDescriptors }) =>
    fixDescriptors.flatMap((fix) => (fix.action === 'insert' ? fix.names : [])),
  );

  return {
    rule: rule.id,
    span: first.span,
    message: formatMessage(message, new NameFormatter(first.scope, context.workspace.statistics.prefixes)),
    keys: group.flatMap(listKeys).sort(),
    // Rounding keeps the finding equal when unrelated counts change.
    score: Math.floor(100 * first.score) / 100,
    confidence: getConfidence(first.score) ?? 'low',
    fixDescriptors: insertedNames.length > 0 ? [{ action: 'insert', names: insertedNames }] : first.fixDescriptors,
    example: examples.find(({ path }) => path !== context.path) ?? examples.at(0),
  };
}
