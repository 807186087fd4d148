import type { ClusterAssigner } from '../clustering/assignment.ts';
import { getKindId } from '../clustering/cluster-ids.ts';
import type { Clusterer } from '../clustering/clusterer.ts';
import type { Assignment, Cluster, Partition, UnclusteredDocument } from '../clustering/types.ts';
import type { FileDocument, IndexEntry } from '../indexing/index-entry.ts';
import { compareText } from '../xml/names.ts';

export type FileCluster = Cluster<FileDocument>;

export interface AssignedFile {
  entry: IndexEntry;
  /** The file's kind or the nearest kind. Undefined if it has no summary or shares no structure with any kind. */
  assignment: Assignment | undefined;
}

export interface ModelInput {
  entries: ReadonlyMap<string, IndexEntry>;
  /** The documents of the well-formed entries. In a preview, some are earlier versions. */
  documents: FileDocument[];
  /** The clustering of `documents`. */
  partition: Partition<FileDocument>;
  /** Assigns to the kinds of `partition`. */
  kindAssigner: ClusterAssigner;
  computeVariants: Clusterer<FileDocument>['clusterVariants'];
}

/** The indexed files and their clusters at one time. Immutable: an update creates a new model. */
export class Model {
  /** Largest first. */
  readonly kinds: FileCluster[];
  readonly unclustered: UnclusteredDocument<FileDocument>[];
  /** The entries that have a `skipReason`, sorted by display path. */
  readonly skipped: IndexEntry[];
  /** By absolute path. */
  readonly files = new Map<string, AssignedFile>();
  readonly documents: FileDocument[];
  readonly kindAssigner: ClusterAssigner;
  /** Returns the variants of `kind`, or an empty list if it has none. The first call for a kind computes them. */
  readonly getVariants: (kind: FileCluster) => FileCluster[];
  private readonly kindsById: Map<string, FileCluster>;
  private entriesByDisplayPath: Map<string, IndexEntry> | undefined;

  constructor({ entries, documents, partition, kindAssigner, computeVariants }: ModelInput) {
    this.documents = documents;
    this.kinds = partition.kinds;
    this.unclustered = partition.unclustered;
    this.getVariants = computeVariants;
    this.kindsById = new Map(this.kinds.map((kind) => [kind.model.id, kind]));
    this.kindAssigner = kindAssigner;
    this.skipped = [...entries.values().filter(({ skipReason }) => skipReason !== undefined)].sort((a, b) =>
      compareText(a.project.toDisplayPath(a.file), b.project.toDisplayPath(b.file)),
    );

    const addDocument = (document: FileDocument, assignment: Assignment | undefined): void => {
      const entry = entries.get(document.file)!;
      if (entry.document !== document)
        assignment = kindAssigner.assignDocument(entry.content.summary, getMemberClusterId(assignment));
      this.files.set(entry.file, { entry, assignment });
    };
    for (const { model: cluster, members } of this.kinds)
      for (const { document, distance } of members) addDocument(document, { cluster, isMember: true, distance });
    for (const { document, nearest, distance } of this.unclustered)
      addDocument(document, nearest && { cluster: nearest, isMember: false, distance });
    for (const entry of this.skipped)
      this.files.set(entry.file, {
        entry,
        assignment: entry.document && kindAssigner.assignDocument(entry.document.summary),
      });
  }

  /** Returns the entry of the readable file whose display path is `path`. */
  findEntry(path: string): IndexEntry | undefined {
    if (!this.entriesByDisplayPath) {
      this.entriesByDisplayPath = new Map();
      for (const { entry } of this.files.values())
        if (entry.document) this.entriesByDisplayPath.set(entry.document.path, entry);
    }
    return this.entriesByDisplayPath.get(path);
  }

  getKind(id: string): FileCluster | undefined {
    return this.kindsById.get(id);
  }

  /** Returns all variants. A kind without variants represents itself. */
  getLeafClusters(): FileCluster[] {
    return this.kinds.flatMap((kind) => (this.getVariants(kind).length > 0 ? this.getVariants(kind) : [kind]));
  }

  /** Returns the kind or variant with this `id` as `cluster`, and the kind that it is or belongs to. */
  findCluster(id: string): { cluster: FileCluster; kind: FileCluster } | undefined {
    const kind = this.getKind(getKindId(id));
    const cluster = kind && (kind.model.id === id ? kind : this.getVariants(kind).find(({ model }) => model.id === id));
    return cluster && { cluster, kind };
  }
}

/** Returns undefined if `assignment` only names the nearest cluster. */
export function getMemberClusterId(assignment: Assignment | undefined): string | undefined {
  return assignment?.isMember ? assignment.cluster.id : undefined;
}
