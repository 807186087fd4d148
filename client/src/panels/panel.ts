import {
  CancellationTokenSource,
  commands,
  Disposable,
  TabInputWebview,
  Uri,
  type Webview,
  type WebviewPanel,
  window,
} from 'vscode';
import type { CommonRequest, PageStates, PanelMessage } from '../../../server/src/protocol/webview-messages.ts';
import { openGroupFile, pickFile } from '../commands/pickers.ts';
import type { CommandArgument } from '../commands/target.ts';
import { getPanelColumn } from '../editors.ts';
import type { Server } from '../server.ts';

/** A singleton webview panel that is restored after a window reload, and updated while it is visible. */
export abstract class Panel<Page extends keyof PageStates, Request extends { type: string }> implements Disposable {
  protected readonly server: Server;
  protected readonly subscriptions: Disposable[];
  protected panel: WebviewPanel | undefined;
  private readonly page: Page;
  private readonly title: string;
  private readonly extensionUri: Uri;
  private readonly pendingQueries = new Map<number, CancellationTokenSource>();
  private state: PageStates[Page] | undefined;
  private isRefreshing = false;
  private isStale = false;
  /** False while the page loads. The first state is fetched during that time. */
  private isPageReady = false;

  constructor(page: Page, title: string, extensionUri: Uri, server: Server) {
    this.page = page;
    this.title = title;
    this.extensionUri = extensionUri;
    this.server = server;
    this.subscriptions = [
      server.onDidChangeStatus(() => this.refreshState()),
      window.registerWebviewPanelSerializer(`xrep.${page}`, {
        deserializeWebviewPanel: async (panel, savedState) => {
          if (this.panel) return void panel.dispose();
          this.restoreState?.(savedState);
          this.attachPanel(panel);
        },
      }),
    ];
  }

  dispose(): void {
    Disposable.from(...this.subscriptions).dispose();
  }

  protected abstract loadState(): Promise<PageStates[Page]>;

  protected abstract handleRequest(request: Request): Promise<void>;

  protected restoreState?(savedState: unknown): void;

  protected async revealPanel(preserveFocus: boolean): Promise<void> {
    if (this.panel) {
      this.panel.reveal(undefined, preserveFocus);
    } else {
      // A hidden tab from before a reload is deserialized only when shown, and the API cannot show it, so it is replaced.
      const viewType = `xrep.${this.page}`;
      const restoredTabs = window.tabGroups.all
        .flatMap(({ tabs }) => tabs)
        .filter(({ input }) => input instanceof TabInputWebview && input.viewType.endsWith(viewType));
      this.attachPanel(
        window.createWebviewPanel(viewType, this.title, { viewColumn: getPanelColumn(), preserveFocus }),
      );
      if (restoredTabs.length > 0) window.tabGroups.close(restoredTabs, true).then(undefined, () => {});
    }
    await this.refreshState();
  }

  /** Loads and sends the state. All calls made during a load are coalesced into one further load. */
  protected async refreshState(): Promise<void> {
    this.isStale = true;
    if (this.isRefreshing) return;
    this.isRefreshing = true;
    try {
      while (this.isStale && this.panel?.visible) {
        this.isStale = false;
        this.state = await this.loadState();
        this.publishState();
      }
    } finally {
      this.isRefreshing = false;
    }
  }

  private publishState(): void {
    if (this.isPageReady && this.state) this.postMessage({ type: 'state', state: this.state });
  }

  private postMessage(message: PanelMessage): void {
    void this.panel?.webview.postMessage(message);
  }

  private attachPanel(panel: WebviewPanel): void {
    this.panel = panel;
    this.isPageReady = false;
    this.isStale = true;
    const assetsUri = Uri.joinPath(this.extensionUri, 'dist', 'webview');
    panel.iconPath = Uri.joinPath(this.extensionUri, 'media', 'icons', 'xrep.png');
    panel.webview.options = { enableScripts: true, localResourceRoots: [assetsUri] };
    panel.webview.html = createHtml(panel.webview, Uri.joinPath(assetsUri, this.page), this.title);
    panel.webview.onDidReceiveMessage((request) => this.dispatchRequest(request));
    panel.onDidChangeViewState(() => {
      if (!panel.visible) this.cancelQueries();
      else if (this.isStale) void this.refreshState();
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.cancelQueries();
    });
  }

  private async dispatchRequest(request: CommonRequest): Promise<void> {
    switch (request.type) {
      case 'ready':
        this.isPageReady = true;
        this.cancelQueries();
        if (this.isRefreshing) return;
        return this.isStale ? this.refreshState() : this.publishState();
      case 'query':
        return this.forwardQuery(request);
      case 'cancelQuery':
        return this.pendingQueries.get(request.id)?.cancel();
      case 'command':
        return commands.executeCommand(request.command, {
          clusterId: request.clusterId,
          isFromPage: true,
        } satisfies CommandArgument);
      case 'openFile':
        return openGroupFile(this.server, request.uri, request.group);
      case 'listFiles':
        return pickFile(this.server, request.group, request.title);
      default:
        return this.handleRequest(request);
    }
  }

  private async forwardQuery({ id, method, params }: Extract<CommonRequest, { type: 'query' }>): Promise<void> {
    const cancellation = new CancellationTokenSource();
    this.pendingQueries.set(id, cancellation);
    const result = await this.server.sendRequest(method, params, cancellation.token);
    if (this.pendingQueries.get(id) === cancellation) this.pendingQueries.delete(id);
    if (!cancellation.token.isCancellationRequested) this.postMessage({ type: 'queryResult', id, result });
  }

  private cancelQueries(): void {
    for (const cancellation of this.pendingQueries.values()) cancellation.cancel();
  }
}

/** @param bundleUri Path of the page's script and style sheet, without an extension. */
function createHtml(webview: Webview, bundleUri: Uri, title: string): string {
  const source = webview.cspSource;
  const bundleUrl = webview.asWebviewUri(bundleUri).toString();
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="UTF-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${source}; style-src ${source}; font-src ${source}">
    <title>${title}</title>
    <link rel="stylesheet" href="${bundleUrl}.css">
    <script defer src="${bundleUrl}.js"></script>
  </head>
  <body></body>
</html>`;
}
