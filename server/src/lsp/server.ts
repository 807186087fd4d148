import {
  CodeActionKind,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
} from 'vscode-languageserver';
import type { InitializationOptions } from '../protocol/index.ts';
import type { FileSystem } from '../util/file-system.ts';
import type { WorkerFactory } from '../worker/rpc.ts';
import { FIX_ALL_KIND, serveCodeActions, supportsCodeActionLiterals } from './code-actions.ts';
import { serveCodeLens } from './code-lens.ts';
import { COMMANDS, serveCommands } from './commands.ts';
import { serveCompletion } from './completion.ts';
import { ConfigEditor, trackRenames } from './config-editor.ts';
import { trackConfiguration } from './configuration.ts';
import { serveHover } from './hover.ts';
import { createLifecycleConnection, type ConnectionFactory } from './lifecycle.ts';
import { serveNavigation } from './navigation.ts';
import { DEFAULT_SERVER_PARAMETERS, type ServerParameters } from './parameters.ts';
import { publishProblems } from './problems.ts';
import { Session } from './session.ts';
import { reportProgress, sendIndexStatus, showStatusMessages } from './status.ts';
import { synchronizeDocuments } from './text-sync.ts';
import { announcePlacements, serveViews } from './views.ts';
import { forwardFileEvents, registerFileWatcher } from './watching.ts';
import { WorkspaceEditor } from './workspace-edits.ts';

export interface ServerOptions {
  createConnection: ConnectionFactory;
  spawnWorker: WorkerFactory;
  /** Used on this thread only to edit `.xrep.json`. */
  fileSystem: FileSystem;
  parameters?: Partial<ServerParameters>;
}

export function startServer({ createConnection, spawnWorker, fileSystem, parameters }: ServerOptions): void {
  const connection = createLifecycleConnection(createConnection);
  const session = new Session(connection.console, spawnWorker, { ...DEFAULT_SERVER_PARAMETERS, ...parameters });
  connection.onInitialize((params) => {
    registerFeatures(connection, session, fileSystem, params);
    return { capabilities: createServerCapabilities(params.capabilities), serverInfo: { name: 'XRep' } };
  });
  connection.listen();
}

function createServerCapabilities(clientCapabilities: ClientCapabilities): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    codeActionProvider: supportsCodeActionLiterals(clientCapabilities)
      ? { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL_KIND] }
      : true,
    codeLensProvider: {},
    completionProvider: { triggerCharacters: ['<', '"', "'", '#'] },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    executeCommandProvider: { commands: Object.values(COMMANDS) },
    workspace: {
      workspaceFolders: { supported: true, changeNotifications: true },
      fileOperations: { didRename: { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] } },
    },
  };
}

function registerFeatures(
  connection: Connection,
  session: Session,
  fileSystem: FileSystem,
  params: InitializeParams,
): void {
  const { capabilities } = params;
  const hasViews = (params.initializationOptions as InitializationOptions | null | undefined)?.views === true;
  const configBuffers = synchronizeDocuments(connection, session);
  const workspaceEditor = new WorkspaceEditor(connection, capabilities, hasViews);
  const configEditor = new ConfigEditor({ connection, session, fileSystem, workspaceEditor, configBuffers });

  forwardFileEvents(connection, session);
  trackRenames(connection, session, configEditor);
  reportProgress(connection, session);
  publishProblems(connection, session);
  serveCommands({ connection, session, configEditor, workspaceEditor });
  serveCodeActions({ connection, session, workspaceEditor }, capabilities);
  serveCodeLens(connection, session, {
    hasViews,
    refreshes: capabilities.workspace?.codeLens?.refreshSupport === true,
  });
  serveHover(connection, session, capabilities);
  serveCompletion(connection, session, capabilities);
  serveNavigation(connection, session);
  serveViews(connection, session);
  if (hasViews) {
    sendIndexStatus(connection, session);
    announcePlacements(connection, session);
  } else {
    showStatusMessages(connection, session);
  }
  connection.onInitialized(() => {
    registerFileWatcher(connection, capabilities);
    trackConfiguration(connection, session, params);
  });
}
