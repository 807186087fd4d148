import { getMemberClusterId, type FileCluster } from '../analysis/model.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import { toCountedDocument } from '../analysis/tables.ts';
import type { Assignment } from '../clustering/types.ts';
import { computeCorpusStatistics } from '../statistics/corpus-statistics.ts';
import { reuseIfEqual } from '../util/structural-sharing.ts';
import { MAX_EAGER_VARIANT_MEMBER_COUNT } from './parameters.ts';
import {
  REPLICA_CODEC,
  toSetupReplica,
  type AssignmentReplica,
  type KindDetails,
  type ReplicaState,
  type ReplicaUpdate,
  type SavedFile,
} from './replica-state.ts';
import { computeTextDigest } from './text-digest.ts';

/** Derives the replica's state from snapshots and from the open documents, and encodes each change as a delta. */
export class ReplicaPublisher {
  /** By document key, the kind of the unsaved text if that was requested. */
  private readonly subscriptions = new Map<string, string | undefined>();
  /** By kind id, the last variants that were computed, and the kind that they divide. */
  private divisions = new Map<string, { kind: FileCluster; variants: FileCluster[] }>();
  private published: { snapshot: Snapshot; state: ReplicaState } | undefined;

  /** Adds the saved state of `key` and the details of its kind, and of `kindId`, to later updates. */
  subscribe(key: string, kindId?: string): void {
    this.subscriptions.set(key, kindId);
  }

  unsubscribe(key: string): void {
    this.subscriptions.delete(key);
  }

  /** Whether the last update had missing or outdated variants. */
  get hasDeferredVariants(): boolean {
    const { snapshot, state } = this.published ?? {};
    return (
      state?.kindDetails.keys().some((id) => this.divisions.get(id)?.kind !== snapshot?.model.getKind(id)) ?? false
    );
  }

  /** Returns the change since the last update. Unless `includesAllVariants`, large kinds keep their last variants. */
  createUpdate(snapshot: Snapshot, includesAllVariants: boolean): ReplicaUpdate {
    const previous = this.published?.state;
    const subscribedKinds = this.getSubscribedKinds(snapshot);
    this.updateDivisions(snapshot, subscribedKinds, includesAllVariants);
    const kindIds = snapshot.model.kinds.map(({ model }) => model.id);
    const state: ReplicaState = {
      setup: reuseIfEqual(toSetupReplica(snapshot.setup), previous?.setup),
      tables: snapshot.tables,
      kindIds: reuseIfEqual(kindIds, previous?.kindIds),
      kinds: reuseIfIdentical(new Map(snapshot.model.kinds.map(({ model }) => [model.id, model])), previous?.kinds),
      kindDetails: reuseIfIdentical(
        new Map(subscribedKinds.map((kind) => [kind.model.id, this.createKindDetails(snapshot, kind)])),
        previous?.kindDetails,
      ),
      savedFiles: new Map(this.subscriptions.keys().map((key) => [key, this.createSavedFile(snapshot, key)])),
    };
    this.published = { snapshot, state };
    return { isFull: !previous, delta: REPLICA_CODEC.createDelta(previous, state) };
  }

  /** Returns the state of the last update, for a replica that has received none. */
  createFullUpdate(): ReplicaUpdate | undefined {
    return this.published && { isFull: true, delta: REPLICA_CODEC.createDelta(undefined, this.published.state) };
  }

  private getSubscribedKinds({ model }: Snapshot): FileCluster[] {
    const kindIds = new Set(
      this.subscriptions
        .entries()
        .flatMap(([key, kindId]) => [kindId, getMemberClusterId(model.files.get(key)?.assignment)]),
    );
    return model.kinds.filter(({ model: { id } }) => kindIds.has(id));
  }

  private updateDivisions({ model }: Snapshot, kinds: FileCluster[], includesAllVariants: boolean): void {
    const previousDivisions = this.divisions;
    this.divisions = new Map();
    for (const kind of kinds) {
      const isComputed = includesAllVariants || kind.members.length <= MAX_EAGER_VARIANT_MEMBER_COUNT;
      const division = isComputed ? { kind, variants: model.getVariants(kind) } : previousDivisions.get(kind.model.id);
      if (division) this.divisions.set(kind.model.id, division);
    }
  }

  private createKindDetails(snapshot: Snapshot, kind: FileCluster): KindDetails {
    const { id } = kind.model;
    const previous = this.published?.state.kindDetails.get(id);
    const statistics =
      previous &&
      this.published?.snapshot.tables.structure === snapshot.tables.structure &&
      this.published.snapshot.model.getKind(id) === kind
        ? previous.statistics
        : computeCorpusStatistics(
            kind.members.map(({ document }) => toCountedDocument(snapshot.model.files.get(document.file)!.entry)),
            previous?.statistics,
          );
    const variants = reuseIfEqual(this.divisions.get(id)?.variants.map(({ model }) => model) ?? [], previous?.variants);
    return statistics === previous?.statistics && variants === previous.variants ? previous : { statistics, variants };
  }

  private createSavedFile(snapshot: Snapshot, key: string): SavedFile {
    const previous = this.published?.state.savedFiles.get(key);
    const { entry, assignment } = snapshot.model.files.get(key) ?? {};
    const content = entry?.content;
    const isUnchanged = previous !== undefined && previous.content === content;
    return {
      content,
      textDigest: isUnchanged ? previous.textDigest : entry?.document && computeTextDigest(snapshot.readText(key)),
      kind: reuseIfEqual(assignment && toAssignmentReplica(assignment), previous?.kind),
      variant: reuseIfEqual(assignment && this.findVariant(assignment.cluster.id, entry?.document), previous?.variant),
    };
  }

  private findVariant(kindId: string, document: object | undefined): AssignmentReplica | undefined {
    for (const { model, members } of this.divisions.get(kindId)?.variants ?? []) {
      const member = members.find((candidate) => candidate.document === document);
      if (member) return { clusterId: model.id, isMember: true, distance: member.distance };
    }
    return undefined;
  }
}

function toAssignmentReplica({ cluster, isMember, distance }: Assignment): AssignmentReplica {
  return { clusterId: cluster.id, isMember, distance };
}

/** Returns `previous` if it has the same keys as `map` and identical values; otherwise `map`. */
function reuseIfIdentical<K, V>(map: ReadonlyMap<K, V>, previous: ReadonlyMap<K, V> | undefined): ReadonlyMap<K, V> {
  return previous?.size === map.size && map.entries().every(([key, value]) => previous.get(key) === value)
    ? previous
    : map;
}
