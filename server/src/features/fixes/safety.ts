/** Decides whether fixes are safe, by checking the text that they produce. */
import { computeFindings } from '../../diagnostics/compute-findings.ts';
import { deriveEditedContext } from '../../diagnostics/document-context.ts';
import { DIAGNOSTIC_PARAMETERS } from '../../diagnostics/parameters.ts';
import type { DocumentContext, Finding } from '../../diagnostics/types.ts';
import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { applyEdits, compareSpans, createReverseOffsetMap } from '../../xml/text-edits.ts';
import type { FixPlan } from './fix-context.ts';

export interface PlannedFix {
  finding: Finding;
  plan: FixPlan;
}

/**
 * Returns the descriptor that is the only plausible reading of `finding`, if the finding has high confidence and there
 * is one. A removal does not count as another reading, because it would clear any finding.
 */
export function findUnambiguousDescriptor({ confidence, fixDescriptors }: Finding): FixDescriptor | undefined {
  const readings =
    fixDescriptors.length > 1 ? fixDescriptors.filter(({ action }) => action !== 'remove') : fixDescriptors;
  return confidence === 'high' && readings.length === 1 && !readings[0].isSpeculative ? readings[0] : undefined;
}

/** Compares the findings of one document before and after fixes. */
export class FixVerifier {
  private readonly context: DocumentContext;
  private originalFindings: Finding[] | undefined;

  constructor(context: DocumentContext) {
    // A new finding makes a fix unsafe even if its confidence is low. With an empty baseline, both texts are checked
    // throughout with the threshold for edits, so that a weak finding which precedes the fix is not taken for new.
    const openedSummary = { ...context.summary, signatures: [] };
    this.context = { ...context, openedSummary, minConfidence: undefined, textIdentity: undefined };
  }

  /**
   * Applies `fixes`, whose edits must be disjoint, and returns the offsets in the original text of all that is wrong
   * with the result: a syntax error, a new finding, or a finding of `fixes` that remains. Empty if they are safe.
   */
  findRegressions(fixes: readonly PlannedFix[]): number[] {
    const original = this.context.getDocument();
    const edits = fixes.flatMap(({ plan }) => plan.edits).sort(compareSpans);
    const editedContext = deriveEditedContext(this.context, applyEdits(original.text, edits));
    const { parseError, syntaxErrors } = editedContext.getDocument();
    const toOriginalOffset = createReverseOffsetMap(edits);
    if (parseError) return [toOriginalOffset(parseError.offset)];

    const fixedIds = new Set(fixes.flatMap(({ finding }) => toIssues(finding)).map(formatIssue));
    const toleratedIssues = [
      ...(this.originalFindings ??= computeFindings(this.context)).flatMap(toIssues),
      ...original.syntaxErrors.map(({ code, offset }) => ({ key: code, offset })),
    ].filter((issue) => !fixedIds.has(formatIssue(issue)));
    const editedIssues = [
      ...computeFindings(editedContext).flatMap(toIssues),
      ...syntaxErrors.map(({ code, offset }) => ({ key: code, offset })),
    ].map(({ key, offset }) => ({ key, offset: toOriginalOffset(offset) }));
    return findExcessIssues(editedIssues, toleratedIssues).map(({ offset }) => offset);
  }
}

/** One key of a finding, or a syntax error. */
interface Issue {
  key: string;
  offset: number;
}

/** A finding that a saved file shows has a second issue, so that one which a fix raises to that score is new. */
function toIssues({ rule, keys, span, score }: Finding): Issue[] {
  const levels = score >= DIAGNOSTIC_PARAMETERS.minScore ? ['edited', 'saved'] : ['edited'];
  return levels.flatMap((level) => keys.map((key) => ({ key: `${level} ${rule} ${key}`, offset: span.start })));
}

function formatIssue({ key, offset }: Issue): string {
  return `${offset} ${key}`;
}

/** Matches issues by key and offset, then the rest by key alone, because a fix may have moved their element. */
function findExcessIssues(issues: readonly Issue[], toleratedIssues: readonly Issue[]): Issue[] {
  const [ids, toleratedIds] = [new Set(issues.map(formatIssue)), new Set(toleratedIssues.map(formatIssue))];
  const unmatchedByKey = Map.groupBy(
    toleratedIssues.filter((issue) => !ids.has(formatIssue(issue))),
    ({ key }) => key,
  );
  return issues.filter((issue) => !toleratedIds.has(formatIssue(issue)) && !unmatchedByKey.get(issue.key)?.pop());
}
