import type { VNode } from 'preact';
import { formatCount, formatDistance } from '../../../server/src/protocol/format.ts';
import type { RepresentativeView } from '../../../server/src/protocol/index.ts';
import { runCommand } from '../common/host.ts';
import { FileList } from './file-list.tsx';

/** Beyond this distance, the marker's label is drawn on its left. */
const MAX_RIGHT_LABEL_DISTANCE = 0.6;

/** The distribution of the members' distances, and the farthest members. */
export function Members({ view }: { view: RepresentativeView }): VNode {
  const { cluster, farthestFiles } = view;
  return (
    <section aria-label="Members">
      <div class="heading">
        <h2>Files by distance</h2>
        <button class="link" onClick={() => runCommand('xrep.goToTypical', cluster.id)}>
          Most typical
        </button>
      </div>
      <Histogram view={view} />
      {farthestFiles.length > 0 ? (
        <h3>Farthest</h3>
      ) : (
        <p class="muted">Every file has exactly the typical structure.</p>
      )}
      <FileList files={farthestFiles} label="Farthest" />
    </section>
  );
}

function Histogram({ view: { histogram, outlierThreshold, cluster, overlay } }: { view: RepresentativeView }): VNode {
  const markerDistance = overlay?.type === 'document' ? overlay.distance : undefined;
  const hasMarker = markerDistance !== undefined;
  const maxCount = Math.max(...histogram);
  const toCssPercentage = (fraction: number): string => `${100 * fraction}%`;
  const formatBinStart = (bin: number): string => formatDistance(bin / histogram.length);
  const description =
    `Histogram of distances. The mean is ${formatDistance(cluster.meanDistance)}.` +
    (hasMarker ? ` This file is at ${formatDistance(markerDistance)}.` : '');
  return (
    <div class={`histogram ${hasMarker ? 'has-marker' : ''}`} role="img" aria-label={description}>
      <div class="bars">
        {outlierThreshold < 1 && (
          <span class="outlier-range" style={{ left: toCssPercentage(outlierThreshold) }}>
            far
          </span>
        )}
        {histogram.map((count, bin) => (
          <span
            key={bin}
            class="bin"
            title={`${formatBinStart(bin)} to ${formatBinStart(bin + 1)}: ${formatCount(count, 'file')}`}
          >
            {count > 0 && <span style={{ height: toCssPercentage(count / maxCount) }} />}
          </span>
        ))}
        {hasMarker && (
          <span
            class={`marker ${markerDistance > MAX_RIGHT_LABEL_DISTANCE ? 'left-label' : ''}`}
            style={{ left: toCssPercentage(markerDistance) }}
          >
            <span>this file</span>
          </span>
        )}
      </div>
      <div class="axis">
        <span>0 same</span>
        <span>nothing shared 1</span>
      </div>
    </div>
  );
}
