import { Range, type TabGroup, TabInputWebview, Uri, ViewColumn, window } from 'vscode';
import { splitPath } from '../../server/src/protocol/format.ts';
import type { Range as ProtocolRange } from '../../server/src/protocol/index.ts';

/** Returns a column in which an editor does not cover a visible panel. */
export function getEditorColumn(): ViewColumn {
  const { activeTabGroup, all } = window.tabGroups;
  return [activeTabGroup, ...all].find((group) => !isShowingWebview(group))?.viewColumn ?? ViewColumn.Beside;
}

/** Returns a column in which a panel does not cover the active text editor. */
export function getPanelColumn(): ViewColumn {
  return (
    window.tabGroups.all.find(isShowingWebview)?.viewColumn ??
    (window.activeTextEditor ? ViewColumn.Beside : ViewColumn.Active)
  );
}

/** Shows `uri` in the column where it is visible, or else in `getEditorColumn()`, and selects `range`. */
export async function showFile(
  uri: string,
  { range, preserveFocus }: { range?: ProtocolRange | null; preserveFocus?: boolean } = {},
): Promise<void> {
  const fileUri = Uri.parse(uri);
  const editor = window.visibleTextEditors.find(({ document }) => document.uri.toString() === fileUri.toString());
  await window.showTextDocument(fileUri, {
    viewColumn: editor?.viewColumn ?? getEditorColumn(),
    selection: range
      ? new Range(range.start.line, range.start.character, range.end.line, range.end.character)
      : undefined,
    preserveFocus,
  });
}

export function getFileName(uri: string): string {
  return splitPath(Uri.parse(uri).path).fileName;
}

function isShowingWebview(group: TabGroup): boolean {
  return group.activeTab?.input instanceof TabInputWebview;
}
