import { Disposable, EventEmitter, type TextDocumentContentProvider, Uri, window, workspace } from 'vscode';
import type { ClusterLabel } from '../../server/src/protocol/index.ts';
import { getEditorColumn } from './editors.ts';
import type { Server } from './server.ts';

const SCHEME = 'xrep';

/** Provides representatives as read-only XML documents, which are updated with the model. */
export class RepresentativeDocuments implements TextDocumentContentProvider, Disposable {
  private readonly server: Server;
  private readonly changeEmitter = new EventEmitter<Uri>();
  private readonly subscriptions: Disposable;

  readonly onDidChange = this.changeEmitter.event;

  constructor(server: Server) {
    this.server = server;
    this.subscriptions = Disposable.from(
      workspace.registerTextDocumentContentProvider(SCHEME, this),
      server.onDidChangeStatus(({ state }) => {
        if (state !== 'ready') return;
        for (const { uri } of workspace.textDocuments) if (uri.scheme === SCHEME) this.changeEmitter.fire(uri);
      }),
    );
  }

  async openDocument({ id, name }: ClusterLabel): Promise<void> {
    const uri = Uri.from({ scheme: SCHEME, path: `/${name.replace(/[\\/]/g, ' ')} (representative).xml`, query: id });
    await window.showTextDocument(uri, { viewColumn: getEditorColumn() });
  }

  async provideTextDocumentContent({ query }: Uri): Promise<string> {
    await this.server.waitForIndexing();
    const text = await this.server.sendRequest('xrep/representativeXml', { clusterId: query });
    return text ?? '<!-- This cluster no longer exists. -->\n';
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
