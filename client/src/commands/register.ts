import { commands, Disposable, type LogOutputChannel, window } from 'vscode';
import type { ClusterTarget, Range } from '../../../server/src/protocol/index.ts';
import type { ClustersView } from '../clusters/view.ts';
import { getFileName, showFile } from '../editors.ts';
import type { GroupRow } from '../outliers/rows.ts';
import type { OutliersView } from '../outliers/view.ts';
import type { ExplorerPanel } from '../panels/explorer.ts';
import type { OverviewPanel } from '../panels/overview.ts';
import type { RepresentativeDocuments } from '../representative-documents.ts';
import type { Server } from '../server.ts';
import { exportSchema } from './export-schema.ts';
import { createNewFile } from './new-file.ts';
import { pickCluster, pickFile } from './pickers.ts';
import { type CommandArgument, type CommandTarget, getArgumentUri, resolveTarget, waitForModel } from './target.ts';

interface Components {
  server: Server;
  log: LogOutputChannel;
  explorer: ExplorerPanel;
  overview: OverviewPanel;
  documents: RepresentativeDocuments;
  clustersView: ClustersView;
  outliersView: OutliersView;
}

export function registerCommands(components: Components): Disposable {
  const { server, log, explorer, overview, documents, clustersView, outliersView } = components;
  const createClusterHandler =
    (title: string, runCommand: (target: CommandTarget) => Promise<void>) => async (argument: CommandArgument) => {
      const target = await resolveTarget(server, argument ?? explorer.getActiveTarget(), title);
      if (target) await runCommand(target);
    };
  /** Without a file of its own, a command takes the root element of a forest from the last active file. */
  const toClusterTarget = ({ cluster, uri }: CommandTarget): ClusterTarget => ({
    clusterId: cluster.id,
    uri: uri ?? explorer.lastActiveUri?.toString(),
  });
  const createGroupHandler =
    (serverCommand: string) =>
    ({ group: { uri, rule, keys } }: GroupRow) =>
      commands.executeCommand(serverCommand, { uri, rule, keys, scope: 'workspace' });

  const handlers: Record<string, (argument: never) => unknown> = {
    showRepresentative: createClusterHandler('Show Representative', ({ cluster, uri, isFromPage }) =>
      explorer.showSelection({ clusterId: cluster.id, uri }, isFromPage),
    ),
    openRepresentative: createClusterHandler('Open Representative as XML', ({ cluster }) =>
      documents.openDocument(cluster),
    ),
    newFile: createClusterHandler('New File from Representative', (target) =>
      createNewFile(server, toClusterTarget(target)),
    ),
    exportSchema: createClusterHandler('Export Schema', ({ cluster }) => exportSchema(server, cluster)),
    goToTypical: createClusterHandler('Go to Most Typical Member', async (target) => {
      const file = await server.sendRequest('xrep/typicalMember', toClusterTarget(target));
      if (file) await showFile(file.uri);
    }),
    compare: createClusterHandler('Compare Clusters', async ({ cluster, isFromPage }) => {
      const other = await pickCluster(server, `Compare ${cluster.name} with…`, cluster.id);
      if (other) await explorer.showSelection({ clusterId: cluster.id, comparedId: other.id }, isFromPage);
    }),
    findSimilar: (argument: CommandArgument) => findSimilarFiles(server, getArgumentUri(argument)),
    // The focus stays in the tree view, as it does in VS Code's own views.
    openFile: ({ uri, range }: { uri: string; range?: Range }) => showFile(uri, { range, preserveFocus: true }),
    showOverview: () => overview.showPanel(),
    filterClusters: () => clustersView.editFilter(),
    clearClusterFilter: () => clustersView.setFilter(''),
    showHints: () => outliersView.setIncludeHints(true),
    hideHints: () => outliersView.setIncludeHints(false),
    fixGroup: createGroupHandler('xrep.fixAll'),
    acceptGroup: createGroupHandler('xrep.acceptEverywhere'),
    disableGroupRule: createGroupHandler('xrep.disableRule'),
    rescan: () => (server.status.state === 'failed' ? server.restart() : server.sendRequest('xrep/rescan', {})),
    restart: () => server.restart(),
    showLog: () => log.show(),
  };
  return Disposable.from(
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(`xrep.${name}`, handler)),
  );
}

async function findSimilarFiles(server: Server, uri: string | undefined): Promise<void> {
  if (!uri) return void window.showInformationMessage('Open an XML file to find others like it.');
  if (!(await waitForModel(server))) return;
  await pickFile(server, { of: 'similar', uri }, `Files with a structure like ${getFileName(uri)}`);
}
