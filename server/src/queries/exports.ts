import { basename, dirname } from 'node:path';
import { URI } from 'vscode-uri';
import { createExportSource } from '../analysis/export-source.ts';
import type { QueryContext } from '../analysis/query.ts';
import { findMostTypicalMember } from '../clustering/typicality.ts';
import { writeRepresentativeXml } from '../export/representative-xml.ts';
import { createSchema } from '../export/schema.ts';
import { ExportError } from '../export/source.ts';
import { createTemplate } from '../export/template.ts';
import type { Requests } from '../protocol/index.ts';
import { resolveSummary, type DocumentReference } from './file-entries.ts';

export function getRepresentativeXml({ snapshot }: QueryContext, { clusterId }: { clusterId: string }): string | null {
  const cluster = snapshot.model.findCluster(clusterId)?.cluster;
  return cluster ? writeRepresentativeXml(cluster.model) : null;
}

/** The template has the root element of `document`, if a member has that root. */
export async function getTemplate(
  { snapshot, scheduler }: QueryContext,
  { clusterId, document }: { clusterId: string; document?: DocumentReference },
): Promise<Requests['xrep/template']['result']> {
  const cluster = snapshot.model.findCluster(clusterId)?.cluster;
  if (!cluster) return null;
  const rootName = document && resolveSummary(snapshot, document)?.names[0];
  const activeMember = findMostTypicalMember(cluster, rootName).document;
  const activePath = activeMember.summary.names[0] === rootName ? activeMember.path : undefined;
  const template = await createTemplate(createExportSource(snapshot, cluster, scheduler), { activePath });
  if (!template) return null;
  const { snippet, fileName, fileExtension, examplePath } = template;
  const directoryUri = URI.file(dirname(snapshot.model.findEntry(examplePath)!.file)).toString();
  const fileStem = fileName?.endsWith(fileExtension) ? basename(fileName, fileExtension) : 'new';
  return { snippet, directoryUri, fileStem, fileExtension };
}

export async function getSchema(
  { snapshot, scheduler }: QueryContext,
  { clusterId, fileName }: Requests['xrep/schema']['params'],
): Promise<Requests['xrep/schema']['result']> {
  const cluster = snapshot.model.findCluster(clusterId)?.cluster;
  if (!cluster) return null;
  try {
    return await createSchema(createExportSource(snapshot, cluster, scheduler), fileName);
  } catch (error) {
    if (error instanceof ExportError) return { errorMessage: error.message };
    throw error;
  }
}
