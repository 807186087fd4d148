import '../../styles/common.css';
import '../../styles/overview.css';
import { render, type VNode } from 'preact';
import { Notice, StatusNotice } from '../common/controls.tsx';
import { usePageState } from '../common/use-page-state.ts';
import { ModelVersion } from '../common/use-query.ts';
import { OverviewContent } from './overview.tsx';

function OverviewPage(): VNode | null {
  const { state, modelVersion } = usePageState<'overview'>();
  if (!state) return null;
  const { status, overview } = state;
  if (status.state !== 'ready') return <StatusNotice status={status} />;
  if (!overview) return null;
  if (overview.kinds.length === 0) {
    return (
      <Notice icon="type-hierarchy-sub" title="Nothing to compare yet">
        <p>
          {overview.workspaceFolderCount === 0
            ? 'Open a folder that holds XML files.'
            : 'A cluster needs at least two XML files of a similar structure.'}
        </p>
      </Notice>
    );
  }
  return (
    <ModelVersion.Provider value={modelVersion}>
      <OverviewContent overview={overview} />
    </ModelVersion.Provider>
  );
}

render(<OverviewPage />, document.body);
