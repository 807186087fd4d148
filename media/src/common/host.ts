/** The page's channel to its panel in the extension host. */

import type { FileGroup } from '../../../server/src/protocol/index.ts';
import type { PageCommand, PageRequest, PanelMessage } from '../../../server/src/protocol/webview-messages.ts';

const api = acquireVsCodeApi<Record<string, unknown>>();

export function sendRequest(request: PageRequest): void {
  api.postMessage(request);
}

export function runCommand(command: PageCommand, clusterId?: string): void {
  sendRequest({ type: 'command', command, clusterId });
}

/** Shows the files of `group` in a picker with this `title`. */
export function listFiles(title: string, group: FileGroup): void {
  sendRequest({ type: 'listFiles', title, group });
}

/** Calls `listener` with each message from the panel. Returns a function that removes it. */
export function subscribeToPanel(listener: (message: PanelMessage) => void): () => void {
  const handleMessage = ({ data }: MessageEvent): void => listener(data);
  addEventListener('message', handleMessage);
  return () => removeEventListener('message', handleMessage);
}

/** VS Code destroys a hidden page, and retains only the values that are persisted here. */
export function persistValue(key: string, value: unknown): void {
  api.setState({ ...api.getState(), [key]: value });
}

export function getPersistedValue<Value>(key: string): Value | undefined {
  return api.getState()?.[key] as Value | undefined;
}
