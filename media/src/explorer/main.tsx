import '../../styles/common.css';
import '../../styles/explorer.css';
import '../../styles/tree.css';
import { render, type VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Notice, StatusNotice } from '../common/controls.tsx';
import { persistValue, runCommand } from '../common/host.ts';
import { usePageState } from '../common/use-page-state.ts';
import { ModelVersion } from '../common/use-query.ts';
import { Explorer } from './explorer.tsx';

function ExplorerPage(): VNode | null {
  const { state, modelVersion } = usePageState<'explorer'>();
  useEffect(() => {
    if (state) persistValue('selection', state.selection);
  }, [state]);

  if (!state) return null;
  const { status, view } = state;
  if (status.state !== 'ready') return <StatusNotice status={status} />;
  if (!view) {
    return (
      <Notice icon="type-hierarchy-sub" title="This cluster no longer exists">
        <p>Its files, or the options, have changed.</p>
        <button class="primary" onClick={() => runCommand('xrep.showRepresentative')}>
          Choose a Cluster
        </button>
      </Notice>
    );
  }
  return (
    <ModelVersion.Provider value={modelVersion}>
      <Explorer key={view.cluster.id} {...state} view={view} />
    </ModelVersion.Provider>
  );
}

render(<ExplorerPage />, document.body);
