import type { KindSummary, Overview } from '../../../server/src/protocol/index.ts';

export function createKind(name: string, fields: Partial<KindSummary> = {}): KindSummary {
  return { id: name, name, size: 2, meanDistance: 0, outlierCount: 0, rootLabel: name, directory: '', ...fields };
}

export function createKinds(count: number, getFields: (index: number) => Partial<KindSummary> = () => ({})) {
  return Array.from({ length: count }, (_, index) => createKind(`kind${index}`, getFields(index)));
}

export function createOverview(kinds: KindSummary[], fields: Partial<Overview> = {}): Overview {
  const fileCount = kinds.reduce((sum, { size }) => sum + size, 0);
  const defaults = {
    isGranularityFixed: false,
    workspaceFolderCount: 1,
    outlierCount: 0,
    unclusteredCount: 0,
    skippedCount: 0,
  };
  return { granularity: 'kind', fileCount, kinds, ...defaults, ...fields };
}
