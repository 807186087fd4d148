import { isDeepStrictEqual } from 'node:util';
import { ClusterAssigner } from '../clustering/assignment.ts';
import { Clusterer } from '../clustering/clusterer.ts';
import { DiagnosticCache } from '../diagnostics/diagnostic-cache.ts';
import { FileIndex, type FileIndexOptions } from '../indexing/file-index.ts';
import type { FileDocument, IndexEntry } from '../indexing/index-entry.ts';
import type { WorkspaceSetup } from '../indexing/workspace-setup.ts';
import { haveIdenticalItems } from '../util/collections.ts';
import type { CooperativeScheduler } from '../util/scheduler.ts';
import { checkFiles, type CheckOptions } from './check-files.ts';
import { LocationResolver } from './location-resolver.ts';
import { getMemberClusterId, Model, type ModelInput } from './model.ts';
import { MAX_PREVIEW_CHANGED_FILE_COUNT } from './parameters.ts';
import { Snapshot, type HostResources } from './snapshot.ts';
import { TableBuilder, type WorkspaceTables } from './tables.ts';

type Clustering = Pick<ModelInput, 'documents' | 'partition'>;

/** Owns the file index and the caches, and produces snapshots. The server, the command line and the tests all use it. */
export class AnalysisHost {
  setup: WorkspaceSetup;
  private readonly index: FileIndex;
  private readonly resources: HostResources;
  private readonly tableBuilder = new TableBuilder();
  /** Undefined if the index has changed since they were computed. */
  private currentTables: WorkspaceTables | undefined;
  private clusterer: Clusterer<FileDocument>;
  private lastClustering: Clustering | undefined;
  private lastSnapshot: Snapshot | undefined;

  /** Returns a host that has read all files of `setup`. */
  static async open(
    setup: WorkspaceSetup,
    scheduler: CooperativeScheduler,
    options: FileIndexOptions,
  ): Promise<AnalysisHost> {
    const host = new AnalysisHost(setup, options);
    await host.refresh(new Set(setup.projects.map(({ spec }) => spec.root)), scheduler);
    return host;
  }

  private constructor(setup: WorkspaceSetup, options: FileIndexOptions) {
    this.setup = setup;
    this.index = new FileIndex(setup, options);
    this.clusterer = new Clusterer(setup.clustering);
    this.resources = {
      diagnosticCache: new DiagnosticCache(),
      locationResolver: new LocationResolver(),
      valueIndex: this.tableBuilder.valueIndex,
      fileIndex: this.index,
    };
  }

  /** By absolute path. */
  get entries(): ReadonlyMap<string, IndexEntry> {
    return this.index.entries;
  }

  /** Switches to `setup`. Returns false and changes nothing if `setup` selects or reads files differently. */
  reconfigure(setup: WorkspaceSetup): boolean {
    if (!this.index.reconfigure(setup)) return false;
    if (!isDeepStrictEqual(setup.clustering, this.setup.clustering)) {
      this.clusterer = new Clusterer(setup.clustering);
      this.lastClustering = undefined;
    }
    this.setup = setup;
    return true;
  }

  /** Reads files again, as `FileIndex.refresh` does. Returns whether any index entry changed. */
  refresh(...args: Parameters<FileIndex['refresh']>): Promise<boolean> {
    this.currentTables = undefined;
    return this.index.refresh(...args);
  }

  /** Clusters the indexed files. If no document's structure has changed, it reuses the last partition. */
  async cluster(scheduler: CooperativeScheduler): Promise<Model> {
    const { clusterer, index } = this;
    if (!this.lastClustering) await scheduler.yieldToEventLoop('clustering', 0, index.entries.size);
    const documents = this.listDocuments();
    if (!this.lastClustering || !haveIdenticalItems(documents, this.lastClustering.documents))
      this.lastClustering = { documents, partition: clusterer.clusterKinds(documents) };
    return this.createModel(this.lastClustering);
  }

  /** Clusters the indexed files, updates the statistics and checks the files that `options` selects. */
  async check(scheduler: CooperativeScheduler, options: CheckOptions = {}): Promise<Snapshot> {
    const model = options.skipsClustering ? this.createUnclusteredModel() : await this.cluster(scheduler);
    this.currentTables ??= this.tableBuilder.updateTables([...this.entries.values()]).tables;
    return this.createSnapshot(model, this.currentTables, scheduler, options);
  }

  /**
   * Returns the last snapshot with new findings for the edited files, which are checked against it as unsaved text is.
   * It updates no statistics. Returns undefined unless `findEditedFiles` finds that the clusters still hold.
   */
  async checkEditedFiles(scheduler: CooperativeScheduler): Promise<Snapshot | undefined> {
    const { lastSnapshot, resources, entries } = this;
    const editedFiles = this.findEditedFiles();
    if (!lastSnapshot || !editedFiles) return undefined;
    const editedEntries = new Map(editedFiles.values().map((file) => [file, entries.get(file)!]));
    const { setup, model, tables, findings: previous } = lastSnapshot;
    const edited = await checkFiles(lastSnapshot, editedEntries, previous, resources.locationResolver, scheduler, {});
    const findings = new Map([...previous.entries().filter(([file]) => !editedFiles.has(file)), ...edited]);
    return (this.lastSnapshot = new Snapshot({ setup, model, tables, findings }, resources));
  }

  /**
   * Returns an approximation of the next `check`, in a fraction of its time. It keeps the clusters, and checks only the
   * files that changed, that had findings, or whose values are affected. Returns undefined unless
   * `findEditedFiles` finds that the clusters still hold.
   */
  async previewCheck(scheduler: CooperativeScheduler): Promise<Snapshot | undefined> {
    const { lastSnapshot, lastClustering, entries } = this;
    const changedFiles = this.findEditedFiles();
    if (!lastSnapshot || !lastClustering || !changedFiles) return undefined;
    const { tables, affectedPaths } = this.tableBuilder.updateTables([...entries.values()]);
    this.currentTables = tables;
    const isSelected = (file: string, { document }: IndexEntry): boolean =>
      changedFiles.has(file) ||
      lastSnapshot.findings.has(file) ||
      (document !== undefined && affectedPaths.has(document.path));
    return this.createSnapshot(this.createModel(lastClustering), tables, scheduler, { isSelected });
  }

  private findEditedFiles(): Set<string> | undefined {
    return this.lastSnapshot?.setup === this.setup ? findEditedFiles(this.lastSnapshot.model, this.entries) : undefined;
  }

  /** Returns the documents of the well-formed files. */
  private listDocuments(): FileDocument[] {
    const documents: FileDocument[] = [];
    for (const { document, skipReason } of this.entries.values())
      if (skipReason === undefined) documents.push(document!);
    return documents;
  }

  private createUnclusteredModel(): Model {
    const documents = this.listDocuments();
    const unclustered = documents.map((document) => ({ document, nearest: undefined, distance: 1 }));
    return this.createModel({ documents, partition: { kinds: [], unclustered } });
  }

  private createModel({ documents, partition }: Clustering): Model {
    const { clusterer, entries } = this;
    const previous = this.lastSnapshot?.model;
    const kindAssigner =
      previous?.kinds === partition.kinds
        ? previous.kindAssigner
        : new ClusterAssigner(partition.kinds.map(({ model }) => model));
    return new Model({
      entries,
      documents,
      partition,
      kindAssigner,
      computeVariants: (kind) => clusterer.clusterVariants(kind),
    });
  }

  private async createSnapshot(
    model: Model,
    tables: WorkspaceTables,
    scheduler: CooperativeScheduler,
    options: CheckOptions,
  ): Promise<Snapshot> {
    const { setup, resources, lastSnapshot } = this;
    const unchecked = new Snapshot({ setup, model, tables, findings: new Map() }, resources);
    const findings = await checkFiles(
      unchecked,
      this.entries,
      lastSnapshot?.findings,
      resources.locationResolver,
      scheduler,
      options,
    );
    return (this.lastSnapshot = new Snapshot({ setup, model, tables, findings }, resources));
  }
}

/**
 * Returns the files whose entries differ from those of `model`. Returns undefined if they are too many, or if a file was
 * added, removed, broken or repaired, or now belongs to another kind.
 */
function findEditedFiles(model: Model, entries: ReadonlyMap<string, IndexEntry>): Set<string> | undefined {
  if (model.files.size !== entries.size) return undefined;
  const editedFiles = new Set<string>();
  for (const [file, { entry: previousEntry, assignment }] of model.files) {
    const entry = entries.get(file);
    if (entry === previousEntry) continue;
    if (!entry || entry.skipReason !== undefined || previousEntry.skipReason !== undefined) return undefined;
    const kindId = getMemberClusterId(assignment);
    if (getMemberClusterId(model.kindAssigner.assignDocument(entry.content.summary, kindId)) !== kindId)
      return undefined;
    if (editedFiles.add(file).size > MAX_PREVIEW_CHANGED_FILE_COUNT) return undefined;
  }
  return editedFiles;
}
