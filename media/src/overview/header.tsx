import type { VNode } from 'preact';
import { formatCount, formatNumber } from '../../../server/src/protocol/format.ts';
import type { Granularity, Overview } from '../../../server/src/protocol/index.ts';
import { Icon } from '../common/controls.tsx';
import { listFiles, runCommand, sendRequest } from '../common/host.ts';

const GRANULARITY_LABELS: [Granularity, string][] = [
  ['kind', 'Kinds'],
  ['variant', 'Variants'],
];

export function Header({ overview, variantCount }: { overview: Overview; variantCount: number }): VNode {
  const { fileCount, kinds, outlierCount, granularity, isGranularityFixed } = overview;
  const renderListLink = (of: 'unclustered' | 'skipped', title: string): VNode | false =>
    overview[`${of}Count`] > 0 && (
      <button class="link" onClick={() => listFiles(title, { of })}>
        {formatNumber(overview[`${of}Count`])} {of}
      </button>
    );

  return (
    <header>
      <h1>
        {formatCount(fileCount, 'XML file')} of {formatCount(kinds.length, 'kind')}
      </h1>
      <div
        class="switch"
        role="group"
        aria-label="Granularity"
        title={isGranularityFixed ? 'Set by .xrep.json' : 'What counts as a cluster'}
      >
        {isGranularityFixed && <Icon name="lock" />}
        {GRANULARITY_LABELS.map(([value, label]) => (
          <button
            key={value}
            aria-pressed={value === granularity}
            disabled={isGranularityFixed}
            onClick={() => sendRequest({ type: 'setGranularity', granularity: value })}
          >
            {label}
          </button>
        ))}
      </div>
      <p class="metadata">
        {outlierCount > 0 ? (
          <button class="link" onClick={() => runCommand('xrep.outliers.focus')}>
            <Icon name="warning" /> {formatCount(outlierCount, 'outlier')}
          </button>
        ) : (
          <span>No outliers</span>
        )}
        {renderListLink('unclustered', 'Files that are the only one of their kind')}
        {renderListLink('skipped', 'Files that are unreadable, ill-formed or over a limit')}
        {variantCount > 0 && <span>{formatCount(variantCount, 'variant')}</span>}
      </p>
    </header>
  );
}
