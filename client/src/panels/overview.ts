import { ConfigurationTarget, type Uri, workspace } from 'vscode';
import type { OverviewRequest, OverviewState } from '../../../server/src/protocol/webview-messages.ts';
import type { Server } from '../server.ts';
import { Panel } from './panel.ts';

/** The Overview panel. Its page queries thumbnails and variants after it has drawn the kinds. */
export class OverviewPanel extends Panel<'overview', OverviewRequest> {
  constructor(extensionUri: Uri, server: Server) {
    super('overview', 'XRep Overview', extensionUri, server);
  }

  async showPanel(): Promise<void> {
    await this.revealPanel(false);
  }

  protected async loadState(): Promise<OverviewState> {
    const { status } = this.server;
    return { status, overview: status.state === 'ready' ? await this.server.sendRequest('xrep/overview', {}) : null };
  }

  protected async handleRequest({ granularity }: OverviewRequest): Promise<void> {
    const settings = workspace.getConfiguration('xrep');
    // A workspace setting would create .vscode/settings.json, so it is written only if it exists.
    const hasWorkspaceValue = settings.inspect('granularity')?.workspaceValue !== undefined;
    const target = hasWorkspaceValue ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
    await settings.update('granularity', granularity, target);
  }
}
