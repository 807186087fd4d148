import { dirname, extname, join } from 'node:path';
import { ClusterAssigner } from '../clustering/assignment.ts';
import { getKindId } from '../clustering/cluster-ids.ts';
import type { ConfiguredFinding } from '../config/project.ts';
import type { ExportSource } from '../export/source.ts';
import { getValueRole } from '../statistics/values/value-description.ts';
import type { CooperativeScheduler } from '../util/scheduler.ts';
import type { FileCluster } from './model.ts';
import type { Snapshot } from './snapshot.ts';

/** The stem of the file under which a template is analyzed. The file is never written. */
const NEW_FILE_STEM = 'xrep-new-file';

/** Returns the input of `createSchema` and `createTemplate` for `cluster`, a kind or a variant of `snapshot`. */
export function createExportSource(
  snapshot: Snapshot,
  cluster: FileCluster,
  scheduler?: CooperativeScheduler,
): ExportSource {
  const filesByPath = new Map(cluster.members.map(({ document }) => [document.path, document.file]));
  const kind = snapshot.model.getKind(getKindId(cluster.model.id))!;
  const variantAssigner =
    kind === cluster ? undefined : new ClusterAssigner(snapshot.model.getVariants(kind).map(({ model }) => model));
  let readCount = 0;
  return {
    cluster,
    async readMember({ path }) {
      if (scheduler?.shouldYield) await scheduler.yieldToEventLoop('reading', readCount, filesByPath.size);
      readCount++;
      const file = filesByPath.get(path)!;
      const text = snapshot.readText(file);
      // The snapshot has ranges, and only a new analysis has offsets.
      const hasListedFinding = snapshot.findings.get(file)?.some(isListed);
      const findings = hasListedFinding ? snapshot.analyzeDocument(file).findings.filter(isListed) : [];
      return text ? { text, findings } : undefined;
    },
    analyzeNewFile(text, { path }) {
      const sibling = filesByPath.get(path)!;
      const file = join(dirname(sibling), NEW_FILE_STEM + extname(sibling));
      const { state, assignedSummary, findings } = snapshot.analyzeDocument(file, text);
      const isKindMember =
        state.state === 'assigned' && state.kind?.isMember === true && state.kind.cluster.id === kind.model.id;
      return {
        isMember:
          isKindMember &&
          (!variantAssigner || variantAssigner.assignDocument(assignedSummary!)?.cluster.id === cluster.model.id),
        findings: findings.filter(isListed),
      };
    },
    getFieldRole: (field) => getValueRole(snapshot.tables.values, field),
  };
}

function isListed({ severity }: Pick<ConfiguredFinding, 'severity'>): boolean {
  return severity !== 'hint';
}
