import { EventEmitter } from 'node:events';
import { inspect } from 'node:util';
import type { RemoteConsole } from 'vscode-languageserver';
import type { ResolvedFinding } from '../analysis/resolved-finding.ts';
import type { Project } from '../config/project.ts';
import type { Progress } from '../protocol/format.ts';
import { applyMapChanges, type MapDelta } from '../util/map-delta.ts';
import type { ReplicaUpdate, SetupReplica } from '../worker/replica-state.ts';
import type { WorkerFactory } from '../worker/rpc.ts';
import { IndexClient } from './index-client.ts';
import type { DocumentReport } from './open-document.ts';
import { OpenDocuments } from './open-documents.ts';
import type { ServerParameters } from './parameters.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';

interface SessionEvents {
  progress: [progress: Progress];
  /** The replica has changed, because of a new snapshot or because it received the details of a kind. */
  model: [];
  /** The index worker has a new snapshot, or a preview of one. */
  snapshot: [];
  /** The index worker is idle, and all listeners of `snapshot` have run. */
  idle: [hasNewSnapshot: boolean];
  failure: [details: string];
  opened: [key: string];
  saved: [key: string];
  closed: [key: string];
  report: [report: DocumentReport];
}

/** The state that features share. A feature listens to the session, and never to another feature. */
export class Session extends EventEmitter<SessionEvents> {
  readonly parameters: ServerParameters;
  readonly index: IndexClient;
  readonly documents: OpenDocuments;
  private configuredSettings: Settings | undefined;
  private findings: ReadonlyMap<string, ResolvedFinding[]> = new Map();

  constructor(console: RemoteConsole, spawnWorker: WorkerFactory, parameters: ServerParameters) {
    super();
    this.parameters = parameters;
    this.index = new IndexClient({
      spawnWorker,
      parameters,
      events: {
        onProgress: (progress) => this.emit('progress', progress),
        onUpdate: (update, findings) => this.applyUpdate(update, findings),
        onIdle: (hasNewSnapshot) => this.emit('idle', hasNewSnapshot),
        onFailure: (details) => this.emit('failure', details),
      },
      replayState: () => this.replayState(),
      logWarning: (message) => console.warn(message),
    });
    this.documents = new OpenDocuments({
      spawnWorker,
      parameters,
      subscribe: (key, kindId) => this.index.subscribe(key, kindId),
      serializeFullUpdate: () => this.index.serializeFullUpdate(),
      onReport: (report) => this.emit('report', report),
      onError: (error) => console.error(inspect(error)),
    });
    this.on('closed', (key) => this.index.sendNotification('unsubscribe', key));
  }

  get settings(): Settings {
    return this.configuredSettings ?? DEFAULT_SETTINGS;
  }

  get hasModel(): boolean {
    return this.documents.replica !== undefined;
  }

  /** The findings of the saved files, by absolute path. */
  get savedFindings(): ReadonlyMap<string, ResolvedFinding[]> {
    return this.findings;
  }

  get configErrors(): SetupReplica['configErrors'] {
    return this.documents.replica?.setup.configErrors ?? [];
  }

  findProject(file: string | undefined): Project | undefined {
    return file === undefined ? undefined : this.documents.replica?.findProject(file);
  }

  configure(settings: Settings): void {
    this.configuredSettings = settings;
    this.documents.setExternalConfig(settings.externalConfig);
    this.index.sendNotification('configure', settings.projects);
  }

  private replayState(): void {
    for (const document of this.documents.listDocuments()) document.subscribe();
    if (this.configuredSettings) this.configure(this.configuredSettings);
  }

  private applyUpdate(update: ReplicaUpdate, findings: MapDelta<string, ResolvedFinding[]> | undefined): void {
    this.documents.applyUpdate(update);
    if (findings) {
      this.findings = applyMapChanges(update.isFull ? new Map() : this.findings, findings);
      this.emit('snapshot');
    }
    this.emit('model');
  }
}
