import { ProgressLocation, Uri, window, workspace } from 'vscode';
import { formatCount, formatNumber, splitPath } from '../../../server/src/protocol/format.ts';
import type { ClusterLabel, ExportedSchema } from '../../../server/src/protocol/index.ts';
import { showFile } from '../editors.ts';
import type { Server } from '../server.ts';
import { doesFileExist } from './files.ts';

/** Asks for an output file, writes the XSD of `cluster` there with its companion schemas, and opens it. */
export async function exportSchema(server: Server, cluster: ClusterLabel): Promise<void> {
  const baseName = cluster.name.match(/[\p{L}\p{N}_]+/gu)?.join('-') ?? 'schema';
  const workspaceUri = workspace.workspaceFolders?.[0].uri;
  const outputUri = await window.showSaveDialog({
    title: `Export the Schema of ${cluster.name}`,
    defaultUri: workspaceUri && Uri.joinPath(workspaceUri, `${baseName}.xsd`),
    filters: { 'XML Schema': ['xsd'] },
  });
  if (!outputUri) return;

  const params = { clusterId: cluster.id, fileName: splitPath(outputUri.path).fileName };
  const schema = await window.withProgress(
    { location: ProgressLocation.Notification, title: 'Inferring the schema…', cancellable: true },
    async (_, token) => {
      const result = await server.sendRequest('xrep/schema', params, token);
      return token.isCancellationRequested ? undefined : (result ?? { errorMessage: 'See the XRep log.' });
    },
  );
  if (!schema) return;
  if ('errorMessage' in schema)
    return void window.showErrorMessage(`XRep could not export the schema. ${schema.errorMessage}`);

  const toUri = (fileName: string): Uri => Uri.joinPath(outputUri, '..', fileName);
  if (!(await confirmOverwrite(schema.files.slice(1).map(({ fileName }) => toUri(fileName))))) return;
  for (const { fileName, text } of schema.files)
    await workspace.fs.writeFile(toUri(fileName), new TextEncoder().encode(text));
  await showFile(outputUri.toString());
  const message = describeExport(schema);
  if (message) void window.showInformationMessage(message);
}

/** The save dialog has confirmed only the main schema. */
async function confirmOverwrite(companionUris: Uri[]): Promise<boolean> {
  const existingPaths: string[] = [];
  for (const uri of companionUris) if (await doesFileExist(uri)) existingPaths.push(workspace.asRelativePath(uri));
  if (existingPaths.length === 0) return true;
  const message = `The schema imports ${formatCount(existingPaths.length, 'existing file')}, which will be replaced.`;
  const options = { modal: true, detail: existingPaths.join('\n') };
  return (await window.showWarningMessage(message, options, 'Replace')) !== undefined;
}

/** Returns what the open schema does not show, or the empty string. */
function describeExport({ files, memberCount, flaggedMemberCount }: ExportedSchema): string {
  const sentences = [
    files.length > 1 && `It imports ${formatCount(files.length - 1, 'further schema')}, written beside it.`,
    flaggedMemberCount > 0 &&
      `It leaves out the findings in ${formatNumber(flaggedMemberCount)} of ${formatCount(memberCount, 'file')}, which may not validate.`,
  ].filter(Boolean);
  return sentences.length > 0 ? `Exported ${files[0].fileName}. ${sentences.join(' ')}` : '';
}
