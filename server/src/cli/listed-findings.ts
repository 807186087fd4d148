import type { Snapshot } from '../analysis/snapshot.ts';
import { SEVERITIES } from '../config/options.ts';
import type { Severity } from '../diagnostics/types.ts';
import type { ProjectSession } from './project-session.ts';

export function isListed({ severity }: { severity: Severity }, minSeverity: Severity): boolean {
  return SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(minSeverity);
}

/** Checks the selected files against the whole project. The snapshot may omit findings below `minSeverity`. */
export function checkSelection(
  { host, scheduler, selection }: ProjectSession,
  minSeverity: Severity,
): Promise<Snapshot> {
  return host.check(scheduler, {
    isSelected: (file) => selection.contains(file),
    minConfidence: minSeverity === 'hint' ? 'low' : 'high',
    skipsClustering: minSeverity !== 'hint',
  });
}
