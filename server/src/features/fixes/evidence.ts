/**
 * Tests whether the workspace supports a fix's result. A result may have no finding merely because it is too rare to be
 * checked, so the absence of findings alone does not make a fix safe.
 */
import { DOCUMENT } from '../../summary/signature.ts';
import type { Name } from '../../xml/names.ts';
import { isElement, type XmlNode } from '../../xml/spans.ts';
import type { FixContext } from './fix-context.ts';

/** Returns whether some node named `newName` has a parent of the same name as that of `context.node`. */
export function isNameAttested(newName: Name, { node, element, statistics }: FixContext): boolean {
  const parentName = isElement(node) ? (node.parent?.name ?? DOCUMENT) : element.name;
  return statistics.countNodes(newName, parentName) > 0;
}

/** The evidence that a name belongs in a target element. */
export interface TargetEvidence {
  name: Name;
  /** Nearly all other nodes of the name are in such an element. */
  isExclusive: boolean;
  /** Nearly every such element has the name. */
  isRequired: boolean;
  /** Most such elements have the name. */
  isUsual: boolean;
}

/**
 * Returns whether `nodes` evidently belong in an element named `targetName`: each of their names is exclusive or
 * required there, and one that is frequent there satisfies `isSufficient`.
 */
export function belongInTarget(
  nodes: readonly XmlNode[],
  targetName: Name,
  isSufficient: (evidence: TargetEvidence) => boolean,
  { statistics, parameters: { minTargetShare, minTargetNodeCount } }: FixContext,
): boolean {
  const target = statistics.getElementStatistics(targetName);
  let hasSufficientEvidence = false;
  for (const [name, { length: movedCount }] of Map.groupBy(nodes, (node) => node.name)) {
    const item = target?.items.get(name);
    if (!target || !item) return false;
    const nodeCount = statistics.countNodes(name, targetName);
    const isExclusive =
      nodeCount >= minTargetShare * (statistics.getNameStatistics(name)!.occurrenceCount - movedCount);
    const isRequired = item.occurrenceCount >= minTargetShare * (target.occurrenceCount - 1);
    const isUsual = 2 * item.occurrenceCount >= target.occurrenceCount;
    if (!isExclusive && !isRequired) return false;
    hasSufficientEvidence ||=
      nodeCount >= minTargetNodeCount && isSufficient({ name, isExclusive, isRequired, isUsual });
  }
  return hasSufficientEvidence;
}
