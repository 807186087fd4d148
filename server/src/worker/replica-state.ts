import { TABLE_CODECS, type WorkspaceTables } from '../analysis/tables.ts';
import type { ClusteringOptions, ClusterModel } from '../clustering/types.ts';
import type { ProjectSpec } from '../config/project.ts';
import type { DocumentContent } from '../indexing/document-content.ts';
import type { WorkspaceSetup } from '../indexing/workspace-setup.ts';
import type { Granularity, Position } from '../protocol/index.ts';
import type { CorpusStatistics } from '../statistics/corpus-statistics.ts';
import { createMapCodec, createRecordCodec, VALUE_CODEC } from '../util/delta-codec.ts';
import type { TextDigest } from './text-digest.ts';

/** The part of a snapshot that is needed to analyse open documents. Immutable plain data. */
export interface ReplicaState {
  setup: SetupReplica;
  tables: WorkspaceTables;
  /** Largest kind first. */
  kindIds: string[];
  kinds: ReadonlyMap<string, ClusterModel>;
  /** By kind id, only for the kinds of open documents. */
  kindDetails: ReadonlyMap<string, KindDetails>;
  /** By document key, for every open document. */
  savedFiles: ReadonlyMap<string, SavedFile>;
}

export interface SetupReplica {
  projects: ProjectSpec[];
  clustering: ClusteringOptions;
  granularity: Granularity;
  configErrors: { file: string; position: Position; reason: string }[];
}

export interface KindDetails {
  statistics: CorpusStatistics;
  /** For a large kind they lag behind the snapshot; see `MAX_EAGER_VARIANT_MEMBER_COUNT`. */
  variants: ClusterModel[];
}

/** The index entry and cluster assignment of an open document. All fields are undefined if it is not indexed. */
export interface SavedFile {
  content: DocumentContent | undefined;
  textDigest: TextDigest | undefined;
  kind: AssignmentReplica | undefined;
  variant: AssignmentReplica | undefined;
}

export interface AssignmentReplica {
  clusterId: string;
  isMember: boolean;
  distance: number;
}

export const REPLICA_CODEC = createRecordCodec<ReplicaState>({
  setup: VALUE_CODEC,
  tables: createRecordCodec(TABLE_CODECS),
  kindIds: VALUE_CODEC,
  kinds: createMapCodec<string, ClusterModel>(VALUE_CODEC),
  kindDetails: createMapCodec(
    createRecordCodec<KindDetails>({ statistics: TABLE_CODECS.structure, variants: VALUE_CODEC }),
  ),
  savedFiles: createMapCodec(
    createRecordCodec<SavedFile>({
      content: VALUE_CODEC,
      textDigest: VALUE_CODEC,
      kind: VALUE_CODEC,
      variant: VALUE_CODEC,
    }),
  ),
});

export interface ReplicaUpdate {
  /** Whether `delta` is relative to an empty state, as the first update of a worker is. */
  isFull: boolean;
  delta: ReturnType<typeof REPLICA_CODEC.createDelta>;
}

export function toSetupReplica({ projects, clustering, granularity, errors }: WorkspaceSetup): SetupReplica {
  return {
    projects: projects.map(({ spec }) => spec),
    clustering,
    granularity,
    configErrors: errors.map(({ file, position, reason }) => ({ file, position, reason })),
  };
}
