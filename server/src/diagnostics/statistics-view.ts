import type { CorpusStatistics } from '../statistics/corpus-statistics.ts';
import { StatisticsCache, StatisticsView } from '../statistics/statistics-view.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import type { DocumentContext } from './types.ts';

/** Returns the statistics of all files, with the current text of `context` counted in place of its saved text. */
export function getWorkspaceStatistics(context: DocumentContext): StatisticsView {
  return context.cache
    .getComponent(ViewCache)
    .getView(context, context.workspace.statistics, context.workspace.indexedSummary);
}

/** Like `getWorkspaceStatistics`, for the document's cluster. Undefined if it has none, or no statistics are loaded for it. */
export function getClusterStatistics(context: DocumentContext): StatisticsView | undefined {
  const statistics = context.isMember ? context.clusterStatistics?.statistics : undefined;
  return statistics && context.cache.getComponent(ViewCache).getView(context, statistics, context.indexedSummary);
}

interface Overlay extends Pick<DocumentContext, 'path' | 'attributeTokens'> {
  view: StatisticsView;
}

/** Keeps one view for all saved files and one for each unsaved text, so that results can be memoized by view. */
class ViewCache {
  private readonly statisticsCache = new StatisticsCache();
  private readonly views = new WeakMap<
    CorpusStatistics,
    { base: StatisticsView; overlays: WeakMap<DocumentSummary, Overlay> }
  >();

  getView(
    context: DocumentContext,
    statistics: CorpusStatistics,
    indexedSummary: DocumentSummary | undefined,
  ): StatisticsView {
    const { path, summary, attributeTokens } = context;
    let views = this.views.get(statistics);
    if (!views)
      this.views.set(
        statistics,
        (views = { base: new StatisticsView(statistics, this.statisticsCache), overlays: new WeakMap() }),
      );
    const indexedTokens = context.workspace.indexedAttributeTokens;
    if (summary === indexedSummary && attributeTokens === indexedTokens) return views.base;

    const overlay = views.overlays.get(summary);
    if (overlay?.path === path && overlay.attributeTokens === attributeTokens) return overlay.view;
    const view = views.base.createOverlay(
      path,
      context,
      indexedSummary && { summary: indexedSummary, attributeTokens: indexedTokens },
    );
    views.overlays.set(summary, { path, attributeTokens, view });
    return view;
  }
}
