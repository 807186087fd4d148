import type { ClusterAssigner } from '../clustering/assignment.ts';
import { findProject } from '../config/project.ts';
import type { DiagnosticCache } from '../diagnostics/diagnostic-cache.ts';
import type { FileIndex } from '../indexing/file-index.ts';
import type { WorkspaceSetup } from '../indexing/workspace-setup.ts';
import type { Granularity } from '../protocol/index.ts';
import type { ValueIndex } from '../statistics/values/value-index.ts';
import type { ValueSummary } from '../summary/value-summary.ts';
import { analyzeDocument, type DocumentAnalysis } from './analyze-document.ts';
import type { LocationResolver } from './location-resolver.ts';
import type { IndexedFile, ModelView } from './model-view.ts';
import type { Model } from './model.ts';
import type { Location, LocationRequest, ResolvedFinding } from './resolved-finding.ts';
import { summarizeBuffer } from './summarize-buffer.ts';
import type { WorkspaceTables } from './tables.ts';

/** The parts of an `AnalysisHost` that all of its snapshots share. */
export interface HostResources {
  diagnosticCache: DiagnosticCache;
  locationResolver: LocationResolver;
  /** Mutable: it holds the values of the latest snapshot. */
  valueIndex: ValueIndex;
  fileIndex: Pick<FileIndex, 'readText' | 'readEncoding'>;
}

export interface SnapshotInput {
  setup: WorkspaceSetup;
  model: Model;
  tables: WorkspaceTables;
  findings: ReadonlyMap<string, ResolvedFinding[]>;
}

/** The analysis of the saved files at one time. Immutable: parts that an update does not change keep their identity. */
export class Snapshot implements ModelView {
  readonly setup: WorkspaceSetup;
  readonly model: Model;
  readonly tables: WorkspaceTables;
  /** By absolute path, for the files that have findings. */
  readonly findings: ReadonlyMap<string, ResolvedFinding[]>;
  private readonly resources: HostResources;

  constructor({ setup, model, tables, findings }: SnapshotInput, resources: HostResources) {
    this.setup = setup;
    this.model = model;
    this.tables = tables;
    this.findings = findings;
    this.resources = resources;
  }

  get valueIndex(): ValueIndex {
    return this.resources.valueIndex;
  }

  get granularity(): Granularity {
    return this.setup.granularity;
  }

  get diagnosticCache(): DiagnosticCache {
    return this.resources.diagnosticCache;
  }

  get kindAssigner(): ClusterAssigner {
    return this.model.kindAssigner;
  }

  getIndexedFile(file: string): IndexedFile | undefined {
    const assignedFile = this.model.files.get(file);
    return assignedFile && { content: assignedFile.entry.content, kind: assignedFile.assignment };
  }

  getValueOutliers(path: string, values: ValueSummary): readonly number[] | undefined {
    const { valueIndex } = this.resources;
    return valueIndex.statistics === this.tables.values
      ? valueIndex.createContext(path, values).outlierIndices
      : undefined;
  }

  /** Returns the name of the encoding of `file`, such as `UTF-8`. Undefined if it is not indexed or cannot be read. */
  readEncoding(file: string): string | undefined {
    const entry = this.model.files.get(file)?.entry;
    return entry && this.resources.fileIndex.readEncoding(entry);
  }

  /** Returns the text of `file` on disk, or the empty string if it is not indexed or cannot be read. */
  readText(file: string): string {
    const entry = this.model.files.get(file)?.entry;
    return entry ? this.resources.fileIndex.readText(entry) : '';
  }

  /** Analyses the saved `file` or, if `text` is given, that unsaved text at the path `file`, which need not exist. */
  analyzeDocument(file: string, text?: string): DocumentAnalysis {
    const entry = this.model.files.get(file)?.entry;
    const project = entry?.project ?? findProject(this.setup.projects, file);
    if (project && text !== undefined) {
      const content = summarizeBuffer(text, project, this.setup.clustering);
      return analyzeDocument(this, { file, project, content, isSaved: false, readText: () => text });
    }
    if (!project || !entry) return { state: { state: 'skipped', reason: 'not in the workspace' }, findings: [] };
    const readText = (): string => this.resources.fileIndex.readText(entry);
    return analyzeDocument(this, { file, project, content: entry.content, isSaved: true, readText });
  }

  /** Returns the location of each request whose file is indexed, by `getLocationKey`. */
  resolveLocations(requests: Iterable<LocationRequest>): Map<string, Location> {
    return this.resources.locationResolver.resolveRequests(requests, this);
  }
}
