import { basename, dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { AnalysisHost } from '../analysis/host.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import { CONFIG_FILE_NAME } from '../config/config-parser.ts';
import { createParserPoolOptions } from '../indexing/parser-pool.ts';
import { createWorkspaceSetup, type ProjectRequest, type WorkspaceSetup } from '../indexing/workspace-setup.ts';
import type { Progress } from '../protocol/format.ts';
import type { FileSystem } from '../util/file-system.ts';
import { CooperativeScheduler } from '../util/scheduler.ts';
import {
  BURST_DEBOUNCE_MS,
  DEBOUNCE_MS,
  MAX_DEFERRAL_MS,
  MIN_BURST_PATH_COUNT,
  MIN_PREVIEW_FILE_COUNT,
  PROGRESS_DELAY_MS,
  RESERVED_CORE_COUNT,
} from './parameters.ts';
import { toSetupReplica } from './replica-state.ts';

export interface UpdateListener {
  onProgress(progress: Progress): void;
  /** `snapshot` approximates that of the `onUpdate` which follows; see `AnalysisHost.previewCheck`. */
  onPreview(snapshot: Snapshot): void;
  /** `snapshot` is undefined if the update found no change. */
  onUpdate(snapshot: Snapshot | undefined): void;
  onFailure(error: unknown): void;
}

/** Applies file events and configuration changes to an `AnalysisHost`, one update at a time. */
export class UpdateLoop {
  private readonly fileSystem: FileSystem;
  private readonly listener: UpdateListener;
  private requests: ProjectRequest[] | undefined;
  private host: AnalysisHost | undefined;
  /** Paths that an event named. A file among them is read even if its version is unchanged. */
  private changedPaths = new Set<string>();
  /** Paths that may have changed without an event. A file is read only if its version differs. */
  private unverifiedPaths = new Set<string>();
  /** `unverified` publishes a snapshot only if the setup differs; `changed` always; `reset` also discards the host. */
  private setupState: 'current' | 'unverified' | 'changed' | 'reset' = 'current';
  private isRunning = false;
  private scanController = new AbortController();

  constructor(fileSystem: FileSystem, listener: UpdateListener) {
    this.fileSystem = fileSystem;
    this.listener = listener;
  }

  configure(requests: ProjectRequest[]): void {
    this.requests = requests;
    this.invalidateSetup('changed');
  }

  /** Discards the index and reads every file again. */
  rescan(): void {
    this.invalidateSetup('reset');
  }

  notifyChanged(paths: string[]): void {
    for (const path of paths) {
      const isConfigFile = basename(path) === CONFIG_FILE_NAME && this.getRoots().includes(dirname(path));
      if (isConfigFile) this.invalidateSetup('changed');
      else this.changedPaths.add(path);
    }
    void this.runUpdates();
  }

  /** Compares the configuration files with the disk, and also `paths` or, without them, every project. */
  revalidate(paths?: string[]): void {
    for (const path of paths ?? this.getRoots()) this.unverifiedPaths.add(path);
    if (this.host && this.setupState === 'current') this.setupState = 'unverified';
    void this.runUpdates();
  }

  private getRoots(): string[] {
    return this.requests?.map(({ root }) => root) ?? [];
  }

  private invalidateSetup(state: 'changed' | 'reset'): void {
    if (!this.requests) return;
    if (this.setupState !== 'reset') this.setupState = state;
    this.scanController.abort();
    void this.runUpdates();
  }

  private get hasPendingWork(): boolean {
    const pathCount = this.changedPaths.size + this.unverifiedPaths.size;
    return this.setupState !== 'current' || (this.host !== undefined && pathCount > 0);
  }

  private async runUpdates(): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    while (this.hasPendingWork) {
      try {
        await this.runUpdate();
      } catch (error) {
        // The host may be inconsistent after a partial update, so the next update creates a new one.
        this.host = undefined;
        if (error !== this.scanController.signal.reason) this.listener.onFailure(error);
      }
    }
    this.isRunning = false;
  }

  private async runUpdate(): Promise<void> {
    const setup = this.readChangedSetup();
    if (setup && !this.host?.reconfigure(setup)) this.host = undefined;
    const progressStartTime = this.host ? performance.now() + PROGRESS_DELAY_MS : 0;
    const reportProgress = (progress: Progress): void => {
      if (performance.now() >= progressStartTime) this.listener.onProgress(progress);
    };
    const host = (this.host ??= await this.openHost(setup!, reportProgress));
    const scheduler = new CooperativeScheduler(reportProgress);
    const hasChangedFiles = await this.refreshFiles(host, scheduler);
    if (hasChangedFiles && host.entries.size >= MIN_PREVIEW_FILE_COUNT) await this.publishPreviews(host, scheduler);
    this.listener.onUpdate(setup || hasChangedFiles ? await host.check(scheduler) : undefined);
  }

  /** Publishes the findings of the edited files, and then those of the files that they affect. */
  private async publishPreviews(host: AnalysisHost, scheduler: CooperativeScheduler): Promise<void> {
    const edited = await host.checkEditedFiles(scheduler);
    if (!edited) return;
    this.listener.onPreview(edited);
    const affected = await host.previewCheck(scheduler);
    if (affected) this.listener.onPreview(affected);
  }

  /** Returns undefined if the host exists and its setup is current. */
  private readChangedSetup(): WorkspaceSetup | undefined {
    const state = this.setupState;
    this.setupState = 'current';
    if (state === 'reset') this.host = undefined;
    if (state === 'current') return undefined;
    const setup = createWorkspaceSetup(this.requests!, this.fileSystem);
    const isUnchanged =
      state === 'unverified' && this.host && isDeepStrictEqual(toSetupReplica(setup), toSetupReplica(this.host.setup));
    return isUnchanged ? undefined : setup;
  }

  private openHost(setup: WorkspaceSetup, reportProgress: (progress: Progress) => void): Promise<AnalysisHost> {
    this.scanController = new AbortController();
    this.changedPaths.clear();
    this.unverifiedPaths.clear();
    reportProgress({ stage: 'finding', done: 0, total: 0 });
    return AnalysisHost.open(setup, new CooperativeScheduler(reportProgress, this.scanController.signal), {
      fileSystem: this.fileSystem,
      parserPool: createParserPoolOptions(RESERVED_CORE_COUNT),
    });
  }

  /** Reads changed files until their events pause, so that a burst causes one snapshot. Returns whether any changed. */
  private async refreshFiles(host: AnalysisHost, scheduler: CooperativeScheduler): Promise<boolean> {
    const deadline = performance.now() + MAX_DEFERRAL_MS;
    const { unverifiedPaths } = this;
    this.unverifiedPaths = new Set();
    let hasChanges =
      unverifiedPaths.size > 0 && (await host.refresh(unverifiedPaths, scheduler, { trustsVersions: true }));
    let pathCount = 0;
    while (this.changedPaths.size > 0 && performance.now() < deadline) {
      const { changedPaths } = this;
      this.changedPaths = new Set();
      // Events that change no entry, such as those for build output, neither start nor extend the debounce.
      if (!(await host.refresh(changedPaths, scheduler))) break;
      hasChanges = true;
      pathCount += changedPaths.size;
      await setTimeout(pathCount < MIN_BURST_PATH_COUNT ? DEBOUNCE_MS : BURST_DEBOUNCE_MS);
    }
    return hasChanges;
  }
}
