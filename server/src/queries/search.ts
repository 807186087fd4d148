import type { FileCluster } from '../analysis/model.ts';
import type { QueryContext } from '../analysis/query.ts';
import { WILDCARD } from '../clustering/types.ts';
import { generalizeName } from '../clustering/wildcards.ts';
import type { FileDocument } from '../indexing/index-entry.ts';
import type { NameMatch, Requests } from '../protocol/index.ts';
import { createNameMatcher, type MatchRank } from '../protocol/name-query.ts';
import { compareText, getNamespace, isAttribute, type Name } from '../xml/names.ts';
import { qualifyName } from './cluster-labels.ts';
import { getNodeIds } from './node-ids.ts';
import { QUERY_PARAMETERS } from './parameters.ts';

interface Candidate extends NameMatch {
  rank: MatchRank;
  /** The last document that was counted, because a document may have the name at several paths. */
  lastDocument?: FileDocument;
  firstMember?: FileDocument;
}

/** Returns the names in the index that match `query`: those of the cluster first, then by match rank and frequency. */
export async function searchNames(
  { snapshot, scheduler }: QueryContext,
  { clusterId, query }: Requests['xrep/search']['params'],
): Promise<Requests['xrep/search']['result']> {
  const cluster = snapshot.model.findCluster(clusterId)?.cluster;
  const memberFiles = new Set(cluster?.members.map(({ document }) => document.file));
  const getMatchRank = createNameMatcher(query);
  const createCandidate = (name: Name, { summary }: FileDocument): Candidate | null => {
    const namespace = getNamespace(name) || undefined;
    const prefixes = !namespace || cluster?.model.prefixes.has(namespace) ? cluster?.model.prefixes : undefined;
    const label = (isAttribute(name) ? '@' : '') + qualifyName(name, prefixes ?? new Map(summary.prefixes));
    const rank = getMatchRank(label);
    return rank
      ? { name, label, namespace, rank, clusterFileCount: 0, workspaceFileCount: 0, wildcardNodeIds: [] }
      : null;
  };

  const { documents } = snapshot.model;
  const candidatesByName = new Map<Name, Candidate | null>();
  for (const [index, document] of documents.entries()) {
    if (scheduler.shouldYield) await scheduler.yieldToEventLoop('checking', index, documents.length);
    for (const name of document.summary.names) {
      let candidate = candidatesByName.get(name);
      if (candidate === undefined) candidatesByName.set(name, (candidate = createCandidate(name, document)));
      if (!candidate || candidate.lastDocument === document) continue;
      candidate.lastDocument = document;
      candidate.workspaceFileCount++;
      if (!memberFiles.has(document.file)) continue;
      candidate.clusterFileCount++;
      candidate.firstMember ??= document;
    }
  }

  const candidates = [...candidatesByName.values().filter((candidate) => candidate !== null)].sort(
    (a, b) =>
      Math.sign(b.clusterFileCount) - Math.sign(a.clusterFileCount) ||
      b.rank - a.rank ||
      b.clusterFileCount - a.clusterFileCount ||
      b.workspaceFileCount - a.workspaceFileCount ||
      compareText(a.label, b.label),
  );
  const matches = candidates
    .slice(0, QUERY_PARAMETERS.maxNameMatchCount)
    .map(({ name, label, namespace, clusterFileCount, workspaceFileCount, firstMember }) => ({
      name,
      label,
      namespace,
      clusterFileCount,
      workspaceFileCount,
      wildcardNodeIds: firstMember ? findWildcardNodeIds(cluster!, firstMember, name) : [],
    }));
  return { total: candidates.length, matches };
}

/** Returns the ids of the wildcard nodes to which `cluster` maps the occurrences of `name` in `member`. */
function findWildcardNodeIds(cluster: FileCluster, { summary }: FileDocument, name: Name): string[] {
  const tree = cluster.getMergeTree();
  const generalizedNames: Name[] = [];
  summary.names.forEach((pathName, index) =>
    generalizedNames.push(generalizeName(cluster.model, generalizedNames[summary.parents[index]] ?? '', pathName)),
  );
  const wildcardNodes = tree.paths
    .findAll({ names: generalizedNames, parents: summary.parents })
    .filter((node, index) => summary.names[index] === name && node !== undefined && tree.names[node] === WILDCARD);
  return [...new Set(wildcardNodes)].map((node) => getNodeIds(tree)[node!]);
}
