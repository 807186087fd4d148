import type { VNode } from 'preact';
import { formatCount } from '../../../server/src/protocol/format.ts';
import type { RepresentativeView } from '../../../server/src/protocol/index.ts';
import type { PageCommand } from '../../../server/src/protocol/webview-messages.ts';
import { Icon, IconButton } from '../common/controls.tsx';
import { listFiles, runCommand, sendRequest } from '../common/host.ts';

const COMMAND_BUTTONS: [command: PageCommand, icon: string, label: string][] = [
  ['xrep.openRepresentative', 'code', 'Open as XML'],
  ['xrep.newFile', 'new-file', 'New File from Representative'],
  ['xrep.exportSchema', 'export', 'Export Schema'],
  ['xrep.compare', 'git-compare', 'Compare with Another Cluster'],
  ['xrep.showOverview', 'dashboard', 'Show Overview'],
];

export function Header({ view: { cluster, kind }, isPinned }: { view: RepresentativeView; isPinned: boolean }): VNode {
  const { id, name, size, outlierCount } = cluster;
  return (
    <header>
      <h1 title={name}>{name}</h1>
      <div class="buttons">
        {COMMAND_BUTTONS.map(([command, icon, label]) => (
          <IconButton key={command} icon={icon} label={label} onClick={() => runCommand(command, id)} />
        ))}
        <IconButton
          icon={isPinned ? 'pinned' : 'pin'}
          label="Pin, and Stop Following the Editor"
          isPressed={isPinned}
          onClick={() => sendRequest({ type: 'pin', isPinned: !isPinned })}
        />
      </div>
      <p class="metadata">
        <button class="link" onClick={() => listFiles(`Files of ${name}`, { of: 'cluster', id })}>
          {formatCount(size, 'file')}
        </button>
        {outlierCount > 0 && (
          <button class="link" onClick={() => listFiles(`Outliers of ${name}`, { of: 'outliers', id })}>
            <Icon name="warning" /> {formatCount(outlierCount, 'outlier')}
          </button>
        )}
        {kind && (
          <span>
            Variant of{' '}
            <button class="link" onClick={() => runCommand('xrep.showRepresentative', kind.id)}>
              {kind.name}
            </button>
          </span>
        )}
      </p>
    </header>
  );
}
