import { type TextDocumentChangeEvent, Uri, window, workspace } from 'vscode';
import type { ClusterTarget, OverlaySource } from '../../../server/src/protocol/index.ts';
import type {
  ExplorerRequest,
  ExplorerSelection,
  ExplorerState,
} from '../../../server/src/protocol/webview-messages.ts';
import { getFileName, showFile } from '../editors.ts';
import { getPlacedClusterId, type Server } from '../server.ts';
import { Panel } from './panel.ts';

const EDIT_DEBOUNCE_MS = 120;

/** The representative panel. Unless it is pinned or compares two clusters, it follows the active editor. */
export class ExplorerPanel extends Panel<'explorer', ExplorerRequest> {
  /** The document of the active text editor, or of the last one while a panel has the focus. */
  lastActiveUri = window.activeTextEditor?.document.uri;
  private selection: ExplorerSelection = {};
  /** A variant that the user chose. It stays selected while its members are opened, at either granularity. */
  private chosenVariantId: string | undefined;
  /** The active document, until it has a placement. */
  private awaitedUri: string | undefined;
  private debounceTimer: NodeJS.Timeout | undefined;

  constructor(extensionUri: Uri, server: Server) {
    super('explorer', 'Representative', extensionUri, server);
    this.subscriptions.push(
      window.onDidChangeActiveTextEditor((editor) => {
        if (!editor) return;
        this.lastActiveUri = editor.document.uri;
        void this.followDocument(editor.document.uri);
      }),
      server.onDidChangePlacement((uri) => this.handlePlacementChange(uri)),
      workspace.onDidChangeTextDocument((event) => this.scheduleRefresh(event)),
    );
  }

  /** Returns what the panel displays, if it has the focus. */
  getActiveTarget(): Partial<ClusterTarget> | undefined {
    return this.panel?.active ? { clusterId: this.selection.clusterId, uri: this.selection.uri } : undefined;
  }

  async showSelection(selection: ExplorerSelection, takesFocus = false): Promise<void> {
    this.selection = { ...selection, isPinned: this.panel && this.selection.isPinned };
    this.chosenVariantId = selection.uri ? undefined : selection.clusterId;
    await this.revealPanel(!takesFocus);
  }

  protected override restoreState(savedState: { selection?: ExplorerSelection } | undefined): void {
    this.selection = savedState?.selection ?? {};
  }

  protected async loadState(): Promise<ExplorerState> {
    const { selection } = this;
    const { clusterId, comparedId, uri } = selection;
    const { status } = this.server;
    const document =
      uri && !comparedId
        ? { fileName: getFileName(uri), placement: this.server.getPlacement(Uri.parse(uri)) }
        : undefined;
    let overlay: OverlaySource | undefined;
    if (comparedId) overlay = { clusterId: comparedId };
    else if (uri && document?.placement?.state !== 'skipped') overlay = { uri };

    const view =
      status.state === 'ready' && clusterId
        ? await this.server.sendRequest('xrep/representative', { clusterId, overlay })
        : null;
    if (view && this.panel) this.panel.title = `${view.cluster.name} – Representative`;
    if (view && !view.kind && this.chosenVariantId === clusterId) this.chosenVariantId = undefined;
    // The compared cluster no longer exists.
    if (view && comparedId && !view.overlay) delete selection.comparedId;
    return { status, selection, view, document };
  }

  protected async handleRequest(request: ExplorerRequest): Promise<void> {
    switch (request.type) {
      case 'pin':
        return this.resumeFollowing({ isPinned: request.isPinned });
      case 'stopComparing':
        return this.resumeFollowing({ comparedId: undefined });
      case 'locate':
        return this.revealNode(request.nodeId);
    }
  }

  private async updateSelection(changes: ExplorerSelection): Promise<void> {
    this.selection = { ...this.selection, ...changes };
    await this.refreshState();
  }

  /** Applies `changes`, and then follows the last active document if it is still visible. */
  private async resumeFollowing(changes: ExplorerSelection): Promise<void> {
    await this.updateSelection(changes);
    const visibleUris = window.visibleTextEditors.map(({ document }) => document.uri);
    const uri =
      visibleUris.find((visibleUri) => visibleUri.toString() === this.lastActiveUri?.toString()) ??
      visibleUris.find((visibleUri) => this.server.getPlacement(visibleUri));
    if (uri) await this.followDocument(uri);
  }

  private async handlePlacementChange(uri: Uri): Promise<void> {
    const isOverlaid = uri.toString() === this.selection.uri;
    // A newly opened document receives its placement after the editor has become active.
    const isAwaited = uri.toString() === this.awaitedUri;
    if (isOverlaid || isAwaited) await this.followDocument(uri);
    // The overlay also changes when the panel is pinned, and when the document is closed or skipped.
    if (isOverlaid) await this.refreshState();
  }

  private async followDocument(documentUri: Uri): Promise<void> {
    const { selection, chosenVariantId } = this;
    if (!this.panel || selection.isPinned || selection.comparedId) return;
    const uri = documentUri.toString();
    const placedId = getPlacedClusterId(this.server.getPlacement(documentUri));
    if (uri === this.lastActiveUri?.toString()) this.awaitedUri = placedId ? undefined : uri;
    if (!placedId) return;
    const isInChosenVariant =
      chosenVariantId && (await this.server.sendRequest('xrep/isMember', { clusterId: chosenVariantId, uri }));
    if (this.selection !== selection) return;
    if (!isInChosenVariant) this.chosenVariantId = undefined;
    await this.updateSelection({ uri, clusterId: this.chosenVariantId ?? placedId });
  }

  private scheduleRefresh({ document }: TextDocumentChangeEvent): void {
    if (document.uri.toString() !== this.selection.uri) return;
    clearTimeout(this.debounceTimer);
    this.debounceTimer = setTimeout(() => this.refreshState(), EDIT_DEBOUNCE_MS);
  }

  private async revealNode(nodeId: string): Promise<void> {
    const { clusterId, uri } = this.selection;
    if (!clusterId || !uri) return;
    const range = await this.server.sendRequest('xrep/locate', { uri, target: { clusterId, nodeId } });
    if (range) await showFile(uri, { range, preserveFocus: true });
  }
}
