import type { IndexedDocument } from '../../summary/indexed-document.ts';
import type { ExportSource } from '../source.ts';
import { FlaggedNodes } from './flagged-nodes.ts';
import { MemberDocument } from './member-document.ts';

export interface UsableMember {
  member: IndexedDocument;
  content: MemberDocument;
  flagged: FlaggedNodes;
  /** How many listed findings the member has. */
  findingCount: number;
}

/**
 * Reads `members` one at a time, and yields those that are well-formed and not flagged as a whole. If all are flagged
 * as a whole, what they share defines the cluster, so it yields them with no node flagged and a `findingCount` of 0.
 */
export async function* readUsableMembers(
  source: ExportSource,
  members: readonly IndexedDocument[],
): AsyncGenerator<UsableMember> {
  for (const ignoresFindings of [false, true]) {
    let usableCount = 0;
    for (const member of members) {
      const saved = await source.readMember(member);
      if (!saved) continue;
      const content = new MemberDocument(saved.text);
      const findings = ignoresFindings ? [] : saved.findings;
      const flagged = new FlaggedNodes(content.document, findings);
      if (!content.isWellFormed || flagged.isDocumentFlagged) continue;
      usableCount++;
      yield { member, content, flagged, findingCount: findings.length };
    }
    if (usableCount > 0) return;
  }
}
