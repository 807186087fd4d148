import type { FileCluster } from '../analysis/model.ts';
import type { QueryContext } from '../analysis/query.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import { createDocumentDistanceFunction } from '../clustering/assignment.ts';
import { findMostTypicalMember } from '../clustering/typicality.ts';
import type { FileDocument } from '../indexing/index-entry.ts';
import type { FileEntry, FileGroup, FilePage, Listing, NodeReference, PageRange } from '../protocol/index.ts';
import { createValueTest } from '../statistics/values/value-description.ts';
import { getMemberNodes } from '../trees/merge-tree.ts';
import { compareText } from '../xml/names.ts';
import {
  findDistanceOutliers,
  findOutliers,
  resolveSummary,
  toFileEntry,
  toMemberEntry,
  type DocumentReference,
  type FileMember,
} from './file-entries.ts';
import { findNode, getValueSelector } from './node-ids.ts';

type SavedFileGroup = Exclude<FileGroup, { of: 'similar' }>;

export function listFiles(
  { snapshot }: QueryContext,
  { group, ...range }: PageRange & { group: SavedFileGroup },
): FilePage | null {
  const { model } = snapshot;
  const listMembers = (clusterId: string, select: (cluster: FileCluster) => FileMember[]): FilePage | null => {
    const cluster = model.findCluster(clusterId)?.cluster;
    return cluster
      ? createPage(select(cluster), range, (member) => toMemberEntry(snapshot, cluster.model, member))
      : null;
  };

  switch (group.of) {
    case 'skipped':
      return createPage(model.skipped, range, ({ file, project, skipReason }) => ({
        ...toFileEntry(snapshot, { file, path: project.toDisplayPath(file) }),
        reason: skipReason,
      }));
    case 'unclustered':
      return createPage(model.unclustered, range, ({ document, nearest, distance }) => ({
        ...toFileEntry(snapshot, document),
        distance,
        clusterName: nearest?.name,
      }));
    case 'distanceOutliers':
      return createPage(findDistanceOutliers(snapshot), range, ({ kind, member }) => ({
        ...toMemberEntry(snapshot, kind, member),
        clusterName: kind.name,
      }));
    case 'cluster':
      return listMembers(group.id, ({ members }) => members);
    case 'outliers':
      return listMembers(group.id, (cluster) => findOutliers(snapshot, cluster).reverse());
    case 'having':
      return listMembers(group.clusterId, (cluster) => findMembersHaving(snapshot, cluster, group));
    case 'lacking':
      return listMembers(group.clusterId, (cluster) => findMembersLacking(cluster, group.nodeId));
    case 'name': {
      const hasName = ({ summary }: FileDocument): boolean => summary.names.includes(group.name);
      if (group.clusterId !== undefined)
        return listMembers(group.clusterId, ({ members }) => members.filter(({ document }) => hasName(document)));
      const documents = model.documents.filter(hasName).sort((a, b) => compareText(a.path, b.path));
      return createPage(documents, range, (document) => toKindEntry(snapshot, document));
    }
  }
}

/** Omits `document` itself, and the files that share no structure with it. */
export async function listSimilarFiles(
  { snapshot, scheduler }: QueryContext,
  { document, ...range }: PageRange & { document: DocumentReference },
): Promise<FilePage | null> {
  const summary = resolveSummary(snapshot, document);
  if (!summary) return null;
  const computeDistance = createDocumentDistanceFunction(summary, snapshot.setup.clustering.distance);
  const { documents } = snapshot.model;
  const neighbors: FileMember[] = [];
  for (const [index, candidate] of documents.entries()) {
    if (scheduler.shouldYield) await scheduler.yieldToEventLoop('checking', index, documents.length);
    const distance = candidate.file === document.file ? 1 : computeDistance(candidate.summary);
    if (distance < 1) neighbors.push({ document: candidate, distance });
  }
  neighbors.sort((a, b) => a.distance - b.distance || compareText(a.document.path, b.document.path));
  return createPage(neighbors, range, ({ document, distance }) => ({ ...toKindEntry(snapshot, document), distance }));
}

/** Computes the variants of the file's kind only at the granularity `variant`. */
export function findListing({ snapshot }: QueryContext, { file }: { file: string }): Listing | null {
  const { model, granularity } = snapshot;
  const assignedFile = model.files.get(file);
  if (!assignedFile) return null;
  const { entry, assignment } = assignedFile;
  if (entry.skipReason !== undefined) return { group: { of: 'skipped' }, index: model.skipped.indexOf(entry) };
  const isFile = ({ document }: FileMember): boolean => document.file === file;
  if (!assignment?.isMember) return { group: { of: 'unclustered' }, index: model.unclustered.findIndex(isFile) };
  const kind = model.getKind(assignment.cluster.id)!;
  const variants = granularity === 'variant' ? model.getVariants(kind) : [];
  const cluster = variants.find(({ members }) => members.some(isFile)) ?? kind;
  return {
    group: { of: 'cluster', id: cluster.model.id, kindId: kind.model.id },
    index: cluster.members.findIndex(isFile),
  };
}

export function isClusterMember(
  { snapshot }: QueryContext,
  { clusterId, file }: { clusterId: string; file: string },
): boolean {
  return snapshot.model.findCluster(clusterId)?.cluster.members.some(({ document }) => document.file === file) ?? false;
}

/** Prefers the members that have the root element of `document`. */
export function findTypicalMember(
  { snapshot }: QueryContext,
  { clusterId, document }: { clusterId: string; document?: DocumentReference },
): FileEntry | null {
  const cluster = snapshot.model.findCluster(clusterId)?.cluster;
  if (!cluster) return null;
  const rootName = document && resolveSummary(snapshot, document)?.names[0];
  return toMemberEntry(snapshot, cluster.model, findMostTypicalMember(cluster, rootName));
}

function findMembersHaving(snapshot: Snapshot, cluster: FileCluster, { nodeId, value }: NodeReference): FileMember[] {
  const tree = cluster.getMergeTree();
  const node = findNode(cluster, nodeId);
  if (node === undefined) return [];
  const members = cluster.members.filter((_, member) => getMemberNodes(tree, member).includes(node));
  if (value === undefined) return members;
  const hasValue = createValueTest(getValueSelector(tree, node), value);
  return members.filter(({ document }) => hasValue(snapshot.model.files.get(document.file)!.entry.content.values));
}

function findMembersLacking(cluster: FileCluster, nodeId: string): FileMember[] {
  const tree = cluster.getMergeTree();
  const node = findNode(cluster, nodeId);
  if (node === undefined) return cluster.members;
  const root = tree.roots[node];
  return cluster.members.filter((_, member) => {
    const memberNodes = getMemberNodes(tree, member);
    return !memberNodes.includes(node) && (node === root || memberNodes.includes(root));
  });
}

/** Returns the entry of `document` with the name of its kind, if it has one. */
function toKindEntry(snapshot: Snapshot, document: FileDocument): FileEntry {
  const assignment = snapshot.model.files.get(document.file)?.assignment;
  return {
    ...toFileEntry(snapshot, document),
    clusterName: assignment?.isMember ? assignment.cluster.name : undefined,
  };
}

function createPage<Item>(items: Item[], { offset, limit }: PageRange, toEntry: (item: Item) => FileEntry): FilePage {
  return { total: items.length, files: items.slice(offset, offset + limit).map(toEntry) };
}
