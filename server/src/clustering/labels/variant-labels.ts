import type { MergeTree } from '../../trees/merge-tree.ts';
import { findMinBy, findMostFrequent, sumValues } from '../../util/collections.ts';
import { getLocalName } from '../../xml/names.ts';
import type { LabelParameters } from '../parameters.ts';
import { WILDCARD } from '../types.ts';
import { formatNamespace } from './kind-labels.ts';
import { TraitTable } from './trait-table.ts';

interface Variant {
  size: number;
  /** The root node of at least `minQualifiedTraitShare` of the members, or -1, and the share that have it. */
  root: number;
  rootShare: number;
  /** By trait id. */
  traitShares: Float64Array;
}

/** A statement that a variant's members have a trait, or that they lack it. */
interface TraitClaim {
  traitId: number;
  isPresent: boolean;
  /** Whether it is true of less than `minTraitShare` of the members, and needs "mostly". */
  isQualified: boolean;
}

/**
 * Returns a label for each variant, such as "with <range>, without @weight", or the empty string if no trait
 * distinguishes it. `variants` has the members of `tree` by variant.
 */
export function createVariantLabels(tree: MergeTree, variants: number[][], parameters: LabelParameters): string[] {
  const table = new TraitTable(tree);
  const described = variants.map((members): Variant => {
    const [root, count] = findMostFrequent(members.map((member) => tree.entryNodes[tree.entryStarts[member]]))!;
    const rootShare = count / members.length;
    const hasRoot = rootShare >= parameters.minQualifiedTraitShare && tree.names[root] !== WILDCARD;
    return { size: members.length, root: hasRoot ? root : -1, rootShare, traitShares: table.computeShares(members) };
  });
  const hasSeveralRoots = described.some(({ root }) => root !== described[0].root);
  return described.map((variant) => {
    const siblings = described.filter((other) => other !== variant && other.root === variant.root);
    const rootLabel = hasSeveralRoots ? formatRoot(tree, variant, parameters) : '';
    return [rootLabel, formatClaims(table, selectClaims(table, variant, siblings, parameters))]
      .filter(Boolean)
      .join(' ');
  });
}

/** Greedily selects claims about `variant` until, for each of `siblings`, one is much less often true of that sibling. */
function selectClaims(
  table: TraitTable,
  variant: Variant,
  siblings: Variant[],
  parameters: LabelParameters,
): TraitClaim[] {
  const getContrast = ({ traitId, isPresent }: TraitClaim, sibling: Variant): number =>
    (variant.traitShares[traitId] - sibling.traitShares[traitId]) * (isPresent ? 1 : -1);
  const distinguishes = (claim: TraitClaim, sibling: Variant): boolean =>
    getContrast(claim, sibling) >= parameters.minTraitContrast;
  const computeScore = (claim: TraitClaim, others: Variant[]): number => {
    const { depth, hasParent } = table.traits[claim.traitId];
    const contrast =
      sumValues(others, (other) => other.size * Math.max(0, getContrast(claim, other))) /
      sumValues(others, ({ size }) => size);
    const penalty =
      parameters.depthPenalty * depth +
      (hasParent ? parameters.parentPenalty : 0) +
      (claim.isPresent ? 0 : parameters.absencePenalty) +
      (claim.isQualified ? parameters.qualifierPenalty : 0);
    return contrast - penalty;
  };

  const candidates: TraitClaim[] = [];
  variant.traitShares.forEach((share, traitId) => {
    const trueShare = Math.max(share, 1 - share);
    const claim = { traitId, isPresent: share > 0.5, isQualified: trueShare < parameters.minTraitShare };
    if (trueShare >= parameters.minQualifiedTraitShare && siblings.some((sibling) => distinguishes(claim, sibling)))
      candidates.push(claim);
  });

  const claims: TraitClaim[] = [];
  let remaining = siblings;
  while (remaining.length > 0 && claims.length < parameters.maxTraitCount) {
    const others = remaining;
    const claim = findMinBy(candidates, (candidate) =>
      others.some((other) => distinguishes(candidate, other)) ? -computeScore(candidate, others) : Infinity,
    );
    if (!claim) break;
    claims.push(claim);
    remaining = others.filter((other) => !distinguishes(claim, other));
  }
  return claims;
}

function formatClaims({ traits }: TraitTable, claims: TraitClaim[]): string {
  const sorted = claims.toSorted(
    (a, b) => Number(a.isQualified) - Number(b.isQualified) || Number(b.isPresent) - Number(a.isPresent),
  );
  const byPrefix = Map.groupBy(
    sorted,
    ({ isPresent, isQualified }) => `${isQualified ? 'mostly ' : ''}${isPresent ? 'with' : 'without'}`,
  );
  return Array.from(byPrefix, ([prefix, group]) =>
    [prefix, ...group.map(({ traitId }) => traits[traitId].label)].join(' '),
  ).join(', ');
}

function formatRoot(
  { names, parents }: MergeTree,
  { root, rootShare }: Variant,
  { minTraitShare }: LabelParameters,
): string {
  if (root < 0) return 'other roots';
  const localName = getLocalName(names[root]);
  const hasOtherNamespace = names.some(
    (name, node) => parents[node] < 0 && node !== root && getLocalName(name) === localName,
  );
  const label = hasOtherNamespace ? `in ${formatNamespace(names[root])}` : `root <${localName}>`;
  return rootShare < minTraitShare ? `mostly ${label}` : label;
}
