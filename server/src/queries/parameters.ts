/** Size limits and display thresholds of the view queries. */
export const QUERY_PARAMETERS = {
  /** Maximum node count of a representative view, which is sent again after each edit of the overlaid document. */
  maxTreeNodeCount: 10_000,
  histogramBinCount: 20,
  maxFarthestFileCount: 8,
  maxSeparatingPathCount: 12,
  /** Minimum share of a node's files that repeat it, for the node to be marked as repeated. */
  minRepeatShare: 0.1,
  maxThumbnailNodeCount: 60,
  maxNameMatchCount: 30,
  maxValueCount: 50,
  /** Minimum share of a kind's members that its directory contains. */
  minDirectoryShare: 0.8,
  /** Maximum number of members from which a kind's directory is computed. */
  maxDirectorySampleSize: 200,
};
