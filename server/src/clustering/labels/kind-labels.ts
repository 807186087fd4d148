import type { IndexedDocument } from '../../summary/indexed-document.ts';
import type { MergeTree } from '../../trees/merge-tree.ts';
import { countValues, createRange, sumValues } from '../../util/collections.ts';
import { getLocalName, getNamespace, isAttribute, type Name } from '../../xml/names.ts';
import { getRootName, removeNamespaceVersion } from '../documents.ts';
import type { LabelParameters } from '../parameters.ts';
import { WILDCARD } from '../types.ts';
import {
  findCommonPatterns,
  getDirectoryName,
  getExtension,
  getFileName,
  type PathPart,
  type PathPattern,
  type WorkspacePatternCounts,
} from './path-patterns.ts';

const MAX_LISTED_ROOT_COUNT = 2;
const MAX_LISTED_EXTENSION_COUNT = 2;
const MAX_LISTED_CHILD_COUNT = 3;
const MAX_NAMESPACE_SEGMENT_COUNT = 3;
const MAIN_CHILD_SEPARATOR = ' › ';

/** What at least `minMemberShare` of a kind's members have in common. It depends on no other kind. */
export interface KindDescription {
  /** Labels that name files, such as `pom.xml` or `*.csproj`, in order of preference. */
  fileLabels: { label: string; pattern: PathPattern }[];
  /** The label that names the root, such as `resources › string`. */
  rootLabel: string;
  /** What may distinguish the kind from another with the same label, in order of preference. */
  qualifiers: string[];
}

interface RootItem {
  /** The local name. */
  name: string;
  memberCount: number;
  /** Number of elements in its subtrees, in all members; 0 for an attribute. */
  elementCount: number;
  isRepeated: boolean;
}

/** @param typicalPath The path of the member that is nearest to the representative. */
export function describeKind(
  members: IndexedDocument[],
  tree: MergeTree,
  typicalPath: string,
  parameters: LabelParameters,
): KindDescription {
  const minCount = parameters.minMemberShare * members.length;
  const findCommonPattern = (part: PathPart): PathPattern | undefined =>
    findCommonPatterns(members, part, parameters.minMemberShare, 1).find(({ value }) => value !== '');
  const fileName = findCommonPattern(getFileName);
  const directory = findCommonPattern(getDirectoryName);
  const extensions = findCommonPatterns(members, getExtension, parameters.minMemberShare, MAX_LISTED_EXTENSION_COUNT);
  const extensionLabel = extensions.map(({ value }) => `*${value}`).join(', ');
  const directoryLabel = directory && `${directory.value}${extensions.length === 1 ? extensionLabel : '*'}`;
  const hasSpecificExtensions = extensions.length > 0 && extensions.every(({ value }) => !/^(\.xml)?$/i.test(value));

  const rootCounts = countRootNames(members, tree).sort(([, a], [, b]) => b - a);
  const localRoots = Array.from(
    Map.groupBy(rootCounts, ([name]) => getLocalName(name)),
    ([name, versions]) => ({ name, count: sumValues(versions, ([, count]) => count) }),
  ).sort((a, b) => b.count - a.count);
  const hasCommonRoot = localRoots[0].count >= minCount;
  const [mainRoot, mainRootCount] = rootCounts[0];
  const { children, hasMainChild, largestChild } = findCommonChildren(tree, localRoots[0].name, minCount, parameters);
  const rootLabel = hasCommonRoot
    ? [localRoots[0].name, ...(hasMainChild ? [children[0]] : [])].join(MAIN_CHILD_SEPARATOR)
    : formatRootList(localRoots, minCount);

  const listedChildren = children.slice(0, MAX_LISTED_CHILD_COUNT);
  const qualifiers = [
    ...listedChildren,
    listedChildren.join(', '),
    fileName?.value,
    directoryLabel,
    hasSpecificExtensions && extensionLabel,
    mainRootCount >= minCount && formatNamespace(mainRoot),
    sumValues(rootCounts, ([name, count]) => (getNamespace(name) ? count : 0)) >= minCount && 'in a namespace',
    hasCommonRoot && largestChild !== children[0] && largestChild !== undefined && `mostly ${largestChild}`,
    `like ${typicalPath}`,
  ];
  const fileLabels = [
    fileName && { label: fileName.value, pattern: fileName },
    hasSpecificExtensions && { label: extensionLabel, pattern: extensions[0] },
    !hasCommonRoot && directory && { label: directoryLabel!, pattern: directory },
  ];
  return {
    fileLabels: fileLabels.filter((entry) => !!entry),
    rootLabel,
    qualifiers: [...new Set(qualifiers.filter((qualifier): qualifier is string => !!qualifier))],
  };
}

/** Returns a kind's candidate labels, best first. A file label applies only if few documents outside the kind match it. */
export function listKindLabels(
  { fileLabels, rootLabel, qualifiers }: KindDescription,
  workspaceCounts: WorkspacePatternCounts,
  { minWorkspaceShare }: LabelParameters,
): string[] {
  const label =
    fileLabels.find(({ pattern }) => workspaceCounts.getClusterShare(pattern) >= minWorkspaceShare)?.label ?? rootLabel;
  const labelParts = label.split(MAIN_CHILD_SEPARATOR);
  return [
    label,
    ...qualifiers.filter((qualifier) => !labelParts.includes(qualifier)).map((qualifier) => `${label} (${qualifier})`),
  ];
}

/** Returns the namespace of `name`, shortened to its last segments, where namespaces usually differ. */
export function formatNamespace(name: Name): string {
  const segments = getNamespace(name).split('/');
  // The scheme and the empty segment after it do not count.
  const isLong = segments.length > MAX_NAMESPACE_SEGMENT_COUNT + 2;
  return (isLong ? ['…', ...segments.slice(-MAX_NAMESPACE_SEGMENT_COUNT)] : segments).join('/') || 'no namespace';
}

function countRootNames(members: IndexedDocument[], { names, parents, support }: MergeTree): [Name, number][] {
  const hasSingleRoot = names.length > 0 && names[0] !== WILDCARD && parents.lastIndexOf(-1) === 0;
  return hasSingleRoot ? [[names[0], support[0]]] : [...countValues(members.map(getRootName))];
}

function formatRootList(roots: { name: string; count: number }[], minCount: number): string {
  const listedRoots = roots.slice(0, MAX_LISTED_ROOT_COUNT);
  const isComplete = sumValues(listedRoots, ({ count }) => count) >= minCount;
  return [...listedRoots.map(({ name }) => name), ...(isComplete ? [] : ['…'])].join(', ');
}

/**
 * Returns the local names of the children of the root `rootName` that `minCount` members have, by descending subtree
 * size. `hasMainChild` is true if the root is only a container for the first of them. `largestChild` is the largest
 * child that most members have.
 */
function findCommonChildren(
  tree: MergeTree,
  rootName: string,
  minCount: number,
  parameters: LabelParameters,
): { children: string[]; hasMainChild: boolean; largestChild: string | undefined } {
  const items = summarizeRootItems(tree, rootName);
  const usualItems = items.filter(({ memberCount }) => 2 * memberCount > tree.memberCount);
  const usualChildren = usualItems
    .filter(({ name, elementCount }) => elementCount > 0 && name !== WILDCARD)
    .sort((a, b) => b.elementCount - a.elementCount);
  const children = usualChildren.filter(({ memberCount }) => memberCount >= minCount).map(({ name }) => name);
  const largest = usualChildren.at(0);
  if (!largest) return { children, hasMainChild: false, largestChild: undefined };
  const holdsMostElements =
    largest.elementCount > Math.max(usualChildren.at(1)?.elementCount ?? 0, largest.memberCount) &&
    largest.elementCount >= parameters.minMainChildShare * sumValues(items, ({ elementCount }) => elementCount);
  const isContainer =
    usualItems.length <= parameters.maxContainerItemCount &&
    (usualChildren.length <= parameters.maxWrapperChildCount || largest.isRepeated);
  const hasMainChild = holdsMostElements && isContainer && largest.memberCount >= minCount;
  return { children, hasMainChild, largestChild: largest.name };
}

/** Returns the attributes and children of the roots with the local name `rootName`, summed over the namespace versions. */
function summarizeRootItems({ names, parents, support, counts, repeats }: MergeTree, rootName: string): RootItem[] {
  const elementCounts = names.map((name, node) => (isAttribute(name) ? 0 : counts[node]));
  for (let node = names.length - 1; node >= 0; node--)
    if (parents[node] >= 0) elementCounts[parents[node]] += elementCounts[node];
  const itemNodes = createRange(names.length).filter(
    (node) => parents[node] >= 0 && parents[parents[node]] < 0 && getLocalName(names[parents[node]]) === rootName,
  );
  return Array.from(
    Map.groupBy(itemNodes, (node) => removeNamespaceVersion(names[node])),
    ([name, nodes]) => ({
      name: getLocalName(name),
      memberCount: sumValues(nodes, (node) => support[node]),
      elementCount: sumValues(nodes, (node) => elementCounts[node]),
      isRepeated: nodes.some((node) => repeats[node]),
    }),
  );
}
