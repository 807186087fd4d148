import { LSPErrorCodes, ResponseError, type CancellationToken } from 'vscode-languageserver';
import { waitWithTimeout } from '../util/timeout.ts';
import type { TextReport } from '../worker/text-report.ts';
import { raceCancellation, throwIfCancelled } from './cancellation.ts';
import type { DocumentEndpoint } from './document-workers.ts';
import type { ServerParameters } from './parameters.ts';

export interface DocumentReport extends TextReport {
  key: string;
  /** As the client encodes it. */
  uri: string;
}

export interface DocumentEnvironment {
  parameters: ServerParameters;
  subscribe(key: string, kindId?: string): Promise<void>;
  onReport(report: DocumentReport): void;
  onError(error: unknown): void;
}

/** Schedules the analyses and the requests of one open document. Its text is held by `endpoint`. */
export class OpenDocument {
  readonly key: string;
  readonly uri: string;
  version: number;
  /** Undefined once the document is closed or its worker has crashed. */
  endpoint: DocumentEndpoint | undefined;
  /** The last report. It may be for an earlier version. */
  report: DocumentReport | undefined;
  private readonly environment: DocumentEnvironment;
  private subscription!: Promise<void>;
  private subscribedKindId: string | undefined;
  /** Calls to `endpoint` that have a result run one at a time, so that a cancelled one is never sent. */
  private queue: Promise<unknown> = Promise.resolve();
  /** Exists while `report` is outdated. */
  private pendingReport: PromiseWithResolvers<void> | undefined;
  private invalidationCount = 0;
  private isAnalyzing = false;
  private analysisDurationMs = 0;
  private debounceTimer: NodeJS.Timeout | undefined;

  constructor(key: string, uri: string, version: number, environment: DocumentEnvironment) {
    this.key = key;
    this.uri = uri;
    this.version = version;
    this.environment = environment;
    this.subscribe();
  }

  /** Asks the index worker for the document's saved state, and for the details of the kind `kindId`. */
  subscribe(kindId?: string): void {
    const { subscribe, parameters } = this.environment;
    this.subscribedKindId = kindId;
    this.subscription = waitWithTimeout(subscribe(this.key, kindId), parameters.subscriptionTimeoutMs);
  }

  /** Sends a message that has no result. A failure is logged, unless the document has lost that endpoint since. */
  notifyEndpoint(send: (endpoint: DocumentEndpoint) => void | Promise<void>): void {
    const { endpoint } = this;
    if (endpoint) void Promise.resolve(send(endpoint)).catch((error) => this.reportError(error, endpoint));
  }

  /** Marks the report as outdated and schedules an analysis, with a debounce in proportion to its cost. */
  invalidateReport(): void {
    if (!this.endpoint) return;
    const { debounceThresholdMs, debounceRatio, maxDebounceMs } = this.environment.parameters;
    const durationMs = this.analysisDurationMs;
    const delayMs = durationMs < debounceThresholdMs ? 0 : Math.min(debounceRatio * durationMs, maxDebounceMs);
    this.invalidationCount++;
    this.pendingReport ??= Promise.withResolvers();
    clearTimeout(this.debounceTimer);
    this.debounceTimer = setTimeout(() => void this.updateReport(), delayMs);
  }

  /** Returns the report for the current text and model. It does not shorten the debounce. */
  async waitForReport(token: CancellationToken): Promise<DocumentReport | undefined> {
    await raceCancellation(this.subscription, token);
    if (this.pendingReport) await raceCancellation(this.pendingReport.promise, token);
    return this.report;
  }

  /**
   * Runs `request` on the endpoint, after the document's earlier requests. Returns undefined if there is no endpoint.
   * @param expectedVersion If set, the request is rejected with `ContentModified` once the version differs.
   */
  async runRequest<T>(
    request: (endpoint: DocumentEndpoint) => T | Promise<T>,
    token: CancellationToken,
    expectedVersion?: number,
  ): Promise<T | undefined> {
    await raceCancellation(this.subscription, token);
    const result = this.enqueue((endpoint) => {
      throwIfCancelled(token);
      if (expectedVersion !== undefined && expectedVersion !== this.version)
        throw new ResponseError(
          LSPErrorCodes.ContentModified,
          `Version ${expectedVersion} of ${this.uri} is outdated.`,
        );
      return request(endpoint);
    });
    return raceCancellation(result, token);
  }

  /** Subscribes to `kindId`, the result of `getMissingKindId`, unless that was already done. */
  subscribeToKind(kindId: string | undefined): void {
    if (this.endpoint && kindId !== undefined && kindId !== this.subscribedKindId) this.subscribe(kindId);
  }

  /** Stops all work on the document. Waiting requests get an empty result. */
  detachEndpoint(): void {
    this.endpoint = undefined;
    clearTimeout(this.debounceTimer);
    this.resolvePendingReport();
  }

  private enqueue<T>(call: (endpoint: DocumentEndpoint) => T | Promise<T>): Promise<T | undefined> {
    const result = this.queue.then(async () => {
      const { endpoint } = this;
      try {
        return endpoint && (await call(endpoint));
      } catch (error) {
        if (endpoint === this.endpoint) throw error;
        return undefined;
      }
    });
    this.queue = result.then(
      () => {},
      () => {},
    );
    return result;
  }

  private async updateReport(): Promise<void> {
    this.debounceTimer = undefined;
    if (this.isAnalyzing) return;
    this.isAnalyzing = true;
    const { invalidationCount, key, uri } = this;
    try {
      // Both calls are sent at once, so that no edit comes between them and causes a second analysis.
      const [result, missingKindId] =
        (await this.enqueue((endpoint) => Promise.all([endpoint.createReport(key), endpoint.getMissingKindId(key)]))) ??
        [];
      if (result) this.analysisDurationMs = result.durationMs;
      if (this.endpoint && result?.report.version === this.version) {
        this.subscribeToKind(missingKindId);
        this.report = { ...result.report, key, uri };
        this.environment.onReport(this.report);
      }
    } catch (error) {
      this.environment.onError(error);
    }
    this.isAnalyzing = false;
    if (invalidationCount === this.invalidationCount) this.resolvePendingReport();
    else if (this.debounceTimer === undefined) this.invalidateReport();
  }

  private resolvePendingReport(): void {
    this.pendingReport?.resolve();
    this.pendingReport = undefined;
  }

  private reportError(error: unknown, endpoint: DocumentEndpoint): void {
    if (endpoint === this.endpoint) this.environment.onError(error);
  }
}
