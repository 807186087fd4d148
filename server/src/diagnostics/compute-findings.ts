import { getOrInsertComputed } from '../util/collections.ts';
import { reuseIfEqual } from '../util/structural-sharing.ts';
import { DOCUMENT_RULES } from './registry.ts';
import { getConfidence } from './score.ts';
import { computeStructureFindings } from './structure/structure-findings.ts';
import type { DocumentContext, Finding } from './types.ts';

class FindingCache {
  readonly findingsByText = new WeakMap<object, Finding[]>();
}

/**
 * Returns the findings of the enabled rules that are not suppressed, sorted by start offset. If they equal the previous
 * result for `context.textIdentity`, that array is returned.
 */
export function computeFindings(context: DocumentContext): Finding[] {
  // The tree of an unresolved merge has both versions of the text.
  const isConflicted = context.parseError?.code === 'merge-conflict';
  const structure = isConflicted ? { findings: [], hasViolations: true } : computeStructureFindings(context);
  let findings = structure.findings.concat(computeDocumentFindings(context, structure.hasViolations));
  if (findings.length === 0) return findings;
  if (context.minConfidence === 'high') findings = findings.filter(({ confidence }) => confidence === 'high');
  findings.sort((a, b) => a.span.start - b.span.start);
  if (!context.textIdentity) return findings;
  const { findingsByText } = context.cache.getComponent(FindingCache);
  findings = reuseIfEqual(findings, findingsByText.get(context.textIdentity));
  findingsByText.set(context.textIdentity, findings);
  return findings;
}

/** Of several violations with the same span, only the one with the highest score is a finding. */
function computeDocumentFindings(context: DocumentContext, hasStructureViolations: boolean): Finding[] {
  let findingsBySpan: Map<string, Finding> | undefined;
  for (const rule of DOCUMENT_RULES) {
    if ((rule.isFallback && hasStructureViolations) || !context.isRuleEnabled(rule.id)) continue;
    for (const violation of rule.check(context)) {
      const confidence = getConfidence(violation.score);
      if (!confidence) continue;
      const finding = { ...violation, rule: rule.id, confidence };
      const spanKey = `${violation.span.start} ${violation.span.end}`;
      const best = getOrInsertComputed((findingsBySpan ??= new Map()), spanKey, () => finding);
      if (finding.score > best.score) findingsBySpan.set(spanKey, finding);
    }
  }
  return [...(findingsBySpan?.values() ?? [])].filter(
    ({ rule, keys }) => !keys.every((key) => context.isSuppressed(rule, key)),
  );
}
