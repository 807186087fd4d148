import type { VNode } from 'preact';
import { formatCount, formatNumber } from '../../../server/src/protocol/format.ts';
import type { ClusterLabel, NodeReference, NodeValues } from '../../../server/src/protocol/index.ts';
import { IconButton } from '../common/controls.tsx';
import { listFiles } from '../common/host.ts';
import { useQuery } from '../common/use-query.ts';
import { ExpandableList } from './expandable-list.tsx';
import { FilePreview } from './file-list.tsx';
import { getNodeName, getNodePath, type ViewNode } from './view-nodes.ts';

const INITIAL_VALUE_COUNT = 6;

const TYPE_LABELS: Record<NodeValues['type'], string> = {
  boolean: 'Booleans',
  integer: 'Integers',
  decimal: 'Numbers',
  date: 'Dates',
  url: 'URLs',
  string: 'Text',
};

interface Props {
  cluster: ClusterLabel;
  node: ViewNode;
  onClose(): void;
}

/** The selected node, its values, and the members that have or lack it. */
export function NodeDetails({ cluster, node, onClose }: Props): VNode {
  const reference: NodeReference = { clusterId: cluster.id, nodeId: node.id };
  const { result: values } = useQuery('xrep/values', reference);
  const renderFiles = (of: 'having' | 'lacking', preposition: string, fileCount: number): VNode | false => {
    const group = { of, ...reference };
    const title = `Files ${preposition.toLowerCase()} ${getNodePath(node)}`;
    return (
      fileCount > 0 && (
        <>
          <h3>
            {preposition} it{' '}
            <button class="link" title="List them all" onClick={() => listFiles(title, group)}>
              {formatCount(fileCount, 'file')}
            </button>
          </h3>
          <FilePreview group={group} label={`${preposition} it`} />
        </>
      )
    );
  };

  return (
    <section aria-label="Selected node">
      <div class="heading">
        <h2 class="code" title={getNodePath(node)}>
          {getNodeName(node)}
        </h2>
        <IconButton icon="close" label="Clear the Selection" onClick={onClose} />
      </div>
      {node.parent && <p class="muted code path">in {getNodePath(node.parent)}</p>}
      {node.namespace && (
        <p class="muted code path" title="Namespace">
          {node.namespace}
        </p>
      )}
      {values && <ValueList node={node} reference={reference} nodeValues={values} />}
      {node.fileCount === 0 ? (
        <p>None of the {formatCount(cluster.size, 'file')} has it.</p>
      ) : (
        <>
          {renderFiles('having', 'With', node.fileCount)}
          {renderFiles('lacking', 'Without', node.totalFileCount - node.fileCount)}
        </>
      )}
    </section>
  );
}

interface ValueListProps {
  node: ViewNode;
  reference: NodeReference;
  nodeValues: NodeValues;
}

function ValueList({ node, reference, nodeValues }: ValueListProps): VNode {
  const { values, distinctCount } = nodeValues;
  const summary = summarizeValues(nodeValues);
  return (
    <>
      <h3 title={node.parent && `In any ${node.parent.label} of the files that have this node`}>
        Values <span class="muted">{formatNumber(distinctCount)} distinct</span>
      </h3>
      {summary && <p class="value-summary">{summary}</p>}
      <ExpandableList label="Values" initialCount={INITIAL_VALUE_COUNT}>
        {values.map(({ value, fileCount }) => (
          <button
            key={value}
            class="value"
            style={{ '--share': `${(100 * fileCount) / node.fileCount}%` }}
            title={`List the files with “${value}”`}
            onClick={() =>
              listFiles(`Files with ${getNodeName(node)} “${value}”`, { of: 'having', ...reference, value })
            }
          >
            <span class="text code">{value || '(empty)'}</span>{' '}
            <span class="figure">{formatCount(fileCount, 'file')}</span>
          </button>
        ))}
      </ExpandableList>
    </>
  );
}

/** Returns the type, range and role of the values, or the empty string if the list of values says it all. */
function summarizeValues({ values, distinctCount, type, range, role }: NodeValues): string {
  const hasRange = range !== undefined && range[0] !== range[1];
  const typeName = range && type === 'string' ? 'Mostly numbers' : TYPE_LABELS[type];
  const typeLabel = hasRange ? `${typeName} from ${range[0]} to ${range[1]}` : typeName;
  if (role === 'key') return `${typeLabel}, used as identifiers`;
  if (role === 'reference') return `${typeLabel}, used as references`;
  if (range && distinctCount === 1 && values.length === 0) return `Always ${range[0]}`;
  return hasRange || values.length === 0 ? typeLabel : '';
}
