import type { ClusterModel } from '../clustering/types.ts';
import type { CorpusStatistics } from '../statistics/corpus-statistics.ts';

export interface ClusterStatistics {
  cluster: ClusterModel;
  /** The counts over its members, which only hover and completion need. */
  statistics?: CorpusStatistics;
}
