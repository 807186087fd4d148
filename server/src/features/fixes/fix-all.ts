import type { DocumentContext, Finding } from '../../diagnostics/types.ts';
import type { Span } from '../../util/positions.ts';
import { compareSpans, type TextEdit } from '../../xml/text-edits.ts';
import { findElementAt, type XmlDocument, type XmlElement } from '../../xml/tree.ts';
import { FixPlanner } from './fix-planner.ts';
import { FIX_PARAMETERS } from './parameters.ts';
import { findUnambiguousDescriptor, FixVerifier, type PlannedFix } from './safety.ts';

export interface SafeEdits {
  /** Sorted and disjoint. */
  edits: TextEdit[];
  fixedFindings: Finding[];
}

/**
 * Returns the edits of the safe fixes for `findings`, which are results of `computeFindings(context)`. Of two fixes that
 * overlap, only the first is included; call again on the edited text for the other. The number of analyses does not
 * depend on the number of findings: fixes that are still unverified when the budget is spent are omitted.
 */
export function computeSafeEdits(
  context: DocumentContext,
  findings: readonly Finding[],
  parameters = FIX_PARAMETERS,
): SafeEdits {
  // An insertion is never safe, and planning one takes time linear in the number of its siblings.
  const fixableFindings = findings.filter(
    (finding) => (findUnambiguousDescriptor(finding)?.action ?? 'insert') !== 'insert',
  );
  if (fixableFindings.length === 0) return { edits: [], fixedFindings: [] };
  const document = context.getDocument();
  const verifier = new FixVerifier(context);
  let remainingAnalysisCount = parameters.minAnalysisCount + parameters.analysisBudgetLength / document.text.length;

  // Each batch is verified together with the accepted fixes. A batch that fails is split, its suspects going last.
  let acceptedFixes: PlannedFix[] = [];
  const batches = [planDisjointFixes(new FixPlanner(context, parameters), fixableFindings, document.text.length)];
  for (const batch of batches) {
    if (batch.length === 0 || remainingAnalysisCount-- < 1) continue;
    const trialFixes = acceptedFixes.concat(batch);
    const regressionOffsets = verifier.findRegressions(trialFixes);
    if (regressionOffsets.length === 0) acceptedFixes = trialFixes;
    else if (batch.length > 1) batches.push(...splitBatch(batch, regressionOffsets, document));
  }
  return {
    edits: acceptedFixes.flatMap(({ plan }) => plan.edits).sort(compareSpans),
    fixedFindings: acceptedFixes.map(({ finding }) => finding).sort((a, b) => compareSpans(a.span, b.span)),
  };
}

function planDisjointFixes(planner: FixPlanner, findings: readonly Finding[], textLength: number): PlannedFix[] {
  // One flag for each offset. A span includes its end offset, so that two insertions at one offset conflict.
  const reservedOffsets = new Uint8Array(textLength + 1);
  const isReserved = ({ start, end }: Span): boolean => reservedOffsets.subarray(start, end + 1).includes(1);
  const fixes: PlannedFix[] = [];
  for (const finding of findings) {
    if (reservedOffsets[finding.span.start]) continue;
    const plan = planner.planFix(findUnambiguousDescriptor(finding)!, finding);
    if (!plan?.canBeSafe) continue;
    const spans = plan.reservedSpan ? [plan.reservedSpan] : plan.edits;
    if (spans.some(isReserved)) continue;
    for (const { start, end } of spans) reservedOffsets.fill(1, start, end + 1);
    fixes.push({ finding, plan });
  }
  return fixes;
}

/**
 * Splits `batch` into two non-empty parts: the fixes that are far from every regression and the others, or else two
 * halves. A regression is attributed to the innermost element around it that is a fix's element or that element's parent.
 */
function splitBatch(batch: PlannedFix[], regressionOffsets: readonly number[], document: XmlDocument): PlannedFix[][] {
  const elements = batch.map(({ finding }) => findElementAt(document, finding.span.start));
  const fixedElements = new Set(elements);
  const parents = new Set(elements.map((element) => element?.parent));
  const suspectElements = new Set<XmlElement | undefined>();
  const suspectParents = new Set<XmlElement | undefined>();
  for (const offset of regressionOffsets) {
    let element = findElementAt(document, offset);
    while (element && !fixedElements.has(element) && !parents.has(element)) element = element.parent;
    if (element) (fixedElements.has(element) ? suspectElements : suspectParents).add(element);
  }
  const { suspects = [], others = [] } = Object.groupBy(batch, (_, index) =>
    suspectElements.has(elements[index]) || suspectParents.has(elements[index]?.parent) ? 'suspects' : 'others',
  );
  const middle = batch.length >>> 1;
  return suspects.length > 0 && others.length > 0 ? [others, suspects] : [batch.slice(0, middle), batch.slice(middle)];
}
