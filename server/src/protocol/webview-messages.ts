/** Messages between a webview page and its panel. A page sends `ready`, and receives its whole state then and on every change. */

import type {
  FileGroup,
  Granularity,
  IndexStatus,
  Overview,
  Placement,
  RepresentativeView,
  Requests,
} from './index.ts';

/** What the representative panel displays. The page persists it, so that a window reload restores it. */
export interface ExplorerSelection {
  clusterId?: string;
  /** The overlaid document. */
  uri?: string;
  /** The overlaid cluster, which takes precedence over `uri`. */
  comparedId?: string;
  isPinned?: boolean;
}

export interface ExplorerState {
  status: IndexStatus;
  selection: ExplorerSelection;
  view: RepresentativeView | null;
  /** The document `selection.uri`, unless a cluster is overlaid. `placement` is undefined once it is closed. */
  document?: { fileName: string; placement?: Placement };
}

export interface OverviewState {
  status: IndexStatus;
  overview: Overview | null;
}

export interface PageStates {
  explorer: ExplorerState;
  overview: OverviewState;
}

export type PageCommand =
  | 'xrep.showRepresentative'
  | 'xrep.showOverview'
  | 'xrep.openRepresentative'
  | 'xrep.newFile'
  | 'xrep.exportSchema'
  | 'xrep.compare'
  | 'xrep.goToTypical'
  | 'xrep.outliers.focus'
  | 'xrep.restart'
  | 'xrep.showLog';

/** The server requests that a panel forwards for its page. */
export type PageQueryMethod = 'xrep/files' | 'xrep/search' | 'xrep/thumbnails' | 'xrep/values' | 'xrep/variants';

export type CommonRequest =
  | { type: 'ready' }
  | { type: 'query'; id: number; method: PageQueryMethod; params: Requests[PageQueryMethod]['params'] }
  | { type: 'cancelQuery'; id: number }
  | { type: 'command'; command: PageCommand; clusterId?: string }
  /** Opens `uri` at the node or name that `group` selects by, if any. */
  | { type: 'openFile'; uri: string; group?: FileGroup }
  | { type: 'listFiles'; title: string; group: FileGroup };

export type ExplorerRequest =
  { type: 'pin'; isPinned: boolean } | { type: 'stopComparing' } | { type: 'locate'; nodeId: string };

export type OverviewRequest = { type: 'setGranularity'; granularity: Granularity };

export type PageRequest = CommonRequest | ExplorerRequest | OverviewRequest;

export type PanelMessage =
  { type: 'state'; state: PageStates[keyof PageStates] } | { type: 'queryResult'; id: number; result: unknown };
