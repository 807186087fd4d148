import { serialize } from 'node:v8';
import type { QueryContext } from '../analysis/query.ts';
import type { ResolvedFinding } from '../analysis/resolved-finding.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import type { ProjectRequest } from '../indexing/workspace-setup.ts';
import type { Progress } from '../protocol/format.ts';
import type { FileSystem } from '../util/file-system.ts';
import { diffMaps, type MapDelta } from '../util/map-delta.ts';
import { CooperativeScheduler } from '../util/scheduler.ts';
import { OPERATIONS, type OperationName } from './operations.ts';
import { VARIANT_DELAY_MS } from './parameters.ts';
import { ReplicaPublisher } from './replica-publisher.ts';
import type { ReplicaUpdate } from './replica-state.ts';
import { UpdateLoop } from './update-loop.ts';

/** Notifications to the request thread. They arrive in the order in which they were sent. */
export interface IndexEvents {
  onProgress(progress: Progress): void;
  /** `findings` is the change in the saved files' findings. It is present if the update comes from a new snapshot. */
  onUpdate(update: ReplicaUpdate, findings?: MapDelta<string, ResolvedFinding[]>): void;
  /** All file events and configuration changes received so far have been processed. */
  onIdle(hasNewSnapshot: boolean): void;
  onFailure(details: string): void;
}

/** The remote interface of the index worker. */
export class IndexService {
  private readonly events: IndexEvents;
  private readonly loop: UpdateLoop;
  private readonly publisher = new ReplicaPublisher();
  private readonly firstSnapshot = Promise.withResolvers<void>();
  private readonly runningQueries = new Map<number, AbortController>();
  /** The last complete snapshot, on which queries run. */
  private snapshot: Snapshot | undefined;
  /** The snapshot or preview that the request thread has. */
  private publishedSnapshot: Snapshot | undefined;
  private variantTimer: NodeJS.Timeout | undefined;

  constructor(events: IndexEvents, fileSystem: FileSystem) {
    this.events = events;
    this.loop = new UpdateLoop(fileSystem, {
      onProgress: (progress) => events.onProgress(progress),
      onPreview: (snapshot) => this.publishSnapshot(snapshot),
      onUpdate: (snapshot) => this.finishUpdate(snapshot),
      onFailure: (error) => events.onFailure(error instanceof Error ? (error.stack ?? error.message) : String(error)),
    });
  }

  configure(requests: ProjectRequest[]): void {
    this.loop.configure(requests);
  }

  notifyChanged(paths: string[]): void {
    this.loop.notifyChanged(paths);
  }

  revalidate(paths?: string[]): void {
    this.loop.revalidate(paths);
  }

  rescan(): void {
    this.loop.rescan();
  }

  /** Resolves after an update with the saved state of `key`, and with the details of the kind `kindId`, was sent. */
  async subscribe(key: string, kindId?: string): Promise<void> {
    this.publisher.subscribe(key, kindId);
    if (this.publishedSnapshot) this.events.onUpdate(this.createUpdate(this.publishedSnapshot));
    else await this.firstSnapshot.promise;
  }

  unsubscribe(key: string): void {
    this.publisher.unsubscribe(key);
  }

  /** Returns the replica's current state, serialized so that the request thread forwards it without decoding it. */
  serializeFullUpdate(): Uint8Array | undefined {
    const update = this.publisher.createFullUpdate();
    return update && serialize(update);
  }

  /** Runs the operation `name` on the latest snapshot, after waiting for the first. `id` identifies it to `cancelQuery`. */
  async runQuery(id: number, name: OperationName, params: unknown): Promise<unknown> {
    const controller = new AbortController();
    this.runningQueries.set(id, controller);
    try {
      await this.firstSnapshot.promise;
      controller.signal.throwIfAborted();
      const operation = OPERATIONS[name] as (context: QueryContext, params: unknown) => unknown;
      const scheduler = new CooperativeScheduler(undefined, controller.signal);
      return await operation({ snapshot: this.snapshot!, scheduler }, params);
    } finally {
      this.runningQueries.delete(id);
    }
  }

  cancelQuery(id: number): void {
    this.runningQueries.get(id)?.abort(new Error(`Query ${id} was cancelled.`));
  }

  private finishUpdate(snapshot: Snapshot | undefined): void {
    if (snapshot) {
      this.snapshot = snapshot;
      this.publishSnapshot(snapshot);
      this.firstSnapshot.resolve();
    }
    this.events.onIdle(snapshot !== undefined);
  }

  private publishSnapshot(snapshot: Snapshot): void {
    const findings = diffMaps(this.publishedSnapshot?.findings ?? new Map(), snapshot.findings);
    this.publishedSnapshot = snapshot;
    this.events.onUpdate(this.createUpdate(snapshot), findings);
  }

  private createUpdate(snapshot: Snapshot): ReplicaUpdate {
    const update = this.publisher.createUpdate(snapshot, false);
    clearTimeout(this.variantTimer);
    if (this.publisher.hasDeferredVariants) {
      const publishVariants = (): void => this.events.onUpdate(this.publisher.createUpdate(snapshot, true));
      this.variantTimer = setTimeout(publishVariants, VARIANT_DELAY_MS);
    }
    return update;
  }
}
