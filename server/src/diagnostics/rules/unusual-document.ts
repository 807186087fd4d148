import { isDistanceOutlier } from '../../clustering/typicality.ts';
import { formatDistance } from '../../protocol/format.ts';
import { DOCUMENT } from '../../summary/signature.ts';
import { isAttribute, type Name } from '../../xml/names.ts';
import { getNameSpan } from '../../xml/spans.ts';
import { createFindingKey } from '../finding-key.ts';
import { composeMessage, formatMessage, listNames } from '../message.ts';
import { NameFormatter } from '../name-formatter.ts';
import type { DocumentRule } from '../rule.ts';
import { MIN_LOW_CONFIDENCE_SCORE } from '../score.ts';
import { getWorkspaceStatistics } from '../statistics-view.ts';

export const unusualDocumentRule: DocumentRule = {
  id: 'unusual-document',
  scope: 'document',
  defaultSeverity: 'information',
  description: 'A document is unusually far from the rest of its cluster.',
  help: 'The file has several elements that hardly any other file has. A distance does not locate a mistake, so this is always a hint, and is reported only if no structural rule reports the file.',
  isFallback: true,

  check(context) {
    const { clusterStatistics, isMember, distance, summary, parseError, cache } = context;
    if (!clusterStatistics || !isMember || parseError || context.minConfidence === 'high') return [];
    const { cluster } = clusterStatistics;
    if (cluster.size < cache.parameters.minOutlierClusterSize || !isDistanceOutlier(cluster, distance)) return [];
    const view = getWorkspaceStatistics(context);
    const isRare = (name: Name): boolean =>
      view.getNameStatistics(name)!.documentCount <= cache.parameters.maxMinorityDocumentCount;
    const rareNames = [...new Set(summary.names)].filter((name) => !isAttribute(name) && isRare(name));
    if (rareNames.length < 2 || isRare(summary.names[0])) return [];

    const root = context.getDocument().roots.at(0);
    if (!root) return [];
    const message = composeMessage`This file is at distance ${formatDistance(distance)} from "${cluster.name}", whose ${cluster.size} files average ${formatDistance(cluster.meanDistance)}. Hardly any of them has ${listNames(rareNames, 'or')}.`;
    return [
      {
        span: getNameSpan(root),
        message: formatMessage(message, new NameFormatter(root.scope, view.statistics.prefixes)),
        keys: [createFindingKey(DOCUMENT, root.name)],
        score: MIN_LOW_CONFIDENCE_SCORE,
        fixDescriptors: [],
      },
    ];
  },
};
