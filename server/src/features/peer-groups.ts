import { getElementType, type ElementType } from '../diagnostics/element-type.ts';
import { getClusterStatistics, getWorkspaceStatistics } from '../diagnostics/statistics-view.ts';
import type { DocumentContext } from '../diagnostics/types.ts';
import type { ElementStatistics } from '../statistics/element-statistics.ts';
import type { StatisticsView } from '../statistics/statistics-view.ts';
import { DOCUMENT } from '../summary/signature.ts';
import type { XmlElement } from '../xml/tree.ts';

/** Elements that resemble a given element, which they include. */
export interface PeerGroup {
  statistics: ElementStatistics;
  /** The statistics of the files that the group is drawn from. */
  view: StatisticsView;
  /** The discriminator value that all of them have. */
  condition?: ElementType['condition'];
}

/**
 * Returns the peer groups of `element`, the most specific first: same parent and kind, same parent, same name.
 * If a discriminator decides the element's structure, its only group is the elements with the same value.
 */
export function listPeerGroups(context: DocumentContext, element: XmlElement): PeerGroup[] {
  const workspaceView = getWorkspaceStatistics(context);
  const type = getElementType(context, element);
  if (type && type.statistics.occurrenceCount > 1) return [{ ...type, view: workspaceView }];

  const parentName = element.parent?.name ?? DOCUMENT;
  const scopes = [
    { view: getClusterStatistics(context), parentName },
    { view: workspaceView, parentName },
    { view: workspaceView, parentName: undefined },
  ];
  return scopes.flatMap(({ view, parentName }) => {
    const statistics = view?.getElementStatistics(element.name, parentName);
    return view && statistics && statistics.occurrenceCount > 1 ? { statistics, view } : [];
  });
}
