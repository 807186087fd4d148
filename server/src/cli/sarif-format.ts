import { relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import { isWithin } from '../config/paths.ts';
import { RULES } from '../diagnostics/registry.ts';
import type { Severity } from '../diagnostics/types.ts';
import type { CheckReport, ReportFinding, ReportLocation } from './check-report.ts';
import type { PathSelection } from './path-selection.ts';

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', information: 'note', hint: 'note' };
const URI_BASE_ID = '%SRCROOT%';
const FINGERPRINT_NAME = 'xrep/v1';
const EXAMPLE_LABEL = 'The usual way';

type ArtifactLocator = (path: string) => object;

/**
 * Returns a SARIF 2.1.0 log. Code hosts resolve URIs from the repository's root, so the URIs are relative to the
 * working directory if it contains the project root, and else to the project root.
 */
export function createSarifLog({ findings, skipped }: CheckReport, { root, baseDirectory }: PathSelection): object {
  const uriBase = isWithin(root, resolve()) ? resolve() : root;
  const locateArtifact: ArtifactLocator = (path) => ({
    uri: relative(uriBase, resolve(baseDirectory, path)).split(sep).map(encodeURIComponent).join('/'),
    uriBaseId: URI_BASE_ID,
  });
  const rules = Object.values(RULES).map(({ id, description, help, defaultSeverity }) => ({
    id,
    shortDescription: createMessage(description),
    fullDescription: createMessage(description),
    help: createMessage(help),
    defaultConfiguration: { level: LEVELS[defaultSeverity] },
  }));
  const notifications = skipped.map(({ path, reason }) => ({
    level: 'warning',
    message: createMessage(`Skipped: ${reason}`),
    locations: [{ physicalLocation: { artifactLocation: locateArtifact(path) } }],
  }));
  const run = {
    tool: { driver: { name: 'XRep', version, semanticVersion: version, rules } },
    originalUriBaseIds: { [URI_BASE_ID]: { uri: pathToFileURL(uriBase + sep).href } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    columnKind: 'utf16CodeUnits',
    results: findings.map((finding) => createResult(finding, locateArtifact)),
  };
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
}

function createResult(finding: ReportFinding, locateArtifact: ArtifactLocator): object {
  const createLocation = ({ path, line, column, endLine, endColumn }: ReportLocation): object => ({
    physicalLocation: {
      artifactLocation: locateArtifact(path),
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  });
  const { rule, severity, message, fingerprint, example, relatedLocations = [] } = finding;
  const links = example ? [{ ...example, message: EXAMPLE_LABEL }, ...relatedLocations] : relatedLocations;
  // GitHub shows a related location only if the message links to its id.
  const embeddedLinks = links.map((link, index) => `[${escapeMessage(link.message)}](${index + 1})`);
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: { text: [escapeMessage(message), ...embeddedLinks].join(' ') },
    locations: [createLocation(finding)],
    partialFingerprints: { [FINGERPRINT_NAME]: fingerprint },
    relatedLocations:
      links.length > 0
        ? links.map((link, index) => ({ id: index + 1, ...createLocation(link), message: createMessage(link.message) }))
        : undefined,
  };
}

function createMessage(text: string): { text: string } {
  return { text: escapeMessage(text) };
}

/** In plain text too, SARIF reads brackets as links and braces as placeholders. */
function escapeMessage(text: string): string {
  return text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
}
