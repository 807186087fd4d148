import type { Connection } from 'vscode-languageserver';
import {
  getLocationKey,
  listLocationRequests,
  resolveFinding,
  type Location,
  type LocationRequest,
  type ResolvedFinding,
} from '../analysis/resolved-finding.ts';
import { waitWithTimeout } from '../util/timeout.ts';
import { DiagnosticsPublisher, toConfigDiagnostic, toDiagnostic } from './diagnostics.ts';
import type { DocumentReport } from './open-document.ts';
import type { Session } from './session.ts';

/** Publishes the findings of an open document from its buffer, and those of any other file from its saved text. */
export function publishProblems(connection: Connection, session: Session): void {
  const publisher = new DiagnosticsPublisher(connection);
  const locations = new LocationCache(session);
  /** The saved findings as of the last snapshot event, to skip the files whose findings are identical. */
  let publishedFindings: ReadonlyMap<string, ResolvedFinding[]> = new Map();

  const getVisibleFindings = (): typeof publishedFindings =>
    session.settings.problems === 'workspace' ? session.savedFindings : new Map();

  const publishSavedFile = (key: string): void => {
    const report = session.documents.getDocument(key)?.report;
    if (report && report.placement.state !== 'indexing') return;
    publisher.publishForSavedFile(key, [
      ...session.configErrors.filter(({ file }) => file === key).map(toConfigDiagnostic),
      ...(getVisibleFindings().get(key) ?? []).map(toDiagnostic),
    ]);
  };

  const publishReport = (report: DocumentReport): void => {
    const { key, uri, version, findings, ownLocations } = report;
    const document = session.documents.getDocument(key);
    if (document?.report !== report || document.version !== version) return;
    const getLocation = (request: LocationRequest): Location | undefined =>
      ownLocations.get(getLocationKey(request)) ?? locations.getLocation(request);
    const diagnostics = findings.map((finding) => toDiagnostic(resolveFinding(finding, getLocation)));
    publisher.publishForOpenDocument(key, { uri, version, diagnostics });
  };

  session.on('snapshot', () => {
    locations.invalidate();
    const findings = getVisibleFindings();
    for (const key of new Set([
      ...publisher.listKeys(),
      ...findings.keys(),
      ...session.configErrors.map(({ file }) => file),
    ]))
      if (!findings.has(key) || findings.get(key) !== publishedFindings.get(key)) publishSavedFile(key);
    publishedFindings = findings;
  });
  session.on('closed', publishSavedFile);
  // Neovim keeps a stopped server's diagnostics for files that are not open.
  connection.onShutdown(() => publisher.clearAndStop());
  session.on('report', async (report) => {
    if (report.placement.state === 'indexing') return;
    const requests = report.findings.flatMap(listLocationRequests);
    const loading = locations.loadLocations(
      requests.filter((request) => !report.ownLocations.has(getLocationKey(request))),
    );
    // An idle index worker answers before the timeout, and the diagnostics are published once, with their links.
    if (loading) await waitWithTimeout(loading, session.parameters.locationTimeoutMs);
    publishReport(report);
    if (loading) await loading.then(() => publishReport(report));
  });
}

/** Locations in saved files that the findings of open documents link to. The index worker resolves them. */
class LocationCache {
  private readonly session: Session;
  private current = new Map<string, Location | undefined>();
  /** The locations in the previous snapshot. They are used until the current ones arrive. */
  private previous = this.current;

  constructor(session: Session) {
    this.session = session;
  }

  invalidate(): void {
    [this.previous, this.current] = [this.current, new Map()];
  }

  getLocation(request: LocationRequest): Location | undefined {
    const key = getLocationKey(request);
    return (this.current.has(key) ? this.current : this.previous).get(key);
  }

  /** Requests the locations that are not cached, in one batch. Returns undefined if there are none. */
  loadLocations(requests: LocationRequest[]): Promise<void> | undefined {
    const { current } = this;
    const missingRequests = requests.filter((request) => !current.has(getLocationKey(request)));
    if (missingRequests.length === 0) return undefined;
    return this.session.index.runQuery('resolveLocations', missingRequests).then(
      (locations) => missingRequests.map(getLocationKey).forEach((key) => current.set(key, locations.get(key))),
      // The worker has crashed. Its replacement sends a snapshot, which repeats the request.
      () => {},
    );
  }
}
