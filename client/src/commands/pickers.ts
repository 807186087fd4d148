import { CancellationTokenSource, type QuickPickItem, ThemeIcon, window } from 'vscode';
import { describeOutlier } from '../../../server/src/protocol/descriptions.ts';
import {
  escapeIcons,
  formatCount,
  formatDistance,
  formatNumber,
  joinLabelParts,
  splitPath,
} from '../../../server/src/protocol/format.ts';
import type { ClusterLabel, FileEntry, FileGroup } from '../../../server/src/protocol/index.ts';
import { showFile } from '../editors.ts';
import type { Server } from '../server.ts';

const MAX_FILE_COUNT = 10_000;

type ClusterItem = QuickPickItem & { cluster: ClusterLabel };

/** Lets the user choose a cluster other than `excludedId`. Kinds are listed at once, and variants when they arrive. */
export async function pickCluster(
  server: Server,
  title: string,
  excludedId?: string,
): Promise<ClusterLabel | undefined> {
  const kinds = (await server.sendRequest('xrep/overview', {}))?.kinds ?? [];
  if (kinds.length === 0) {
    void window.showInformationMessage('XRep has no clusters here: it needs two XML files of a similar structure.');
    return undefined;
  }
  const createItems = (variantsByKindId: Record<string, ClusterLabel[]> | null): ClusterItem[] =>
    kinds
      .flatMap((kind) => [kind, ...(variantsByKindId?.[kind.id] ?? [])])
      .filter(({ id }) => id !== excludedId)
      .map(toClusterItem);

  const picker = window.createQuickPick<ClusterItem>();
  Object.assign(picker, { title, placeholder: 'Choose a kind or a variant', items: createItems(null), busy: true });
  const { promise, resolve } = Promise.withResolvers<ClusterLabel | undefined>();
  picker.onDidAccept(() => resolve(picker.selectedItems[0]?.cluster));
  picker.onDidHide(() => resolve(undefined));
  picker.show();

  const cancellation = new CancellationTokenSource();
  const kindIds = kinds.map(({ id }) => id);
  void server.sendRequest('xrep/variants', { kindIds }, cancellation.token).then((variantsByKindId) => {
    if (cancellation.token.isCancellationRequested) return;
    const activeId = picker.activeItems[0]?.cluster.id;
    picker.items = createItems(variantsByKindId);
    picker.activeItems = picker.items.filter(({ cluster }) => cluster.id === activeId);
    picker.busy = false;
    if (picker.items.length === 0) picker.placeholder = 'This workspace has no other cluster';
  });
  try {
    return await promise;
  } finally {
    cancellation.cancel();
    picker.dispose();
  }
}

/** Lets the user choose a file of `group`, and opens it. */
export async function pickFile(server: Server, group: FileGroup, title: string): Promise<void> {
  const page = await server.sendRequest('xrep/files', { group, offset: 0, limit: MAX_FILE_COUNT });
  if (!page?.total) return void window.showInformationMessage('XRep found no such files in this workspace.');
  const { files, total } = page;
  const placeHolder =
    (files.length < total ? `The first ${formatNumber(files.length)} of ` : '') + formatCount(total, 'file');
  const items = files.map((file) => toFileItem(file, group));
  const choice = await window.showQuickPick(items, { title, placeHolder, matchOnDescription: true });
  if (choice) await openGroupFile(server, choice.uri, group);
}

/** Opens `uri`, at the node or name that `group` selects by, if any. */
export async function openGroupFile(server: Server, uri: string, group: FileGroup | undefined): Promise<void> {
  const hasTarget = group?.of === 'having' || group?.of === 'lacking' || group?.of === 'name';
  await showFile(uri, { range: hasTarget ? await server.sendRequest('xrep/locate', { uri, target: group }) : null });
}

function toClusterItem(cluster: ClusterLabel): ClusterItem {
  return {
    cluster,
    label: escapeIcons(cluster.name),
    description: formatCount(cluster.size, 'file'),
    iconPath: new ThemeIcon(cluster.traits === undefined ? 'type-hierarchy-sub' : 'versions'),
  };
}

function toFileItem(file: FileEntry, group: FileGroup): QuickPickItem & { uri: string } {
  const { directory, fileName } = splitPath(file.path);
  const outlierReason = describeOutlier(file);
  const distance = file.distance !== undefined && `distance ${formatDistance(file.distance)}`;
  const cluster = file.clusterName && `${group.of === 'unclustered' ? 'nearest' : 'kind'}: ${file.clusterName}`;
  return {
    uri: file.uri,
    label: escapeIcons(fileName),
    description: escapeIcons(joinLabelParts(directory, file.reason, distance, outlierReason, cluster)),
    iconPath: new ThemeIcon(outlierReason ? 'warning' : 'code'),
  };
}
