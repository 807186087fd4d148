import type { ComponentChildren, VNode } from 'preact';
import type { IndexStatus } from '../../../server/src/protocol/index.ts';
import { describeIndexing } from '../../../server/src/protocol/descriptions.ts';
import { runCommand } from './host.ts';

export function Icon({ name }: { name: string }): VNode {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

interface IconButtonProps {
  icon: string;
  label: string;
  isPressed?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, isPressed, onClick }: IconButtonProps): VNode {
  return (
    <button class="icon-button" title={label} aria-label={label} aria-pressed={isPressed} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

/** A full-page message, for when there is no content. */
export function Notice({
  icon,
  title,
  children,
}: {
  icon: string;
  title: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <main class="notice" aria-live="polite">
      <Icon name={icon} />
      <h1>{title}</h1>
      {children}
    </main>
  );
}

export function StatusNotice({ status }: { status: Exclude<IndexStatus, { state: 'ready' }> }): VNode {
  if (status.state === 'indexing') {
    return (
      <Notice icon="type-hierarchy-sub" title={describeIndexing(status)}>
        <progress aria-label="Indexing" {...(status.total > 0 && { value: status.done, max: status.total })} />
      </Notice>
    );
  }
  return (
    <Notice icon="error" title="XRep has stopped">
      <p>{status.message}</p>
      <p class="actions">
        <button class="primary" onClick={() => runCommand('xrep.restart')}>
          Restart Server
        </button>
        <button class="primary" onClick={() => runCommand('xrep.showLog')}>
          Show Log
        </button>
      </p>
    </Notice>
  );
}
