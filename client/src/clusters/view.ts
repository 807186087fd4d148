import {
  commands,
  Disposable,
  EventEmitter,
  type TreeDataProvider,
  type TreeItem,
  type TreeView,
  window,
} from 'vscode';
import { describeIndexing } from '../../../server/src/protocol/descriptions.ts';
import { formatCount, formatNumber } from '../../../server/src/protocol/format.ts';
import type { Overview } from '../../../server/src/protocol/index.ts';
import { filterKinds } from '../../../server/src/protocol/kind-groups.ts';
import { setContextKey } from '../context-keys.ts';
import type { Server } from '../server.ts';
import { createTreeItem, outlierDecorationProvider } from './items.ts';
import { createListingRow, createRootRows, fetchChildRows, type Row } from './rows.ts';

/** The Clusters view: kinds, their variants, and their files by distance. */
export class ClustersView implements TreeDataProvider<Row>, Disposable {
  private readonly server: Server;
  private readonly changeEmitter = new EventEmitter<void>();
  private readonly view: TreeView<Row>;
  private readonly subscriptions: Disposable;
  /** Retained while the server reindexes, so that the rows do not disappear. */
  private overview: Overview | null = null;
  private filter = '';
  private isStale = true;

  readonly onDidChangeTreeData = this.changeEmitter.event;

  constructor(server: Server) {
    this.server = server;
    this.view = window.createTreeView('xrep.clusters', { treeDataProvider: this, showCollapseAll: true });
    this.subscriptions = Disposable.from(
      this.view,
      window.registerFileDecorationProvider(outlierDecorationProvider),
      server.onDidChangeStatus(() => {
        this.isStale = true;
        void this.refreshOverview();
      }),
      this.view.onDidChangeVisibility(async () => {
        await this.refreshOverview();
        await this.revealActiveFile();
      }),
      window.onDidChangeActiveTextEditor(() => this.revealActiveFile()),
    );
  }

  getTreeItem(row: Row): TreeItem {
    return createTreeItem(row);
  }

  getParent(row: Row): Row | undefined {
    return row.parent;
  }

  async getChildren(row?: Row): Promise<Row[]> {
    const { server, overview } = this;
    if (!overview) return [];
    if (!row) return createRootRows(overview, this.filter);
    return fetchChildRows(row, {
      granularity: overview.granularity,
      fetchFiles: async (group, offset, limit) =>
        (await server.sendRequest('xrep/files', { group, offset, limit }))?.files ?? [],
      fetchVariants: async (kindId) =>
        (await server.sendRequest('xrep/variants', { kindIds: [kindId] }))?.[kindId] ?? [],
    });
  }

  /** Shows an input box whose value filters the view while it is typed. Cancelling restores the previous filter. */
  async editFilter(): Promise<void> {
    const previousFilter = this.filter;
    if (!this.view.visible) await commands.executeCommand('xrep.clusters.focus');
    const filter = await window.showInputBox({
      title: 'Filter Clusters',
      placeHolder: 'Part of a name, a root element or a directory',
      value: previousFilter,
      validateInput: (value) => void this.setFilter(value),
    });
    this.setFilter(filter ?? previousFilter);
  }

  setFilter(filter: string): void {
    this.filter = filter.trim();
    this.changeEmitter.fire();
    this.updateHeader();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async refreshOverview(): Promise<void> {
    if (!this.view.visible || !this.isStale) return;
    const { status } = this.server;
    const wasEmpty = !this.overview;
    this.isStale = false;
    if (status.state !== 'indexing') {
      this.overview = status.state === 'ready' ? await this.server.sendRequest('xrep/overview', {}) : null;
      this.changeEmitter.fire();
    }
    this.updateHeader();
    if (wasEmpty) await this.revealActiveFile();
  }

  private updateHeader(): void {
    const { overview } = this;
    this.view.message = this.getMessage();
    this.view.description = overview?.fileCount ? formatCount(overview.fileCount, 'file') : undefined;
    setContextKey('view', this.getWelcomeKey());
    setContextKey('hasClusterFilter', this.filter !== '');
  }

  private getMessage(): string | undefined {
    const { overview, filter } = this;
    const { status } = this.server;
    if (status.state === 'indexing') return describeIndexing(status);
    if (overview && filter) {
      const matchCount = filterKinds(overview.kinds, filter).length;
      return `Filter “${filter}”: ${formatNumber(matchCount)} of ${formatCount(overview.kinds.length, 'kind')}`;
    }
    return overview?.kinds.length === 0 && overview.unclusteredCount > 0
      ? 'No two files have a similar structure, so there is nothing to compare yet. Clusters appear as you add files.'
      : undefined;
  }

  /** Selects the manifest's `viewsWelcome` text, which is displayed while the view has no rows. */
  private getWelcomeKey(): string {
    const { state } = this.server.status;
    if (state !== 'ready') return state;
    if (!this.overview || this.overview.fileCount > 0) return 'rows';
    return this.overview.workspaceFolderCount === 0 ? 'noFolder' : 'noFiles';
  }

  private async revealActiveFile(): Promise<void> {
    const uri = window.activeTextEditor?.document.uri.toString();
    if (!uri || !this.view.visible || !this.overview) return;
    // A file that was selected in another list, such as the outliers, stays selected there.
    if (this.view.selection.some((row) => row.type === 'file' && row.uri === uri)) return;
    const listing = await this.server.sendRequest('xrep/listing', { uri });
    const row = listing && this.overview && createListingRow(createRootRows(this.overview, this.filter), listing, uri);
    // `reveal` rejects if the model has changed in the meantime.
    if (row && this.view.visible) await this.view.reveal(row).then(undefined, () => {});
  }
}
