import type { IndexedFile, ModelView } from '../analysis/model-view.ts';
import type { WorkspaceTables } from '../analysis/tables.ts';
import { ClusterAssigner } from '../clustering/assignment.ts';
import type { Assignment, ClusterModel } from '../clustering/types.ts';
import { findProject, Project } from '../config/project.ts';
import { DiagnosticCache } from '../diagnostics/diagnostic-cache.ts';
import type { Granularity } from '../protocol/index.ts';
import type { CorpusStatistics } from '../statistics/corpus-statistics.ts';
import type { DocumentSummary } from '../summary/document-summary.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import {
  REPLICA_CODEC,
  type AssignmentReplica,
  type ReplicaState,
  type ReplicaUpdate,
  type SavedFile,
  type SetupReplica,
} from './replica-state.ts';

/** A thread's copy of the model, with which it analyses open documents without calling the index worker. Immutable. */
export class ModelReplica implements ModelView {
  /** Increases with every update that can change the analysis of any document. */
  readonly revision: number;
  readonly diagnosticCache: DiagnosticCache;
  readonly kindAssigner: ClusterAssigner;
  private readonly state: ReplicaState;
  private readonly projects: Project[];
  private readonly variantAssigners: WeakMap<ClusterModel[], ClusterAssigner>;

  /** Creates the replica that results from applying `update` to `previous`. */
  constructor(previous: ModelReplica | undefined, { isFull, delta }: ReplicaUpdate) {
    const state = REPLICA_CODEC.applyDelta(isFull ? undefined : previous?.state, delta);
    this.state = state;
    this.revision = (previous?.revision ?? 0) + Number(delta.keys().some((field) => field !== 'savedFiles'));
    this.diagnosticCache = previous?.diagnosticCache ?? new DiagnosticCache();
    this.variantAssigners = previous?.variantAssigners ?? new WeakMap();
    this.projects =
      previous?.state.setup === state.setup ? previous.projects : state.setup.projects.map((spec) => new Project(spec));
    this.kindAssigner =
      previous?.state.kinds === state.kinds && previous.state.kindIds === state.kindIds
        ? previous.kindAssigner
        : new ClusterAssigner(state.kindIds.map((id) => state.kinds.get(id)!));
  }

  get setup(): SetupReplica {
    return this.state.setup;
  }

  get tables(): WorkspaceTables {
    return this.state.tables;
  }

  get granularity(): Granularity {
    return this.state.setup.granularity;
  }

  findProject(file: string): Project | undefined {
    return findProject(this.projects, file);
  }

  /** Undefined until the index worker has answered the subscription to `key`. */
  getSavedFile(key: string): SavedFile | undefined {
    return this.state.savedFiles.get(key);
  }

  hasKindDetails(kindId: string): boolean {
    return this.state.kindDetails.has(kindId);
  }

  getKindStatistics(kindId: string): CorpusStatistics | undefined {
    return this.state.kindDetails.get(kindId)?.statistics;
  }

  getIndexedFile(file: string): IndexedFile | undefined {
    const { content, kind, variant } = this.getSavedFile(file) ?? {};
    const variants = kind && this.state.kindDetails.get(kind.clusterId)?.variants;
    return (
      content && {
        content,
        kind: toAssignment(kind, kind && this.state.kinds.get(kind.clusterId)),
        variant: toAssignment(
          variant,
          variants?.find(({ id }) => id === variant?.clusterId),
        ),
      }
    );
  }

  assignVariant(kindId: string, summary: DocumentSummary, savedVariantId?: string): Assignment | undefined {
    const variants = this.state.kindDetails.get(kindId)?.variants;
    if (!variants?.length) return undefined;
    const assigner = getOrInsertComputed(this.variantAssigners, variants, () => new ClusterAssigner(variants));
    return assigner.assignDocument(summary, savedVariantId);
  }
}

function toAssignment(
  replica: AssignmentReplica | undefined,
  cluster: ClusterModel | undefined,
): Assignment | undefined {
  return replica && cluster && { cluster, isMember: replica.isMember, distance: replica.distance };
}
