import type { ClusterModel } from '../clustering/types.ts';
import { computeDistancePercentile, isDistanceOutlier } from '../clustering/typicality.ts';
import type { ClusterLabel, Typicality } from '../protocol/index.ts';
import { getLocalName, getNamespace, type Name } from '../xml/names.ts';

export function toClusterLabel({ id, name, size, traits }: ClusterModel): ClusterLabel {
  return { id, name, size, traits };
}

export function computeTypicality(cluster: ClusterModel, distance: number): Typicality {
  return {
    distance,
    percentile: computeDistancePercentile(cluster, distance),
    isDistanceOutlier: isDistanceOutlier(cluster, distance),
  };
}

/** Returns `name` with the prefix that `prefixes` gives its namespace, and without `@`. */
export function qualifyName(name: Name, prefixes: ReadonlyMap<string, string>): string {
  const prefix = prefixes.get(getNamespace(name));
  return prefix ? `${prefix}:${getLocalName(name)}` : getLocalName(name);
}
