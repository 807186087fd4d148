import { type ExtensionContext, window } from 'vscode';
import { ClustersView } from './clusters/view.ts';
import { registerCommands } from './commands/register.ts';
import { publishContextKeys } from './context-keys.ts';
import { OutliersView } from './outliers/view.ts';
import { ExplorerPanel } from './panels/explorer.ts';
import { OverviewPanel } from './panels/overview.ts';
import { RepresentativeDocuments } from './representative-documents.ts';
import { Server } from './server.ts';
import { createConfigStatusItem, createPlacementStatusItem } from './status-items.ts';

let activeServer: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel('XRep', { log: true });
  const server = (activeServer = new Server(context.asAbsolutePath('dist/server.js'), log));
  const components = {
    explorer: new ExplorerPanel(context.extensionUri, server),
    overview: new OverviewPanel(context.extensionUri, server),
    documents: new RepresentativeDocuments(server),
    clustersView: new ClustersView(server),
    outliersView: new OutliersView(server, context.workspaceState),
  };
  context.subscriptions.push(
    log,
    server,
    ...Object.values(components),
    createPlacementStatusItem(server),
    createConfigStatusItem(server),
    publishContextKeys(server),
    registerCommands({ server, log, ...components }),
  );
  void server.start();
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
