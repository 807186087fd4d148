import { useEffect, useState } from 'preact/hooks';
import type { PageStates } from '../../../server/src/protocol/webview-messages.ts';
import { sendRequest, subscribeToPanel } from './host.ts';

interface VersionedState<State> {
  state?: State;
  /** Increases with every change of the server's status. Provide it as `ModelVersion`. */
  modelVersion: number;
}

/** Returns the page's state. While the server reindexes, it returns the last `ready` state. */
export function usePageState<Page extends keyof PageStates>(): VersionedState<PageStates[Page]> {
  const [versionedState, setVersionedState] = useState<VersionedState<PageStates[Page]>>({ modelVersion: 0 });
  useEffect(() => {
    let modelVersion = 0;
    let lastStatusKey = '';
    let isShowingModel = false;
    const unsubscribe = subscribeToPanel((message) => {
      if (message.type !== 'state') return;
      const { status } = message.state;
      const statusKey = JSON.stringify(status);
      if (statusKey !== lastStatusKey) modelVersion++;
      lastStatusKey = statusKey;
      if (status.state === 'indexing' && isShowingModel) return;
      isShowingModel = status.state === 'ready';
      setVersionedState({ state: message.state as PageStates[Page], modelVersion });
    });
    sendRequest({ type: 'ready' });
    return unsubscribe;
  }, []);
  return versionedState;
}
