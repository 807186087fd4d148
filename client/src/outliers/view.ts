import {
  Disposable,
  EventEmitter,
  type Memento,
  type TreeDataProvider,
  type TreeItem,
  type TreeView,
  window,
} from 'vscode';
import { formatCount, joinLabelParts } from '../../../server/src/protocol/format.ts';
import { setContextKey } from '../context-keys.ts';
import type { Server } from '../server.ts';
import { createTreeItem } from './items.ts';
import { fetchFindingRows, type Row } from './rows.ts';

const INCLUDE_HINTS_KEY = 'includeHints';

/** The Outliers view: the findings of the saved files, grouped by rule and keys, most confident first. */
export class OutliersView implements TreeDataProvider<Row>, Disposable {
  private readonly server: Server;
  private readonly workspaceState: Memento;
  private readonly changeEmitter = new EventEmitter<void>();
  private readonly view: TreeView<Row>;
  private readonly subscriptions: Disposable;

  readonly onDidChangeTreeData = this.changeEmitter.event;

  constructor(server: Server, workspaceState: Memento) {
    this.server = server;
    this.workspaceState = workspaceState;
    this.view = window.createTreeView('xrep.outliers', { treeDataProvider: this });
    this.subscriptions = Disposable.from(
      this.view,
      // VS Code defers the refresh of a hidden view until it is shown.
      server.onDidChangeStatus(({ state }) => state !== 'indexing' && this.changeEmitter.fire()),
    );
    setContextKey('includeHints', this.includeHints);
  }

  getTreeItem(row: Row): TreeItem {
    return createTreeItem(row);
  }

  async getChildren(row?: Row): Promise<Row[]> {
    const { server, includeHints } = this;
    if (!row) return this.fetchRootRows();
    if (row.type === 'finding' || row.type === 'file') return [];
    if (row.type === 'distanceOutliers') {
      const page = await server.sendRequest('xrep/files', { group: { of: row.type }, offset: 0, limit: row.fileCount });
      return (page?.files ?? []).map((file) => ({ type: 'file', id: file.uri, file }));
    }
    return fetchFindingRows(
      row,
      async (groupId, offset, limit) =>
        (await server.sendRequest('xrep/findings', { groupId, includeHints, offset, limit })) ?? [],
    );
  }

  async setIncludeHints(includeHints: boolean): Promise<void> {
    await this.workspaceState.update(INCLUDE_HINTS_KEY, includeHints);
    setContextKey('includeHints', includeHints);
    this.changeEmitter.fire();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private get includeHints(): boolean {
    return this.workspaceState.get(INCLUDE_HINTS_KEY, false);
  }

  private async fetchRootRows(): Promise<Row[]> {
    await this.server.waitForIndexing();
    const { includeHints } = this;
    const result = await this.server.sendRequest('xrep/findingGroups', { includeHints });
    const { groups = [], hintCount = 0, distanceOutlierCount = 0 } = result ?? {};
    const listedCount = groups.reduce((sum, { findingCount }) => sum + findingCount, includeHints ? -hintCount : 0);
    this.view.description = joinLabelParts(
      listedCount > 0 && formatCount(listedCount, 'finding'),
      hintCount > 0 && formatCount(hintCount, includeHints ? 'hint' : 'hidden hint'),
    );
    setContextKey('outliers', result ? (hintCount > 0 ? 'onlyHints' : 'none') : 'unavailable');
    const rows = groups.map((group): Row => ({ type: 'group', id: group.id, group }));
    if (distanceOutlierCount > 0)
      rows.push({ type: 'distanceOutliers', id: 'distanceOutliers', fileCount: distanceOutlierCount });
    return rows;
  }
}
