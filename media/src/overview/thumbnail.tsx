import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ThumbnailNode } from '../../../server/src/protocol/index.ts';
import type { Size } from '../common/geometry.ts';
import { layOutThumbnail, MARKER_WIDTH } from './thumbnail-layout.ts';

const PADDING = { x: 7, y: 2 };

/** Draws as many of `nodes` as fit legibly. */
export function Thumbnail({ nodes, width, height }: Size & { nodes: ThumbnailNode[] }): VNode | null {
  const positionedNodes = useMemo(
    () => layOutThumbnail(nodes, { width: width - 2 * PADDING.x, height: height - 2 * PADDING.y }),
    [nodes, width, height],
  );
  // A root alone would only repeat the tile's name.
  if (positionedNodes.length < 2) return null;
  return (
    <svg
      class="thumbnail"
      width={width}
      height={height}
      viewBox={`${-PADDING.x} ${-PADDING.y} ${width} ${height}`}
      aria-hidden="true"
    >
      <path d={positionedNodes.map(({ edgePath }) => edgePath).join('')} />
      {positionedNodes.map(({ x, y, label, node }) => (
        <g
          key={node.index}
          class={`${node.isAttribute ? 'attribute' : ''} ${node.isDiscriminative ? 'discriminative' : ''}`}
          transform={`translate(${x} ${y})`}
        >
          <circle r={2.5} />
          <text x={MARKER_WIDTH}>{label}</text>
        </g>
      ))}
    </svg>
  );
}
