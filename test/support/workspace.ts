import { join } from 'node:path';
import { AnalysisHost } from '../../server/src/analysis/host.ts';
import { createWorkspaceSetup } from '../../server/src/indexing/workspace-setup.ts';
import { CooperativeScheduler } from '../../server/src/util/scheduler.ts';
import { DocumentService } from '../../server/src/worker/document-service.ts';
import { ReplicaPublisher } from '../../server/src/worker/replica-publisher.ts';
import { MemoryFileSystem } from './memory-file-system.ts';

export function openHost(fileSystem: MemoryFileSystem): Promise<AnalysisHost> {
  const setup = createWorkspaceSetup([{ root: fileSystem.root }], fileSystem);
  return AnalysisHost.open(setup, new CooperativeScheduler(), { fileSystem });
}

/** The server's host, replica and document service on one thread, over files in memory. Paths are relative. */
export class TestWorkspace {
  readonly fileSystem: MemoryFileSystem;
  readonly service = new DocumentService();
  snapshot;
  /** The preview that preceded `snapshot`, if there was one. */
  preview;
  /** The preview before that, which has new findings only for the edited files. */
  editedPreview;
  private readonly host: AnalysisHost;
  private readonly publisher = new ReplicaPublisher();
  private version = 0;

  static async create(files): Promise<TestWorkspace> {
    const fileSystem = new MemoryFileSystem(files);
    const workspace = new TestWorkspace(fileSystem, await openHost(fileSystem));
    await workspace.saveFiles({});
    return workspace;
  }

  private constructor(fileSystem: MemoryFileSystem, host: AnalysisHost) {
    this.fileSystem = fileSystem;
    this.host = host;
  }

  toKey(path: string): string {
    return join(this.fileSystem.root, path);
  }

  /** Writes `files`, deletes those whose text is undefined, and updates the snapshot and the replica. */
  async saveFiles(files: Record<string, string | undefined>): Promise<void> {
    const changedPaths = Object.entries(files).flatMap(([path, text]) =>
      text === undefined ? this.fileSystem.removePath(path) : this.fileSystem.writeFiles({ [path]: text }),
    );
    const scheduler = new CooperativeScheduler();
    await this.host.refresh(new Set(changedPaths), scheduler);
    this.editedPreview = await this.host.checkEditedFiles(scheduler);
    if (this.editedPreview) this.publishUpdate(this.editedPreview);
    this.preview = await this.host.previewCheck(scheduler);
    if (this.preview) this.publishUpdate(this.preview);
    this.snapshot = await this.host.check(scheduler);
    this.publishUpdate();
  }

  /** Returns the report of the opened text. */
  openDocument(path: string, text = this.fileSystem.readText(path)) {
    this.service.openDocument(this.toKey(path), text, ++this.version);
    this.publisher.subscribe(this.toKey(path));
    this.publishUpdate();
    return this.getReport(path);
  }

  /** `change` is the whole text, or a range with its replacement. Returns the report of the edited text. */
  editDocument(path: string, change) {
    const changes = [typeof change === 'string' ? { text: change } : change];
    this.service.changeDocument(this.toKey(path), changes, ++this.version);
    return this.getReport(path);
  }

  getReport(path: string) {
    const key = this.toKey(path);
    const missingKindId = this.service.getMissingKindId(key);
    if (missingKindId !== undefined) {
      this.publisher.subscribe(key, missingKindId);
      this.publishUpdate();
    }
    return this.service.createReport(key)!.report;
  }

  /** Opens `path`, edits it to `markedText` without its `|`, and returns the key and the position of the `|`. */
  placeCursor(path: string, markedText: string) {
    const lines = markedText.slice(0, markedText.indexOf('|')).split('\n');
    this.openDocument(path, this.fileSystem.getStatus(this.toKey(path)) ? undefined : '');
    this.editDocument(path, markedText.replace('|', ''));
    return [this.toKey(path), { line: lines.length - 1, character: lines.at(-1)!.length }] as const;
  }

  private publishUpdate(snapshot = this.snapshot): void {
    this.service.applyUpdate(structuredClone(this.publisher.createUpdate(snapshot, true)));
  }
}
