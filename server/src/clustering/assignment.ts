import type { DocumentSummary } from '../summary/document-summary.ts';
import { toFlatTree } from '../trees/flat-tree.ts';
import { findMinBy, getOrInsertComputed } from '../util/collections.ts';
import type { Name } from '../xml/names.ts';
import { computeKindDistance, MAX_KIND_DISTANCE } from './containment/kind-distance.ts';
import { correctDocumentNames, TypoMatcher } from './containment/name-correction.ts';
import { NameHasher } from './containment/name-hasher.ts';
import { buildDocumentProfile } from './containment/profile-builder.ts';
import { computeContainment } from './containment/profile.ts';
import { removeNamespaceVersion } from './documents.ts';
import { CLUSTERING_PARAMETERS, type ClusteringParameters } from './parameters.ts';
import { getStrategy } from './strategies.ts';
import type { Assignment, ClusterModel, DistanceName, Profile } from './types.ts';
import { applyWildcards, generalizePaths } from './wildcards.ts';

export type DocumentDistanceFunction = (summary: DocumentSummary) => number;

/** Assigns documents to a fixed list of clusters without reclustering, and owns the indexes that this needs. */
export class ClusterAssigner {
  private readonly clusters: ClusterModel[];
  private readonly parameters: ClusteringParameters;
  private readonly hasher = new NameHasher();
  private readonly distanceFunctions = new Map<ClusterModel, DocumentDistanceFunction>();
  /** By root name without its namespace version. Built on first use. */
  private clustersByRoot: Map<Name, ClusterModel[]> | undefined;

  /** `clusters` should be in descending order of size. */
  constructor(clusters: ClusterModel[], parameters = CLUSTERING_PARAMETERS) {
    this.clusters = clusters;
    this.parameters = parameters;
  }

  /**
   * Returns the cluster of `summary` or else the nearest one, or undefined if it shares nothing with any cluster.
   * The document stays in the cluster `currentId` unless another fits better by `reassignmentMargin`.
   */
  assignDocument(summary: DocumentSummary, currentId?: string): Assignment | undefined {
    const { parameters } = this;
    const profile = buildDocumentProfile(summary, this.hasher);
    const matcher = new TypoMatcher();
    const fits = this.findCandidates(summary, profile, matcher, currentId).map((cluster) => {
      const isCurrent = cluster.id === currentId;
      const corrected = correctDocumentNames(summary, cluster.representative, matcher, parameters.nameCorrection);
      const paths = applyWildcards(cluster.wildcards, corrected);
      const documentProfile = paths === summary ? profile : buildDocumentProfile(paths, this.hasher);
      const margin = isCurrent ? parameters.assignment.reassignmentMargin : 0;
      const kindDistance = computeKindDistance(documentProfile, cluster.profile, parameters.containment) - margin;
      const distance = this.computeDistance(cluster, summary);
      const isMember = isCurrent
        ? kindDistance <= MAX_KIND_DISTANCE
        : getStrategy(cluster.distance).acceptsDocument({ distance, kindDistance }, parameters);
      return { cluster, isMember, distance, kindDistance };
    });
    const best =
      findMinBy(fits, ({ isMember, distance, kindDistance }) => (isMember ? distance + kindDistance : Infinity)) ??
      findMinBy(fits, ({ distance }) => (distance < 1 ? distance : Infinity));
    return best && { cluster: best.cluster, isMember: best.isMember, distance: best.distance };
  }

  /** Returns the nearest cluster with the root of `summary`, or undefined if none is at a distance of less than 1. */
  findNearestCluster(summary: DocumentSummary): Pick<Assignment, 'cluster' | 'distance'> | undefined {
    const { maxCandidateCount, maxRankedCount } = this.parameters.assignment;
    this.clustersByRoot ??= indexByRoot(this.clusters);
    const withRoot = this.clustersByRoot.get(removeNamespaceVersion(summary.names[0] ?? '')) ?? [];
    const candidates =
      withRoot.length <= maxCandidateCount
        ? withRoot
        : rankByContainment(withRoot.slice(0, maxRankedCount), buildDocumentProfile(summary, this.hasher)).slice(
            0,
            maxCandidateCount,
          );
    const distances = [...candidates, ...this.getCrossRootCandidates()].map((cluster) => ({
      cluster,
      distance: this.computeDistance(cluster, summary),
    }));
    return findMinBy(distances, ({ distance }) => (distance < 1 ? distance : Infinity));
  }

  private computeDistance(cluster: ClusterModel, summary: DocumentSummary): number {
    return getOrInsertComputed(this.distanceFunctions, cluster, () => createClusterDistanceFunction(cluster))(summary);
  }

  /** Returns the clusters that may fit `summary`, in the order of `clusters`. */
  private findCandidates(
    summary: DocumentSummary,
    profile: Profile,
    matcher: TypoMatcher,
    currentId: string | undefined,
  ): ClusterModel[] {
    const { maxCandidateCount } = this.parameters.assignment;
    const [root = ''] = summary.names;
    const related = rankByContainment(this.clusters, profile);
    // The profile of `summary` has neither wildcards nor corrected names, so it may rank these clusters too low.
    const withWildcards = related.filter(({ wildcards }) => wildcards.fixedChildNamesByParent.size > 0);
    const withSimilarRoot = this.clusters
      .values()
      .filter(({ roots }) => roots.some(({ name }) => name !== root && matcher.isTypo(root, name)))
      .take(maxCandidateCount);
    const candidates = new Set([
      ...related.slice(0, maxCandidateCount),
      ...withWildcards.slice(0, maxCandidateCount),
      ...withSimilarRoot,
      ...this.getCrossRootCandidates(),
    ]);
    return this.clusters.filter((cluster) => cluster.id === currentId || candidates.has(cluster));
  }

  private getCrossRootCandidates(): ClusterModel[] {
    const largest = this.clusters.slice(0, this.parameters.assignment.maxCandidateCount);
    return largest.filter(({ distance }) => getStrategy(distance).matchesAcrossRoots);
  }
}

/** Returns the distance of `summary` to the representative of `cluster`, in time linear in the size of both. */
export function computeClusterDistance(cluster: ClusterModel, summary: DocumentSummary): number {
  return createClusterDistanceFunction(cluster)(summary);
}

/** The result gives the distance between `reference` and another document. */
export function createDocumentDistanceFunction(
  reference: DocumentSummary,
  distanceName: DistanceName,
): DocumentDistanceFunction {
  const { getTree, createDistanceFunction } = getStrategy(distanceName);
  const computeDistance = createDistanceFunction(getTree(reference));
  return (summary) => computeDistance(getTree(summary));
}

function createClusterDistanceFunction(cluster: ClusterModel): DocumentDistanceFunction {
  const { getTree, createRepresentativeDistanceFunction } = getStrategy(cluster.distance);
  const computeDistance = createRepresentativeDistanceFunction(toFlatTree(cluster.representative));
  return (summary) => computeDistance(cluster.isGeneralized ? generalizePaths(cluster, summary) : getTree(summary));
}

function indexByRoot(clusters: ClusterModel[]): Map<Name, ClusterModel[]> {
  const clustersByRoot = new Map<Name, ClusterModel[]>();
  for (const cluster of clusters) {
    for (const root of new Set(cluster.roots.map(({ name }) => removeNamespaceVersion(name))))
      getOrInsertComputed(clustersByRoot, root, () => []).push(cluster);
  }
  return clustersByRoot;
}

/** Returns the clusters that share an edge with `profile`, in descending order of containment. */
function rankByContainment(clusters: ClusterModel[], profile: Profile): ClusterModel[] {
  return clusters
    .map((cluster) => {
      const { maxShare, minShare } = computeContainment(profile, cluster.profile, 0);
      return { cluster, score: maxShare + minShare };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ cluster }) => cluster);
}
