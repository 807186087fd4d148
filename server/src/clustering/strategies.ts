import { CONTAINMENT_STRATEGY } from './containment/strategy.ts';
import { createPaperStrategy } from './paper/strategy.ts';
import type { ClusteringStrategy } from './strategy.ts';
import type { ClusteringOptions, DistanceName } from './types.ts';

const STRATEGIES: Record<DistanceName, ClusteringStrategy> = {
  paths: CONTAINMENT_STRATEGY,
  'leaf-paths': createPaperStrategy('leaf-paths'),
  tags: createPaperStrategy('tags'),
};

export function getStrategy(distance: DistanceName): ClusteringStrategy {
  return STRATEGIES[distance];
}

/** Returns whether summaries must be created with `keepElements` to be clustered with `options`. */
export function requiresElements(options: ClusteringOptions): boolean {
  return getStrategy(options.distance).requiresElements;
}
