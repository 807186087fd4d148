import type { DocumentContext, Finding } from '../../diagnostics/types.ts';
import type { TextEdit } from '../../xml/text-edits.ts';
import { FixPlanner } from './fix-planner.ts';
import { FIX_PARAMETERS } from './parameters.ts';
import { findUnambiguousDescriptor, FixVerifier } from './safety.ts';

export interface Fix {
  title: string;
  /** Sorted and disjoint. */
  edits: TextEdit[];
  /** Whether the fix may be preferred and applied in bulk. `docs/fixes.md` lists the conditions. */
  isSafe: boolean;
}

/**
 * Returns the fixes for `finding`, a result of `computeFindings(context)`, most plausible first. Each call may analyze
 * the whole document once; use `computeSafeEdits` for many findings.
 */
export function createFixes(finding: Finding, context: DocumentContext, parameters = FIX_PARAMETERS): Fix[] {
  if (finding.fixDescriptors.length === 0) return [];
  const planner = new FixPlanner(context, parameters);
  const unambiguousDescriptor = findUnambiguousDescriptor(finding);
  return finding.fixDescriptors.flatMap((descriptor) => {
    const plan = planner.planFix(descriptor, finding);
    if (!plan) return [];
    const isSafe =
      descriptor === unambiguousDescriptor &&
      plan.canBeSafe &&
      context.getDocument().text.length <= parameters.maxAnalyzedLength &&
      new FixVerifier(context).findRegressions([{ finding, plan }]).length === 0;
    return { title: plan.title, edits: plan.edits, isSafe };
  });
}
