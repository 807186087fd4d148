/** The rows of the Clusters view, independent of the VS Code API. */

import { abbreviateDirectories } from '../../../server/src/protocol/format.ts';
import type {
  ClusterSummary,
  FileEntry,
  FileGroup,
  Granularity,
  KindSummary,
  Listing,
  Overview,
} from '../../../server/src/protocol/index.ts';
import { filterKinds, groupKinds, isKindGroup, type KindGroup } from '../../../server/src/protocol/kind-groups.ts';

/** A list shows this many files, followed by a range row for each further page. */
const PAGE_SIZE = 200;
/** Beyond this many sibling kinds, the smaller ones are grouped. */
const MAX_KIND_ROW_COUNT = 30;

interface RowBase {
  id: string;
  parent?: Row;
}

export interface KindGroupRow extends RowBase {
  type: 'kindGroup';
  kindGroup: KindGroup;
}

export interface ClusterRow extends RowBase {
  type: 'kind' | 'variant';
  /** Makes the row a `ClusterTarget`, which the commands in its menu take. */
  clusterId: string;
  cluster: ClusterSummary;
}

/** The parent of a kind's variants at the granularity `kind`. */
export interface VariantListRow extends RowBase {
  type: 'variantList';
  variants: ClusterSummary[];
}

export interface FileListRow extends RowBase {
  type: 'outliers' | 'unclustered' | 'skipped' | 'range';
  group: FileGroup;
  offset: number;
  size: number;
}

export interface FileRow extends RowBase {
  type: 'file';
  uri: string;
  file: FileEntry;
  directoryLabel: string;
}

export type Row = KindGroupRow | ClusterRow | VariantListRow | FileListRow | FileRow;

export interface RowSource {
  granularity: Granularity;
  fetchFiles(group: FileGroup, offset: number, limit: number): Promise<FileEntry[]>;
  fetchVariants(kindId: string): Promise<ClusterSummary[]>;
}

/** Returns the kinds that match `filter`, followed by the unclustered and skipped files if `filter` is empty. */
export function createRootRows(overview: Overview, filter = ''): Row[] {
  const listRows = (['unclustered', 'skipped'] as const)
    .map((type): FileListRow => ({ type, id: type, group: { of: type }, offset: 0, size: overview[`${type}Count`] }))
    .filter(({ size }) => size > 0 && !filter);
  return [...createKindRows(undefined, filterKinds(overview.kinds, filter)), ...listRows];
}

export async function fetchChildRows(parent: Row, source: RowSource): Promise<Row[]> {
  const fetchPage = async (group: FileGroup, offset: number): Promise<Row[]> => {
    const files = await source.fetchFiles(group, offset, PAGE_SIZE);
    const directories = abbreviateDirectories(files.map(({ path }) => path));
    return files.map((file, index) => createFileRow(parent, file, directories[index]));
  };
  const fetchList = async (group: FileGroup, size: number): Promise<Row[]> => [
    ...(await fetchPage(group, 0)),
    ...createRangeRows(parent, group, size),
  ];

  switch (parent.type) {
    case 'kindGroup':
      return createKindRows(parent, parent.kindGroup.kinds);
    case 'kind': {
      const { id, clusterId, cluster } = parent;
      const rows: Row[] = [];
      if (cluster.outlierCount > 0) {
        const group: FileGroup = { of: 'outliers', id: clusterId };
        rows.push({ type: 'outliers', id: `${id}/outliers`, parent, group, offset: 0, size: cluster.outlierCount });
      }
      const variants = await source.fetchVariants(clusterId);
      if (variants.length > 0 && source.granularity === 'variant')
        return [...rows, ...variants.map((variant) => createClusterRow('variant', parent, variant))];
      if (variants.length > 0) rows.push({ type: 'variantList', id: `${id}/variants`, parent, variants });
      return [...rows, ...(await fetchList({ of: 'cluster', id: clusterId }, cluster.size))];
    }
    case 'variantList':
      return parent.variants.map((variant) => createClusterRow('variant', parent, variant));
    case 'variant':
      return fetchList({ of: 'cluster', id: parent.clusterId }, parent.cluster.size);
    case 'range':
      return fetchPage(parent.group, parent.offset);
    case 'file':
      return [];
    default:
      return fetchList(parent.group, parent.size);
  }
}

/** Returns a row for `uri` that has the ids and ancestors of its real row, for `TreeView.reveal`. Fetches nothing. */
export function createListingRow(rootRows: Row[], { group, index }: Listing, uri: string): Row | undefined {
  let listRow =
    group.of === 'cluster' ? findKindRow(rootRows, group.kindId) : rootRows.find(({ id }) => id === group.of);
  if (listRow?.type === 'kind' && group.of === 'cluster' && group.id !== group.kindId)
    listRow = createClusterRow('variant', listRow, { ...listRow.cluster, id: group.id });
  return listRow && createFileRow(createRangeRows(listRow, group, index + 1).at(-1) ?? listRow, { uri, path: '' });
}

function findKindRow(rows: Row[], kindId: string): Row | undefined {
  const row = rows.find((candidate) =>
    candidate.type === 'kindGroup'
      ? candidate.kindGroup.kinds.some(({ id }) => id === kindId)
      : candidate.type === 'kind' && candidate.clusterId === kindId,
  );
  return row?.type === 'kindGroup' ? findKindRow(createKindRows(row, row.kindGroup.kinds), kindId) : row;
}

function createKindRows(parent: Row | undefined, kinds: KindSummary[]): Row[] {
  return groupKinds(kinds, MAX_KIND_ROW_COUNT).map((item) =>
    isKindGroup(item)
      ? { type: 'kindGroup', id: `${parent?.id ?? ''}/${item.id}`, parent, kindGroup: item }
      : createClusterRow('kind', parent, item),
  );
}

function createClusterRow(type: ClusterRow['type'], parent: Row | undefined, cluster: ClusterSummary): ClusterRow {
  return { type, id: `${parent?.id ?? ''}/${cluster.id}`, parent, clusterId: cluster.id, cluster };
}

function createRangeRows(parent: Row, group: FileGroup, totalSize: number): Row[] {
  const rows: Row[] = [];
  for (let offset = PAGE_SIZE; offset < totalSize; offset += PAGE_SIZE) {
    const size = Math.min(PAGE_SIZE, totalSize - offset);
    rows.push({ type: 'range', id: `${parent.id}/from ${offset}`, parent, group, offset, size });
  }
  return rows;
}

function createFileRow(parent: Row, file: FileEntry, directoryLabel = ''): Row {
  return { type: 'file', id: `${parent.id}/${file.uri}`, parent, uri: file.uri, file, directoryLabel };
}
