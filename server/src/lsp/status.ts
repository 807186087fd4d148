import { MessageType, type Connection, type WorkDoneProgressServerReporter } from 'vscode-languageserver';
import { formatProgress, type Progress } from '../protocol/format.ts';
import type { IndexStatus } from '../protocol/index.ts';
import { showMessage } from './messages.ts';
import type { Session } from './session.ts';
import { toUri } from './uris.ts';

/** Reports indexing as standard work-done progress, and logs a failure. */
export function reportProgress(connection: Connection, session: Session): void {
  let reporter: Promise<WorkDoneProgressServerReporter | undefined> | undefined;
  const beginProgress = async (): Promise<WorkDoneProgressServerReporter> => {
    const created = await connection.window.createWorkDoneProgress();
    created.begin('XRep', 0);
    return created;
  };
  const endProgress = (): void => {
    void reporter?.then((active) => active?.done());
    reporter = undefined;
  };

  session.on('progress', (progress) => {
    const percentage = Math.floor((100 * countReadFiles(progress)) / (progress.total || 1));
    reporter ??= beginProgress().catch(() => undefined);
    void reporter.then((active) => active?.report(percentage, formatProgress(progress)));
  });
  session.on('idle', endProgress);
  session.on('failure', (details) => {
    connection.console.error(details);
    endProgress();
  });
}

/** Sends `xrep/status`, for a client that displays it. */
export function sendIndexStatus(connection: Connection, session: Session): void {
  let revision = 0;
  let isIndexing = false;
  const sendStatus = (status: IndexStatus): void => {
    isIndexing = status.state === 'indexing';
    void connection.sendNotification('xrep/status', status);
  };

  session.on('progress', (progress) =>
    sendStatus({ state: 'indexing', done: countReadFiles(progress), total: progress.total }),
  );
  session.on('idle', (hasNewSnapshot) => {
    if (!hasNewSnapshot && !isIndexing) return;
    const configErrors = session.configErrors.map(({ file, position, reason }) => ({
      uri: toUri(file),
      line: position.line,
      message: reason,
    }));
    sendStatus({ state: 'ready', revision: hasNewSnapshot ? ++revision : revision, configErrors });
  });
  session.on('failure', (details) => sendStatus({ state: 'failed', message: details.split('\n')[0] }));
}

/** Shows failures as messages, for a client that does not display `xrep/status`. */
export function showStatusMessages(connection: Connection, session: Session): void {
  let hadConfigError = false;
  session.on('snapshot', () => {
    const error = session.configErrors.at(0);
    if (error && !hadConfigError)
      showMessage(
        connection,
        MessageType.Warning,
        `XRep ignores ${error.file}: line ${error.position.line + 1}: ${error.reason}`,
      );
    hadConfigError = error !== undefined;
  });
  session.on('failure', (details) =>
    showMessage(connection, MessageType.Error, `XRep could not index: ${details.split('\n')[0]}`),
  );
}

function countReadFiles({ stage, done, total }: Progress): number {
  return stage === 'finding' ? 0 : stage === 'reading' ? done : total;
}
