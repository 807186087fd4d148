import { Disposable, Range, StatusBarAlignment, ThemeColor, Uri, window, workspace } from 'vscode';
import {
  describeDistance,
  describeIndexing,
  explainTypicality,
  getShortName,
} from '../../server/src/protocol/descriptions.ts';
import {
  escapeIcons,
  formatCount,
  formatDistance,
  joinLabelParts,
  truncateText,
} from '../../server/src/protocol/format.ts';
import type { IndexStatus, MemberPlacement, Placement } from '../../server/src/protocol/index.ts';
import type { Server } from './server.ts';
import { XML_LANGUAGE_IDS } from './xml-documents.ts';

const MAX_NAME_LENGTH = 28;
const MAX_VARIANT_NAME_LENGTH = 22;
const PRIORITY = 101;

interface ItemContent {
  text: string;
  tooltip: string;
  command: string;
}

/** Creates the status bar item that shows the placement of the active document. */
export function createPlacementStatusItem(server: Server): Disposable {
  const item = window.createStatusBarItem('placement', StatusBarAlignment.Right, PRIORITY);
  item.name = 'XRep Cluster';

  const updateItem = (): void => {
    const document = window.activeTextEditor?.document;
    const placement = server.getPlacement(document?.uri);
    if (!placement && !(server.status.state === 'failed' && XML_LANGUAGE_IDS.includes(document?.languageId ?? '')))
      return item.hide();
    const content = describePlacement(server.status, placement);
    Object.assign(item, content, { accessibilityInformation: { label: `XRep: ${content.tooltip}`, role: 'button' } });
    item.show();
  };

  return Disposable.from(
    item,
    window.onDidChangeActiveTextEditor(updateItem),
    server.onDidChangePlacement(updateItem),
    server.onDidChangeStatus(updateItem),
  );
}

/** Creates the status bar item that is visible exactly while a `.xrep.json` is invalid. */
export function createConfigStatusItem(server: Server): Disposable {
  const item = window.createStatusBarItem('configuration', StatusBarAlignment.Right, PRIORITY + 1);
  item.name = 'XRep Configuration';
  item.text = '$(warning) Invalid .xrep.json';
  item.backgroundColor = new ThemeColor('statusBarItem.warningBackground');

  const subscription = server.onDidChangeStatus((status) => {
    if (status.state === 'indexing') return;
    const [error] = status.state === 'ready' ? (status.configErrors ?? []) : [];
    if (!error) return item.hide();
    const uri = Uri.parse(error.uri);
    item.tooltip = `${workspace.asRelativePath(uri)}, line ${error.line + 1}: ${error.message ?? 'invalid'}`;
    const selection = new Range(error.line, 0, error.line, 0);
    item.command = { title: 'Open', command: 'vscode.open', arguments: [uri, { selection }] };
    item.show();
  });
  return Disposable.from(item, subscription);
}

function describePlacement(status: IndexStatus, placement: Placement | undefined): ItemContent {
  if (status.state === 'failed') return { text: '$(error) XRep', tooltip: status.message, command: 'xrep.showLog' };
  switch (placement?.state) {
    case 'member':
      return describeMember(placement);
    case 'unclustered': {
      const { nearest, distance } = placement;
      return {
        text: '$(type-hierarchy-sub) Unclustered',
        tooltip:
          'No other file has this structure.' +
          (nearest ? ` The nearest cluster is ${nearest.name}, at distance ${formatDistance(distance)}.` : ''),
        command: nearest ? 'xrep.showRepresentative' : 'xrep.clusters.focus',
      };
    }
    case 'skipped':
      return {
        text: '$(circle-slash) XRep skipped',
        tooltip: `This file is in no cluster: ${placement.reason}`,
        command: 'xrep.clusters.focus',
      };
    default:
      return {
        text: '$(loading~spin) XRep',
        tooltip: status.state === 'indexing' ? describeIndexing(status) : 'Analysing this file…',
        command: 'xrep.clusters.focus',
      };
  }
}

function describeMember(placement: MemberPlacement): ItemContent {
  const { cluster, variant, distance, isDistanceOutlier } = placement;
  const maxNameLength = MAX_NAME_LENGTH + (cluster.traits === undefined ? 0 : MAX_VARIANT_NAME_LENGTH);
  const label = joinLabelParts(
    truncateText(cluster.name, maxNameLength),
    formatCount(cluster.size, 'file'),
    describeDistance(placement),
    variant && truncateText(getShortName(variant), MAX_VARIANT_NAME_LENGTH),
  );
  const tooltipLines = [
    `${cluster.traits === undefined ? 'Kind' : 'Variant'}: ${cluster.name}, ${formatCount(cluster.size, 'file')}.`,
    `This file is at distance ${formatDistance(distance)} from the representative (0 is the same structure).`,
    explainTypicality(placement, cluster),
    variant && `Variant: ${getShortName(variant)}, ${formatCount(variant.size, 'file')}.`,
  ];
  return {
    text: `$(${isDistanceOutlier ? 'warning' : 'type-hierarchy-sub'}) ${escapeIcons(label)}`,
    tooltip: tooltipLines.filter(Boolean).join('\n'),
    command: 'xrep.showRepresentative',
  };
}
