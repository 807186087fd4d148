import type { VNode } from 'preact';
import { describeOutlier } from '../../../server/src/protocol/descriptions.ts';
import {
  abbreviateDirectories,
  formatDistance,
  joinLabelParts,
  splitPath,
} from '../../../server/src/protocol/format.ts';
import type { FileEntry, FileGroup } from '../../../server/src/protocol/index.ts';
import { Icon } from '../common/controls.tsx';
import { sendRequest } from '../common/host.ts';
import { useQuery } from '../common/use-query.ts';

const PREVIEW_FILE_COUNT = 3;
/** Number of characters of a file name and its directory that fit on one line. */
const MAX_LINE_LENGTH = 22;

interface Props {
  files: FileEntry[];
  label: string;
  /** The group of `files`, which determines the position at which they open. */
  group?: FileGroup;
}

export function FileList({ files, label, group }: Props): VNode {
  const directories = abbreviateDirectories(files.map(({ path }) => path));
  const filesByName = Map.groupBy(files, ({ path }) => splitPath(path).fileName);
  return (
    <ul class="list" aria-label={label}>
      {files.map((file, index) => {
        const { fileName } = splitPath(file.path);
        const hasDirectoryLine =
          filesByName.get(fileName)!.length > 1 && fileName.length + directories[index].length > MAX_LINE_LENGTH;
        const outlierReason = describeOutlier(file);
        return (
          <li key={file.uri}>
            <button
              title={joinLabelParts(file.path, outlierReason)}
              onClick={() => sendRequest({ type: 'openFile', uri: file.uri, group })}
            >
              <Icon name={outlierReason ? 'warning' : 'file'} />
              <span class="file-name">{fileName}</span>{' '}
              <span class={`text muted ${hasDirectoryLine ? 'distinguishing' : ''}`}>{directories[index]}</span>
              {file.distance !== undefined && (
                <span class="figure" title="Distance">
                  {formatDistance(file.distance)}
                </span>
              )}
            </button>
          </li>
        );
      })}
    </ul>
  );
}

/** Lists the first files of `group`. */
export function FilePreview({ group, label }: { group: FileGroup; label: string }): VNode {
  const { result } = useQuery('xrep/files', { group, offset: 0, limit: PREVIEW_FILE_COUNT });
  return <FileList files={result?.files ?? []} label={label} group={group} />;
}
