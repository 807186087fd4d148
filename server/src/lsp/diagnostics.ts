import { isDeepStrictEqual } from 'node:util';
import { DiagnosticSeverity, type Connection, type Diagnostic } from 'vscode-languageserver';
import type { ResolvedFinding } from '../analysis/resolved-finding.ts';
import type { Severity } from '../diagnostics/types.ts';
import type { SetupReplica } from '../worker/replica-state.ts';
import { toUri } from './uris.ts';

const SOURCE = 'XRep';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic(finding: ResolvedFinding): Diagnostic {
  const { range, rule, severity, message, example, relatedLocations = [] } = finding;
  const links = example ? [{ ...example, message: 'The usual way' }, ...relatedLocations] : relatedLocations;
  const relatedInformation = links.map(({ file, range, message }) => ({
    location: { uri: toUri(file), range },
    message,
  }));
  return {
    range,
    severity: SEVERITIES[severity],
    source: SOURCE,
    code: rule,
    message,
    relatedInformation: relatedInformation.length > 0 ? relatedInformation : undefined,
  };
}

export function toConfigDiagnostic({ position, reason }: SetupReplica['configErrors'][number]): Diagnostic {
  return {
    range: { start: position, end: position },
    severity: DiagnosticSeverity.Error,
    source: SOURCE,
    message: `${reason}. XRep ignores this file until that is fixed.`,
  };
}

interface Publication {
  uri: string;
  version?: number;
  diagnostics: Diagnostic[];
}

/** Records what the client displays, so that equal diagnostics are not sent again and outdated ones are cleared. */
export class DiagnosticsPublisher {
  private readonly connection: Connection;
  private readonly publications = new Map<string, Publication>();
  private isStopped = false;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  listKeys(): string[] {
    return [...this.publications.keys()];
  }

  /** Publishes at least once for each `version`, under the client's encoding of the URI. */
  publishForOpenDocument(key: string, publication: Required<Publication>): void {
    if (!isDeepStrictEqual(this.publications.get(key), publication)) this.sendPublication(key, publication);
  }

  publishForSavedFile(key: string, diagnostics: Diagnostic[]): void {
    const previous = this.publications.get(key);
    const publication = { uri: previous?.uri ?? toUri(key), diagnostics };
    if (!isDeepStrictEqual(previous?.diagnostics ?? [], diagnostics)) this.sendPublication(key, publication);
    if (diagnostics.length > 0) this.publications.set(key, publication);
    else this.publications.delete(key);
  }

  /** Withdraws all diagnostics, and ignores later calls. */
  clearAndStop(): void {
    for (const key of this.listKeys()) this.publishForSavedFile(key, []);
    this.isStopped = true;
  }

  private sendPublication(key: string, publication: Publication): void {
    if (this.isStopped) return;
    const previousUri = this.publications.get(key)?.uri ?? publication.uri;
    if (previousUri !== publication.uri) void this.connection.sendDiagnostics({ uri: previousUri, diagnostics: [] });
    void this.connection.sendDiagnostics(publication);
    this.publications.set(key, publication);
  }
}
