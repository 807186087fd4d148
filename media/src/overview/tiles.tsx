import { Fragment, type VNode } from 'preact';
import { getShortName } from '../../../server/src/protocol/descriptions.ts';
import { formatCount, formatNumber, joinLabelParts } from '../../../server/src/protocol/format.ts';
import type { ClusterSummary, ThumbnailNode } from '../../../server/src/protocol/index.ts';
import type { KindGroup } from '../../../server/src/protocol/kind-groups.ts';
import { Icon } from '../common/controls.tsx';
import { type Rectangle, type Size, toPositionStyle } from '../common/geometry.ts';
import { countCells } from '../common/text-metrics.ts';
import { describeCluster, OutlierBadge, showRepresentative } from './cluster-parts.tsx';
import { Thumbnail } from './thumbnail.tsx';
import { type Tile, TILE_GAP } from './treemap-layout.ts';

/** A smaller tile has no thumbnail, and wraps its name. */
const MIN_FULL_TILE_SIZE: Size = { width: 124, height: 86 };
/** A narrower tile wraps a long name in place of showing a thumbnail. */
const MIN_TRUNCATED_TITLE_TILE_WIDTH = 220;
/** An upper estimate of the mean character width in such a tile's title. */
const TITLE_CHARACTER_WIDTH = 7.5;
const TITLE_PADDING = 20;
/** These heights must equal those in overview.css. */
const TITLE_HEIGHT = 46;
const KIND_LINE_HEIGHT = 16;
const VARIANT_BAR_HEIGHTS = { labeled: 30, thin: 13 };
const MIN_LABELED_BAR_TILE_HEIGHT = 200;

/** Returns whether the tile is too small for a thumbnail, or is small and needs several lines for `name`. */
export function isCompactTile({ width, height }: Size, name: string): boolean {
  const isNameTruncated = countCells(name) * TITLE_CHARACTER_WIDTH > width - TITLE_PADDING;
  if (isNameTruncated && width < MIN_TRUNCATED_TITLE_TILE_WIDTH) return true;
  return width < MIN_FULL_TILE_SIZE.width || height < MIN_FULL_TILE_SIZE.height;
}

/** Returns the size of the area below a tile's title. */
export function getContentSize({ width, height }: Size): Size {
  return { width: width - 2 * TILE_GAP, height: height - TITLE_HEIGHT - TILE_GAP };
}

interface ClusterTileProps {
  cluster: ClusterSummary;
  bounds: Rectangle;
  style?: Record<string, number>;
  thumbnails: Record<string, ThumbnailNode[] | undefined>;
  variants?: ClusterSummary[];
  /** If present, these replace the thumbnail and the variant bar. */
  variantTiles?: Tile<ClusterSummary>[];
}

export function ClusterTile({
  cluster,
  bounds,
  style,
  thumbnails,
  variants = [],
  variantTiles,
}: ClusterTileProps): VNode {
  const isCompact = isCompactTile(bounds, getShortName(cluster)) && !variantTiles;
  const hasVariantBar = variants.length > 0 && !isCompact && !variantTiles;
  const barStyle = bounds.height < MIN_LABELED_BAR_TILE_HEIGHT ? 'thin' : 'labeled';
  const { width, height } = getContentSize(bounds);
  const thumbnail = isCompact || variantTiles ? undefined : thumbnails[cluster.id];
  return (
    <div class={`tile ${isCompact ? 'compact' : ''}`} style={{ ...toPositionStyle(bounds), ...style }}>
      <button
        class="tile-button"
        title={describeCluster(cluster)}
        aria-label={describeCluster(cluster)}
        onClick={() => showRepresentative(cluster)}
      >
        <span class="title">{isCompact ? insertWordBreaks(getShortName(cluster)) : getShortName(cluster)}</span>
        <span class="count">
          {formatCount(cluster.size, 'file')}
          {variants.length > 0 && <span> · {formatCount(variants.length, 'variant')}</span>}
        </span>
        {thumbnail && (
          <Thumbnail
            nodes={thumbnail}
            width={width}
            height={height - (hasVariantBar ? VARIANT_BAR_HEIGHTS[barStyle] : 0)}
          />
        )}
      </button>
      <OutlierBadge cluster={cluster} />
      {hasVariantBar && <VariantBar variants={variants} barStyle={barStyle} />}
      {variantTiles && (
        <div class="variant-tiles">
          {variantTiles.map(({ item, ...variantBounds }) => (
            <ClusterTile
              key={item.id}
              cluster={item}
              bounds={variantBounds}
              thumbnails={item.id === cluster.id ? {} : thumbnails}
            />
          ))}
        </div>
      )}
    </div>
  );
}

interface GroupTileProps {
  group: KindGroup;
  bounds: Rectangle;
  onOpen(group: KindGroup): void;
}

/** A tile for several kinds, which lists the largest of them. */
export function GroupTile({ group, bounds, onOpen }: GroupTileProps): VNode {
  const { name, kinds, size, outlierCount } = group;
  const kindCount = formatCount(kinds.length, 'kind');
  const counts = joinLabelParts(!name.startsWith(formatNumber(kinds.length)) && kindCount, formatCount(size, 'file'));
  const label = joinLabelParts(`Open ${name}`, counts, outlierCount > 0 && formatCount(outlierCount, 'outlier'));
  const lineCount = Math.floor(getContentSize(bounds).height / KIND_LINE_HEIGHT);
  const isCompact = lineCount < 2;
  const listedKinds = isCompact ? [] : kinds.slice(0, kinds.length > lineCount ? lineCount - 1 : lineCount);
  return (
    <div class={`tile group ${isCompact ? 'compact' : ''}`} style={toPositionStyle(bounds)}>
      <button class="tile-button" title={label} aria-label={label} onClick={() => onOpen(group)}>
        <span class="title">
          <Icon name="library" /> {name}
        </span>
        <span class="count">
          {outlierCount > 0 && <Icon name="warning" />} {counts}
        </span>
        <span class="kind-list">
          {listedKinds.map((kind) => (
            <span key={kind.id}>{kind.name}</span>
          ))}
          {!isCompact && listedKinds.length < kinds.length && (
            <span class="link">{formatNumber(kinds.length - listedKinds.length)} more</span>
          )}
        </span>
      </button>
    </div>
  );
}

function VariantBar({ variants, barStyle }: { variants: ClusterSummary[]; barStyle: string }): VNode {
  return (
    <div class={`variant-bar ${barStyle}`}>
      {variants.map((variant) => (
        <button
          key={variant.id}
          style={{ flexGrow: variant.size }}
          title={describeCluster(variant)}
          aria-label={describeCluster(variant)}
          onClick={() => showRepresentative(variant)}
        >
          <span>{getShortName(variant)}</span>
        </button>
      ))}
    </div>
  );
}

/** Allows line breaks between the words of `camelCase`, and after a dot, a slash or an underscore. */
function insertWordBreaks(name: string): VNode[] {
  return name.split(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L}[./_])/u).map((word, index) => (
    <Fragment key={index}>
      {word}
      <wbr />
    </Fragment>
  ));
}
