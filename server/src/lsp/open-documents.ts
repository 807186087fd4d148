import { CancellationToken, type TextDocumentContentChangeEvent } from 'vscode-languageserver';
import type { Config } from '../config/options.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import { DocumentService } from '../worker/document-service.ts';
import type { ModelReplica } from '../worker/model-replica.ts';
import type { ReplicaUpdate } from '../worker/replica-state.ts';
import type { WorkerFactory } from '../worker/rpc.ts';
import { DocumentWorkerPool, type DocumentEndpoint } from './document-workers.ts';
import { OpenDocument, type DocumentEnvironment, type DocumentReport } from './open-document.ts';
import { toDocumentKey } from './uris.ts';

export interface OpenDocumentsEnvironment extends DocumentEnvironment {
  spawnWorker: WorkerFactory;
  serializeFullUpdate(): Promise<Uint8Array | undefined>;
}

/** The open XML documents. Small ones are analysed on this thread and large ones in workers, so none delays another. */
export class OpenDocuments {
  private readonly environment: OpenDocumentsEnvironment;
  private readonly documents = new Map<string, OpenDocument>();
  private readonly localService = new DocumentService();
  private readonly workers: DocumentWorkerPool;

  constructor(environment: OpenDocumentsEnvironment) {
    this.environment = environment;
    this.workers = new DocumentWorkerPool({
      spawnWorker: environment.spawnWorker,
      serializeFullUpdate: environment.serializeFullUpdate,
      maxWorkerCount: environment.parameters.maxDocumentWorkerCount,
      onReady: (keys) => keys.forEach((key) => this.documents.get(key)?.invalidateReport()),
      onCrash: (keys, cause) => keys.forEach((key) => this.skipDocument(this.documents.get(key)!, cause)),
    });
  }

  /** Undefined until the first update. */
  get replica(): ModelReplica | undefined {
    return this.localService.replica;
  }

  listDocuments(): OpenDocument[] {
    return [...this.documents.values()];
  }

  getDocument(key: string | undefined): OpenDocument | undefined {
    return key === undefined ? undefined : this.documents.get(key);
  }

  isOnRequestThread({ endpoint }: OpenDocument): boolean {
    return endpoint === this.localService;
  }

  applyUpdate(update: ReplicaUpdate): void {
    const previous = this.replica;
    this.localService.applyUpdate(update);
    this.workers.applyUpdate(update);
    const replica = this.replica!;
    for (const [key, document] of this.documents)
      if (replica.revision !== previous?.revision || replica.getSavedFile(key) !== previous.getSavedFile(key))
        document.invalidateReport();
  }

  setExternalConfig(config: Config): void {
    this.localService.setExternalConfig(config);
    this.workers.setExternalConfig(config);
    for (const document of this.documents.values()) document.invalidateReport();
  }

  openDocument(key: string, uri: string, text: string, version: number): void {
    this.closeDocument(key);
    const document = new OpenDocument(key, uri, version, this.environment);
    this.documents.set(key, document);
    this.attachEndpoint(document, text, text.length);
    document.invalidateReport();
  }

  changeDocument(document: OpenDocument, changes: TextDocumentContentChangeEvent[], version: number): void {
    const { key } = document;
    if (this.isOnRequestThread(document)) {
      const text = this.localService.getText(key);
      const maxLength = changes.reduce(
        (length, change) => ('range' in change ? length : 0) + change.text.length,
        text.length,
      );
      if (maxLength >= this.environment.parameters.minLargeDocumentLength) {
        this.localService.closeDocument(key);
        this.attachEndpoint(document, text, maxLength);
      }
    }
    document.version = version;
    document.notifyEndpoint((endpoint) => endpoint.changeDocument(key, changes, version));
    document.invalidateReport();
  }

  saveDocument(document: OpenDocument): void {
    document.notifyEndpoint((endpoint) => endpoint.markSaved(document.key));
    document.invalidateReport();
  }

  closeDocument(key: string): void {
    const document = this.documents.get(key);
    document?.notifyEndpoint((endpoint) => endpoint.closeDocument(key));
    document?.detachEndpoint();
    this.workers.releaseWorker(key);
    this.documents.delete(key);
  }

  /** Returns the report for the current text of `uri`, or undefined if that document is closed or is not XML. */
  async waitForReport(uri: string, token = CancellationToken.None): Promise<DocumentReport | undefined> {
    return this.getDocument(toDocumentKey(uri))?.waitForReport(token);
  }

  /**
   * Runs a `request` that refers to positions in the current text of `uri`, once the statistics of the document's kind
   * are available. Returns undefined if the document is closed.
   */
  async runPositionRequest<T>(
    uri: string,
    token: CancellationToken,
    request: (endpoint: DocumentEndpoint, key: string) => T | Promise<T>,
  ): Promise<T | undefined> {
    const document = this.getDocument(toDocumentKey(uri));
    if (!document) return undefined;
    const { key, version } = document;
    document.subscribeToKind(await document.runRequest((endpoint) => endpoint.getMissingKindId(key), token, version));
    return document.runRequest((endpoint) => request(endpoint, key), token, version);
  }

  /** Returns the summary that the placement of `uri` describes. Undefined if the document is closed or skipped. */
  async getSummary(uri: string, token = CancellationToken.None): Promise<DocumentSummary | undefined> {
    const document = this.getDocument(toDocumentKey(uri));
    await document?.waitForReport(token);
    return document?.runRequest((endpoint) => endpoint.getSummary(document.key), token);
  }

  async getText(uri: string, token = CancellationToken.None): Promise<string | undefined> {
    const document = this.getDocument(toDocumentKey(uri));
    return document?.runRequest((endpoint) => endpoint.getText(document.key), token);
  }

  private attachEndpoint(document: OpenDocument, text: string, expectedLength: number): void {
    const { key, version } = document;
    const isLarge = expectedLength >= this.environment.parameters.minLargeDocumentLength;
    document.endpoint = isLarge ? this.workers.acquireWorker(key, expectedLength) : this.localService;
    document.notifyEndpoint((endpoint) => endpoint.openDocument(key, text, version));
  }

  private skipDocument(document: OpenDocument, cause: string): void {
    const { key, uri, version } = document;
    document.report = {
      key,
      uri,
      version,
      placement: { state: 'skipped', reason: `its analysis stopped (${cause}); reopen it to try again` },
      rootNameRange: undefined,
      findings: [],
      ownLocations: new Map(),
    };
    document.detachEndpoint();
    this.environment.onReport(document.report);
  }
}
