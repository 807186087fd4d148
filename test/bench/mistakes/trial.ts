import { computeFindings } from '../../../server/src/diagnostics/compute-findings.ts';
import { deriveEditedContext } from '../../../server/src/diagnostics/document-context.ts';
import { getWorkspaceStatistics } from '../../../server/src/diagnostics/statistics-view.ts';
import type { DocumentContext, Finding } from '../../../server/src/diagnostics/types.ts';
import { createFixes } from '../../../server/src/features/fixes/create-fixes.ts';
import { applyEdits } from '../../../server/src/xml/text-edits.ts';
import type { XmlElement } from '../../../server/src/xml/tree.ts';
import type { Workspace } from '../../unit/diagnostics/workspace.ts';
import type { MutationOperator, RandomChoice } from './mutations.ts';

/** One mistake, typed into a saved file. */
export interface Mutant {
  saved: DocumentContext;
  edited: DocumentContext;
}

/** Each mutant parses its file, so longer files are counted but not mutated. */
const MAX_MUTATED_LENGTH = 200_000;
const ATTEMPTS_PER_MUTANT = 30;

/** Yields up to `count` mutants of those files of `workspace` for which `isEligible` holds. */
export function* generateMutants(
  workspace: Workspace,
  operator: MutationOperator,
  {
    count,
    seed,
    isEligible = hasNoFindings,
  }: { count: number; seed: number; isEligible?: (saved: DocumentContext) => boolean },
): Generator<Mutant> {
  const paths = workspace.paths.filter((path) => workspace.files.get(path)!.length <= MAX_MUTATED_LENGTH);
  const chooseRandom = createRandomChoice(seed);
  for (
    let attempt = 0, mutantCount = 0;
    attempt < ATTEMPTS_PER_MUTANT * count && mutantCount < count && paths.length > 0;
    attempt++
  ) {
    const saved = workspace.createContext(chooseRandom(paths)!);
    const { text, roots } = saved.getDocument();
    const element = chooseRandom(roots.flatMap(listDescendantsAndSelf))!;
    const edits = element.hasUnexpandedContent
      ? undefined
      : operator({ element, text, view: getWorkspaceStatistics(saved), chooseRandom });
    if (!edits || !isEligible(saved)) continue;
    mutantCount++;
    yield { saved, edited: deriveEditedContext(saved, applyEdits(text, edits)) };
  }
}

function hasNoFindings(context: DocumentContext): boolean {
  return computeFindings(context).length === 0;
}

/** Returns whether the first fix of `finding` leaves the text well-formed and without findings. */
export function isClearedByFirstFix(finding: Finding, context: DocumentContext): boolean {
  const fix = createFixes(finding, context).at(0);
  if (!fix) return false;
  const fixed = deriveEditedContext(context, applyEdits(context.getDocument().text, fix.edits));
  return !fixed.parseError && hasNoFindings(fixed);
}

export function listDescendantsAndSelf(element: XmlElement): XmlElement[] {
  return [element, ...element.children.flatMap(listDescendantsAndSelf)];
}

/** Uses a linear congruential generator, so that `seed` gives the same choices on every platform. */
export function createRandomChoice(seed: number): RandomChoice {
  let state = seed;
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}
