import { extname } from 'node:path';
import type { FileCluster } from '../analysis/model.ts';
import type { QueryContext } from '../analysis/query.ts';
import { splitPath } from '../protocol/format.ts';
import type { ClusterLabel, ClusterSummary, Overview } from '../protocol/index.ts';
import { findMinBy, findMostFrequent } from '../util/collections.ts';
import { qualifyName, toClusterLabel } from './cluster-labels.ts';
import { countListedFindings, findDistanceOutliers, toClusterSummary } from './file-entries.ts';
import { QUERY_PARAMETERS } from './parameters.ts';

export function getOverview({ snapshot }: QueryContext): Overview {
  const { setup, model } = snapshot;
  const outlierFiles = new Set([
    ...snapshot.findings.keys().filter((file) => countListedFindings(snapshot, file) > 0),
    ...findDistanceOutliers(snapshot).map(({ member }) => member.document.file),
  ]);
  return {
    granularity: setup.granularity,
    isGranularityFixed: setup.isGranularityFixed,
    workspaceFolderCount: setup.projects.length,
    fileCount: model.files.size,
    kinds: model.kinds.map((kind) => ({
      ...toClusterSummary(snapshot, kind),
      rootLabel: qualifyName(findMinBy(kind.model.roots, (root) => -root.memberCount)?.name ?? '', kind.model.prefixes),
      directory: findMainDirectory(kind),
    })),
    outlierCount: outlierFiles.size,
    unclusteredCount: model.unclustered.length,
    skippedCount: model.skipped.length,
  };
}

/** Computes the variants of each of `kindIds` that exists. Yields between kinds, so that other queries are not delayed. */
export async function listVariants(
  { snapshot, scheduler }: QueryContext,
  { kindIds }: { kindIds: string[] },
): Promise<Record<string, ClusterSummary[]>> {
  const variantsByKindId: Record<string, ClusterSummary[]> = {};
  for (const [index, kindId] of kindIds.entries()) {
    if (scheduler.shouldYield) await scheduler.yieldToEventLoop('clustering', index, kindIds.length);
    const kind = snapshot.model.getKind(kindId);
    if (kind)
      variantsByKindId[kindId] = snapshot.model.getVariants(kind).map((variant) => toClusterSummary(snapshot, variant));
  }
  return variantsByKindId;
}

export function getClusterLabel({ snapshot }: QueryContext, { clusterId }: { clusterId: string }): ClusterLabel | null {
  const cluster = snapshot.model.findCluster(clusterId)?.cluster;
  return cluster ? toClusterLabel(cluster.model) : null;
}

export function listFileExtensions({ snapshot }: QueryContext): string[] {
  return [...new Set(snapshot.model.documents.map(({ file }) => extname(file)))].filter(Boolean);
}

/** Returns the deepest directory that contains `minDirectoryShare` of an evenly spaced sample of the members. */
function findMainDirectory({ members }: FileCluster): string {
  const stride = Math.ceil(members.length / QUERY_PARAMETERS.maxDirectorySampleSize);
  let directories = members
    .filter((_, index) => index % stride === 0)
    .map(({ document }) => splitPath(document.path).directory.split('/'));
  const minCount = directories.length * QUERY_PARAMETERS.minDirectoryShare;
  const mainSegments: string[] = [];
  for (let depth = 0; ; depth++) {
    const [segment, count] = findMostFrequent(directories.map((segments) => segments[depth] ?? '')) ?? ['', 0];
    if (!segment || count < minCount) return mainSegments.join('/');
    mainSegments.push(segment);
    directories = directories.filter((segments) => segments[depth] === segment);
  }
}
