import { ProgressLocation, Uri, window } from 'vscode';
import type { ClusterLabel, ClusterTarget } from '../../../server/src/protocol/index.ts';
import { getPlacedClusterId, type Server } from '../server.ts';
import { pickCluster } from './pickers.ts';

/** Menus pass a file; CodeLenses, tree rows and panels a cluster or a file; the Command Palette nothing. */
export type CommandArgument = Uri | (Partial<ClusterTarget> & { isFromPage?: boolean }) | undefined;

export interface CommandTarget {
  cluster: ClusterLabel;
  /** The file that selected the cluster. */
  uri?: string;
  /** Whether a webview page, which has the keyboard focus, ran the command. */
  isFromPage?: boolean;
}

/** Returns the file that `argument` names or, without an argument, the active file. */
export function getArgumentUri(argument: CommandArgument): string | undefined {
  if (argument instanceof Uri) return argument.toString();
  return argument ? argument.uri : window.activeTextEditor?.document.uri.toString();
}

/** Returns the cluster of `argument` or of the active file. If there is none, shows a picker with this `title`. */
export async function resolveTarget(
  server: Server,
  argument: CommandArgument,
  title: string,
): Promise<CommandTarget | undefined> {
  const uri = getArgumentUri(argument);
  if (!(await waitForModel(server))) return undefined;
  const { clusterId: givenId, isFromPage } = argument instanceof Uri ? {} : (argument ?? {});
  const clusterId = givenId ?? (uri && (await findClusterId(server, uri)));
  const cluster = clusterId && (await server.sendRequest('xrep/cluster', { clusterId }));
  if (cluster) return { cluster, uri, isFromPage };
  const pickedCluster = await pickCluster(server, title);
  return pickedCluster && { cluster: pickedCluster, isFromPage };
}

/** Waits for the first model. Shows an error and returns false if the server has failed. */
export async function waitForModel(server: Server): Promise<boolean> {
  await window.withProgress({ location: ProgressLocation.Window }, () => server.waitForIndexing());
  if (server.status.state === 'failed') void window.showErrorMessage(`XRep has stopped. ${server.status.message}`);
  return server.status.state === 'ready';
}

async function findClusterId(server: Server, uri: string): Promise<string | undefined> {
  const placedId = getPlacedClusterId(server.getPlacement(Uri.parse(uri)));
  if (placedId) return placedId;
  const group = (await server.sendRequest('xrep/listing', { uri }))?.group;
  return group?.of === 'cluster' ? group.id : undefined;
}
