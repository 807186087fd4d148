import type { VNode } from 'preact';
import { formatCount, formatNumber } from '../../../server/src/protocol/format.ts';
import type { FileGroup, NameMatch } from '../../../server/src/protocol/index.ts';
import { listFiles } from '../common/host.ts';
import { ExpandableList } from './expandable-list.tsx';
import { FilePreview } from './file-list.tsx';

const INITIAL_NAME_COUNT = 5;

interface Props {
  clusterId: string;
  total: number;
  matches: NameMatch[];
}

/** The indexed names that match the search, each with its files at any path. The best match also previews them. */
export function SearchResults({ clusterId, total, matches }: Props): VNode {
  const renderMatch = (match: NameMatch, index: number): VNode => {
    const { name, label, namespace, clusterFileCount, workspaceFileCount } = match;
    const clusterGroup: FileGroup = { of: 'name', name, clusterId };
    const workspaceGroup: FileGroup = { of: 'name', name };
    return (
      <div key={name}>
        <div class="name-match">
          <span class="text code" title={namespace ? `${label} in ${namespace}` : label}>
            {label}
          </span>{' '}
          {clusterFileCount > 0 && (
            <button
              class="link"
              title="List the files of this cluster that have it"
              onClick={() => listFiles(`Files of this cluster with ${label}`, clusterGroup)}
            >
              {formatCount(clusterFileCount, 'file')}
            </button>
          )}{' '}
          {workspaceFileCount > clusterFileCount && (
            <button
              class="link"
              title="List all files in the workspace that have it"
              onClick={() => listFiles(`Files with ${label}`, workspaceGroup)}
            >
              {formatNumber(workspaceFileCount)} {clusterFileCount > 0 ? 'in all' : 'elsewhere'}
            </button>
          )}
        </div>
        {index === 0 && (
          <FilePreview group={clusterFileCount > 0 ? clusterGroup : workspaceGroup} label={`Files with ${label}`} />
        )}
      </div>
    );
  };
  return (
    <section class="search-results" aria-label="Search results">
      <div class="heading">
        <h2>{formatCount(total, 'matching name')}</h2>
        {total > matches.length && <span class="muted">first {matches.length}</span>}
      </div>
      <ExpandableList label="Matching names" initialCount={INITIAL_NAME_COUNT}>
        {matches.map(renderMatch)}
      </ExpandableList>
    </section>
  );
}
