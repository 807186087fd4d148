export interface ServerParameters {
  /** A document of at least this many UTF-16 code units is analysed in a document worker. */
  minLargeDocumentLength: number;
  maxDocumentWorkerCount: number;
  /** A document whose analysis takes less is analysed after every edit, with no debounce. */
  debounceThresholdMs: number;
  /** Debounce delay as a multiple of the duration of the document's last analysis. */
  debounceRatio: number;
  maxDebounceMs: number;
  /** Maximum time that a request waits for the index worker to send a document's indexed state or kind statistics. */
  subscriptionTimeoutMs: number;
  /** Maximum time that diagnostics wait for the index worker to locate their examples. */
  locationTimeoutMs: number;
  /** Minimum interval between two scans of all projects that window focus starts. */
  minRevalidationIntervalMs: number;
  /** The index worker is not restarted after this many crashes within `crashWindowMs`. */
  maxCrashCount: number;
  crashWindowMs: number;
}

export const DEFAULT_SERVER_PARAMETERS: ServerParameters = {
  minLargeDocumentLength: 256 * 1024,
  maxDocumentWorkerCount: 3,
  debounceThresholdMs: 25,
  debounceRatio: 2,
  maxDebounceMs: 1000,
  subscriptionTimeoutMs: 1000,
  locationTimeoutMs: 10,
  minRevalidationIntervalMs: 2000,
  maxCrashCount: 3,
  crashWindowMs: 180_000,
};
