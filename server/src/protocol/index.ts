/** The custom messages between the language server and the VS Code client, and the XML file extensions. */

/** Lower-case file extensions that always denote XML. */
export const XML_EXTENSIONS = `
  xml xsd xsl xslt xhtml svg rng sch wsdl wadl xul xbl xproc xpl xspec xconf rdf owl rss atom opml mathml smil
  dita ditamap ditaval bookmap docbook dbk tei odd mei musicxml fb2 opf ncx xlf xliff tmx tbx sdlxliff csl
  xaml axaml axml fxml mxml uxml zul glade qrc xib storyboard stringsdict entitlements xcscheme xcworkspacedata
  csproj vbproj fsproj vcxproj vcproj sqlproj wixproj shproj njsproj ccproj dbproj pyproj sfproj wapproj slnx
  projitems targets pubxml nuspec resx resw ruleset runsettings vsct vsixmanifest vstemplate appxmanifest
  wxs wxi wxl ps1xml psc1 csdl edmx dbml rdl rdlc dtsx admx adml dotsettings natvis
  pom iml ipr jrxml jelly jnlp tld jspx jmx bpmn dmn cmmn bpel scxml xmi ecore uml graphml gexf drawio
  gpx kml gml osm sld qgs tcx urdf xacro srdf mjcf dae x3d mtlx arxml svd xtce sbml cellml xbrl fodt fods fodp
  `
  .trim()
  .split(/\s+/);

/** File extensions that other formats also use. Such a file is XML only if its content starts like XML. */
export const SHARED_EXTENSIONS = `
  config plist props proj filters settings manifest ui launch sdf world project classpath cproject policy rules
  page model mod pt cpt tmlanguage tmtheme fo xsp menu
  `
  .trim()
  .split(/\s+/);

export type Granularity = 'kind' | 'variant';

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** An invalid `.xrep.json`. */
export interface ConfigError {
  uri: string;
  /** Zero-based. */
  line: number;
  message?: string;
}

export type IndexStatus =
  /** `total` is 0 during file discovery. */
  | { state: 'indexing'; done: number; total: number }
  /** Sent after every change to the model or its findings. Earlier query results are then stale. */
  | { state: 'ready'; revision: number; configErrors?: ConfigError[] }
  | { state: 'failed'; message: string };

/** A kind or a variant. */
export interface ClusterLabel {
  id: string;
  name: string;
  /** Number of member files. */
  size: number;
  /** For a variant, what distinguishes it within its kind, such as `with <melee>`. */
  traits?: string;
}

export interface ClusterSummary extends ClusterLabel {
  meanDistance: number;
  /** Number of members that are distance outliers or have a finding above hint severity. */
  outlierCount: number;
}

export interface KindSummary extends ClusterSummary {
  /** Qualified name of the most frequent root element. */
  rootLabel: string;
  /** The deepest directory that contains most members. Empty for the workspace root. */
  directory: string;
}

export interface Overview {
  granularity: Granularity;
  /** True if `.xrep.json` sets the granularity, which overrides the setting. */
  isGranularityFixed: boolean;
  workspaceFolderCount: number;
  fileCount: number;
  /** Largest first. */
  kinds: KindSummary[];
  /** Number of files, in a cluster or not, that are distance outliers or have a finding above hint severity. */
  outlierCount: number;
  unclusteredCount: number;
  skippedCount: number;
}

/** A member's distance to a representative, relative to the distances of the other members. */
export interface Typicality {
  distance: number;
  /** Percentage of the members that are nearer to the representative, from 0 to 100. */
  percentile: number;
  isDistanceOutlier: boolean;
}

export interface MemberPlacement extends Typicality {
  state: 'member';
  /** The kind or variant that `distance` is measured against. */
  cluster: ClusterLabel;
  /** The document's variant, if `cluster` is a kind whose variants have been computed. */
  variant?: ClusterLabel;
}

/** The cluster assignment of an open document's current text. */
export type Placement =
  | MemberPlacement
  | { state: 'unclustered'; nearest: ClusterLabel | null; distance: number }
  | { state: 'skipped'; reason: string }
  | { state: 'indexing' };

export interface FileEntry {
  uri: string;
  /** Display path, relative to the workspace folder. */
  path: string;
  /** Distance to the representative; if unclustered, to the nearest one; in a `similar` group, to the given file. */
  distance?: number;
  /** Present for a member. See `Typicality`. */
  percentile?: number;
  isDistanceOutlier?: boolean;
  /** Number of findings above hint severity. */
  findingCount?: number;
  /** The nearest cluster of an unclustered file, or the own cluster of a similar file. */
  clusterName?: string;
  /** Why the file was skipped. */
  reason?: string;
}

/** A merge tree node, optionally restricted to the occurrences that have `value`. */
export interface NodeReference {
  clusterId: string;
  nodeId: string;
  value?: string;
}

/** Selects a list of files. Members of a cluster are sorted nearest first, unless stated otherwise. */
export type FileGroup =
  | { of: 'cluster'; id: string }
  /** The members that `ClusterSummary.outlierCount` counts, farthest first. */
  | { of: 'outliers'; id: string }
  | ({ of: 'having' } & NodeReference)
  /** The members that lack the node. Below a root, only members with that root are considered. */
  | ({ of: 'lacking' } & NodeReference)
  /** The files that have the expanded name `name` at any path: the members of `clusterId`, or else all files. */
  | { of: 'name'; name: string; clusterId?: string }
  /** The distance outliers of all kinds, farthest first. */
  | { of: 'distanceOutliers' }
  | { of: 'unclustered' }
  | { of: 'skipped' }
  /** Most similar first. An open document is compared by its current text. */
  | { of: 'similar'; uri: string };

export interface PageRange {
  offset: number;
  limit: number;
}

export interface FilePage {
  total: number;
  files: FileEntry[];
}

/** The list in the Clusters view that holds a file at the current granularity, and the file's index in it. */
export interface Listing {
  group: { of: 'cluster'; id: string; kindId: string } | { of: 'unclustered' } | { of: 'skipped' };
  index: number;
}

/** An element or attribute path of the merge tree, or one that only the overlay has. */
export interface TreeNode {
  /** Opaque. It depends only on the path, so it is the same in every cluster and model. */
  id: string;
  /** Index into the same list, in which parents precede their children; -1 for a root. */
  parentIndex: number;
  /** Qualified name without `@`, or `*` for key-like names. */
  label: string;
  namespace?: string;
  isAttribute: boolean;
  isRepeated: boolean;
  /** Number of members that have the path. */
  fileCount: number;
  isInRepresentative: boolean;
  /** With an overlay: whether the document, or the other cluster's representative, has the path. */
  isInOverlay?: boolean;
  /** With a cluster overlay: the number of its members that have the path. */
  overlayFileCount?: number;
}

export type OverlaySource = { uri: string } | { clusterId: string };

export interface DocumentOverlay extends Typicality {
  type: 'document';
}

export interface ClusterOverlay {
  type: 'cluster';
  cluster: ClusterLabel;
  /** Distance between the two representatives. */
  distance: number;
  /** The paths whose shares differ most between the two clusters, largest difference first. */
  separatingPaths: { nodeId: string; share: number; otherShare: number }[];
}

export interface RepresentativeView {
  cluster: ClusterSummary;
  /** For a variant, its kind. */
  kind?: ClusterLabel;
  distanceName: 'paths' | 'leaf-paths' | 'tags';
  nodes: TreeNode[];
  /** Number of rare merge tree nodes that exceed the size limit of `nodes`. */
  omittedNodeCount: number;
  /** Member counts by distance, in equal bins from 0 to 1. */
  histogram: number[];
  outlierThreshold: number;
  /** Farthest first. Excludes members at distance 0. */
  farthestFiles: FileEntry[];
  overlay?: DocumentOverlay | ClusterOverlay;
}

/** A node of a truncated representative. A list of them is in priority order, with each parent before its children. */
export interface ThumbnailNode {
  /** Position in the whole representative, which gives the sibling order. */
  index: number;
  /** The parent's `index`; -1 for a root. */
  parentIndex: number;
  label: string;
  isAttribute: boolean;
  /** True if the node distinguishes a variant from the rest of its kind. */
  isDiscriminative: boolean;
}

/** An element or attribute name that matches a search. */
export interface NameMatch {
  /** Expanded name, for a `name` file group. */
  name: string;
  /** Qualified name, with `@` for an attribute. */
  label: string;
  namespace?: string;
  clusterFileCount: number;
  workspaceFileCount: number;
  /** The `*` nodes that stand for this name in the cluster's merge tree. */
  wildcardNodeIds: string[];
}

/** The values that the members of a cluster have at a node. */
export interface NodeValues {
  /** Most frequent first. Empty for free text. */
  values: { value: string; fileCount: number }[];
  distinctCount: number;
  type: 'boolean' | 'integer' | 'decimal' | 'date' | 'url' | 'string';
  role: 'key' | 'reference' | 'vocabulary' | 'other';
  /** Present for dates, and if most values are numbers. */
  range?: [minimum: string, maximum: string];
}

/** The findings of one rule that have the same keys. */
export interface FindingGroup {
  id: string;
  rule: string;
  keys: string[];
  /** Message, severity and file of the finding with the highest score. */
  message: string;
  severity: 'error' | 'warning' | 'information' | 'hint';
  uri: string;
  findingCount: number;
  fileCount: number;
  isFixable: boolean;
}

export interface FindingEntry {
  uri: string;
  path: string;
  range: Range;
  message: string;
}

/** A cluster, and the document that selects the root if the cluster has several. */
export interface ClusterTarget {
  clusterId: string;
  uri?: string;
}

export interface ExportedSchema {
  /** The main XSD, followed by the schemas of further namespaces, which belong in the same directory. */
  files: { fileName: string; text: string }[];
  memberCount: number;
  /** Number of members that have a finding above hint severity, and so need not validate. */
  flaggedMemberCount: number;
}

type NoParams = Record<string, never>;

/** Client to server. A request about a cluster that does not exist returns null. */
export interface Requests {
  /** Does not compute variants. */
  'xrep/overview': { params: NoParams; result: Overview };
  /** Returns the variants of each of `kindIds`, largest first; an empty list for a kind without variants. */
  'xrep/variants': { params: { kindIds: string[] }; result: Record<string, ClusterSummary[]> };
  'xrep/thumbnails': { params: { clusterIds: string[] }; result: Record<string, ThumbnailNode[]> };
  'xrep/cluster': { params: { clusterId: string }; result: ClusterLabel | null };
  'xrep/files': { params: PageRange & { group: FileGroup }; result: FilePage | null };
  'xrep/listing': { params: { uri: string }; result: Listing | null };
  'xrep/isMember': { params: Required<ClusterTarget>; result: boolean };
  'xrep/typicalMember': { params: ClusterTarget; result: FileEntry | null };
  /** Returns the distinct extensions of the indexed files, each with its dot. */
  'xrep/fileExtensions': { params: NoParams; result: string[] };
  'xrep/representative': { params: { clusterId: string; overlay?: OverlaySource }; result: RepresentativeView | null };
  'xrep/values': { params: NodeReference; result: NodeValues | null };
  /** Searches the names of all indexed files. See `createNameMatcher` for the syntax of `query`. */
  'xrep/search': { params: { clusterId: string; query: string }; result: { total: number; matches: NameMatch[] } };
  /** Returns the first occurrence of `target` in `uri`. For a node that is absent, returns its nearest ancestor. */
  'xrep/locate': { params: { uri: string; target: NodeReference | { name: string } }; result: Range | null };
  'xrep/representativeXml': { params: { clusterId: string }; result: string | null };
  /** `directoryUri`, `fileStem` and `fileExtension` propose a path for the new file. */
  'xrep/template': {
    params: ClusterTarget;
    result: { snippet: string; directoryUri: string; fileStem: string; fileExtension: string } | null;
  };
  'xrep/schema': {
    params: { clusterId: string; fileName: string };
    result: ExportedSchema | { errorMessage: string } | null;
  };
  /** Returns the groups of the saved files, most confident first. `hintCount` does not depend on `includeHints`. */
  'xrep/findingGroups': {
    params: { includeHints: boolean };
    result: { groups: FindingGroup[]; hintCount: number; distanceOutlierCount: number };
  };
  'xrep/findings': { params: PageRange & { groupId: string; includeHints: boolean }; result: FindingEntry[] };
  'xrep/rescan': { params: NoParams; result: null };
}

/** Server to client, only if the client sent `InitializationOptions.views`. */
export interface Notifications {
  'xrep/status': IndexStatus;
  /** Sent when a document opens, and whenever its placement changes. */
  'xrep/placement': { uri: string; placement: Placement };
}

/** Client to server. */
export interface ClientNotifications {
  /** The window regained focus, so files may have changed without a watcher event. */
  'xrep/refresh': NoParams;
}

export interface InitializationOptions {
  /** The client displays placements and implements `xrep.showRepresentative`, whose argument is a `ClusterTarget`. */
  views?: boolean;
}
