/** The steps that moving and wrapping share. */
import type { Span } from '../../util/positions.ts';
import { getPreviousSibling, type XmlElement } from '../../xml/tree.ts';
import type { FixContext } from './fix-context.ts';

/** Adjacent siblings that are relocated as one piece of text. */
export interface SiblingRun extends Span {
  elements: XmlElement[];
}

/** Partitions `siblings`, which are in document order, into runs. A run's span includes its attached comments. */
export function groupIntoRuns(siblings: readonly XmlElement[], { layout, content }: FixContext): SiblingRun[] {
  const groups: XmlElement[][] = [];
  for (const [index, element] of siblings.entries()) {
    const previous = siblings[index - 1];
    const isAdjacent =
      previous !== undefined &&
      getPreviousSibling(element) === previous &&
      !content.hasText({ start: previous.end, end: element.start });
    if (isAdjacent) groups.at(-1)!.push(element);
    else groups.push([element]);
  }
  return groups.map((elements) => ({ ...layout.getSpanWithComments(elements), elements }));
}

/**
 * Returns whether `runs`, which are in document order and all on one side of `offset`, can move to `offset` in that
 * order. They cannot if text would change its order, if an element would move within prose, or if a directive is in
 * them or in their way.
 */
export function canRelocate(runs: readonly SiblingRun[], offset: number, { content }: FixContext): boolean {
  if (runs.length === 0) return true;
  if (content.hasDirective(getEnclosingSpan([...runs, { start: offset, end: offset }]))) return false;
  const movesForward = offset >= runs[0].end;
  const isMixedContent = runs[0].elements[0].parent!.hasText;
  let hasCrossedText = false;
  let position = offset;
  for (const run of movesForward ? runs.toReversed() : runs) {
    hasCrossedText ||= content.hasText(
      movesForward ? { start: run.end, end: position } : { start: position, end: run.start },
    );
    if (hasCrossedText && (isMixedContent || content.hasText(run))) return false;
    position = movesForward ? run.start : run.end;
  }
  return true;
}

/** Returns the smallest span that contains all of `spans`. */
export function getEnclosingSpan(spans: readonly Span[]): Span {
  return {
    start: spans.reduce((start, span) => Math.min(start, span.start), Infinity),
    end: spans.reduce((end, span) => Math.max(end, span.end), 0),
  };
}
