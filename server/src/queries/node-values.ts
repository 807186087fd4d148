import type { QueryContext } from '../analysis/query.ts';
import type { NodeReference, NodeValues } from '../protocol/index.ts';
import { describeValues } from '../statistics/values/value-description.ts';
import { findMembersWithNode } from '../trees/merge-tree.ts';
import { findNode, getValueSelector } from './node-ids.ts';
import { QUERY_PARAMETERS } from './parameters.ts';

/** Describes the values of the node's name and parent name in the members that have the node. Null if there are none. */
export function getNodeValues({ snapshot }: QueryContext, { clusterId, nodeId }: NodeReference): NodeValues | null {
  const cluster = snapshot.model.findCluster(clusterId)?.cluster;
  const node = cluster && findNode(cluster, nodeId);
  if (!cluster || node === undefined) return null;
  const tree = cluster.getMergeTree();
  const summaries = findMembersWithNode(tree, (candidate) => candidate === node).map(
    (member) => snapshot.model.files.get(cluster.members[member].document.file)!.entry.content.values,
  );
  const selector = getValueSelector(tree, node);
  const description = describeValues(snapshot.tables.values, summaries, selector, QUERY_PARAMETERS.maxValueCount);
  if (!description) return null;
  const { commonValues, distinctCount, type, range, role } = description;
  return {
    values: commonValues
      .map(({ value, documentCount }) => ({ value, fileCount: documentCount }))
      .sort((a, b) => b.fileCount - a.fileCount),
    distinctCount,
    type,
    range,
    role,
  };
}
