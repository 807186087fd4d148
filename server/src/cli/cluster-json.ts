import { ClusterAssigner } from '../clustering/assignment.ts';
import { isDistanceOutlier } from '../clustering/typicality.ts';
import { writeRepresentativeXml } from '../export/representative-xml.ts';
import type { ClusterReport } from './cluster-report.ts';

export function createClusterJson({ model, clusters, skipped, getPath }: ClusterReport): object {
  const variantAssigners = new Map<string, ClusterAssigner>();
  const getVariantAssigner = (kindId: string): ClusterAssigner =>
    variantAssigners.getOrInsertComputed(
      kindId,
      () => new ClusterAssigner(model.getVariants(model.getKind(kindId)!).map((variant) => variant.model)),
    );
  return {
    clusters: clusters.map(({ model: cluster, members }) => ({
      id: cluster.id,
      name: cluster.name,
      traits: cluster.traits,
      representative: writeRepresentativeXml(cluster),
      meanDistance: cluster.meanDistance,
      members: members.map(({ document, distance }) => ({
        path: getPath(document),
        distance,
        far: isDistanceOutlier(cluster, distance),
      })),
    })),
    unclustered: model.unclustered.map(({ document, nearest, distance }) => {
      // `nearest` must be the id of a listed cluster.
      const variant =
        nearest && clusters !== model.kinds
          ? getVariantAssigner(nearest.id).assignDocument(document.summary)
          : undefined;
      return {
        path: getPath(document),
        nearest: (variant?.cluster ?? nearest)?.id ?? null,
        distance: variant?.distance ?? distance,
      };
    }),
    skipped,
  };
}
