import { getRepresentativeXml, getSchema, getTemplate } from './exports.ts';
import { findListing, findTypicalMember, isClusterMember, listFiles, listSimilarFiles } from './file-lists.ts';
import { listFindingGroups, listFindings } from './finding-groups.ts';
import { locateTarget } from './locate.ts';
import { getNodeValues } from './node-values.ts';
import { getClusterLabel, getOverview, listFileExtensions, listVariants } from './overview.ts';
import { compareClusters, getRepresentative } from './representative.ts';
import { searchNames } from './search.ts';
import { listThumbnails } from './thumbnails.ts';

/** The queries that run in the worker. Each takes a `QueryContext` and one plain-data object, and returns plain data. */
export const QUERIES = {
  compareClusters,
  findListing,
  findTypicalMember,
  getClusterLabel,
  getNodeValues,
  getOverview,
  getRepresentative,
  getRepresentativeXml,
  getSchema,
  getTemplate,
  isClusterMember,
  listFileExtensions,
  listFiles,
  listFindingGroups,
  listFindings,
  listSimilarFiles,
  listThumbnails,
  listVariants,
  locateTarget,
  searchNames,
};
