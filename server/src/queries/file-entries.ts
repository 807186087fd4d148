import { URI } from 'vscode-uri';
import type { FileCluster } from '../analysis/model.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import type { ClusterMember, ClusterModel } from '../clustering/types.ts';
import { isDistanceOutlier } from '../clustering/typicality.ts';
import type { FileDocument } from '../indexing/index-entry.ts';
import type { ClusterSummary, FileEntry } from '../protocol/index.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import { computeTypicality, toClusterLabel } from './cluster-labels.ts';

export type FileMember = ClusterMember<FileDocument>;

/** A document that a query is about. */
export interface DocumentReference {
  /** Absolute path, or the URI of an untitled document. */
  file: string;
  /** Summary of the current text, if the document is open and well-formed. */
  summary?: DocumentSummary;
}

/** Returns the summary of the open text, or else that of the saved file unless it is skipped. */
export function resolveSummary({ model }: Snapshot, { file, summary }: DocumentReference): DocumentSummary | undefined {
  const entry = model.files.get(file)?.entry;
  return summary ?? (entry?.skipReason === undefined ? entry?.document?.summary : undefined);
}

export function toFileEntry(snapshot: Snapshot, { file, path }: { file: string; path: string }): FileEntry {
  return { uri: URI.file(file).toString(), path, findingCount: countListedFindings(snapshot, file) || undefined };
}

export function toMemberEntry(snapshot: Snapshot, cluster: ClusterModel, member: FileMember): FileEntry {
  return { ...toFileEntry(snapshot, member.document), ...computeTypicality(cluster, member.distance) };
}

export function toClusterSummary(snapshot: Snapshot, cluster: FileCluster): ClusterSummary {
  return {
    ...toClusterLabel(cluster.model),
    meanDistance: cluster.model.meanDistance,
    outlierCount: findOutliers(snapshot, cluster).length,
  };
}

/** Returns the members that are distance outliers or have a finding above hint severity, nearest first. */
export function findOutliers(snapshot: Snapshot, { model, members }: FileCluster): FileMember[] {
  return members.filter(
    ({ document, distance }) => isDistanceOutlier(model, distance) || countListedFindings(snapshot, document.file) > 0,
  );
}

/** Returns the members that are distance outliers of their kind, farthest first. */
export function findDistanceOutliers({ model }: Snapshot): { kind: ClusterModel; member: FileMember }[] {
  return model.kinds
    .flatMap(({ model: kind, members }) =>
      members.filter(({ distance }) => isDistanceOutlier(kind, distance)).map((member) => ({ kind, member })),
    )
    .sort((a, b) => b.member.distance - a.member.distance);
}

export function countListedFindings({ findings }: Snapshot, file: string): number {
  return findings.get(file)?.filter(({ severity }) => severity !== 'hint').length ?? 0;
}
