import { languages, SnippetString, Uri, window, workspace } from 'vscode';
import type { ClusterTarget } from '../../../server/src/protocol/index.ts';
import { getEditorColumn } from '../editors.ts';
import type { Server } from '../server.ts';
import { XML_LANGUAGE_IDS } from '../xml-documents.ts';
import { doesFileExist } from './files.ts';

/** Opens the cluster's template in an unsaved document, whose path has the directory and extension of the members. */
export async function createNewFile(server: Server, target: ClusterTarget): Promise<void> {
  const template = await server.sendRequest('xrep/template', target);
  if (!template)
    return void window.showErrorMessage('XRep could not create a template from the files of this cluster.');
  const uri = await findUnusedUri(Uri.parse(template.directoryUri), template.fileStem, template.fileExtension);
  let document = await workspace.openTextDocument(uri);
  if (!XML_LANGUAGE_IDS.includes(document.languageId))
    document = await languages.setTextDocumentLanguage(document, 'xml');
  const editor = await window.showTextDocument(document, getEditorColumn());
  await editor.insertSnippet(new SnippetString(template.snippet));
}

/** Returns an `untitled:` URI in `directory` that is neither open nor the path of an existing file. */
async function findUnusedUri(directory: Uri, fileStem: string, fileExtension: string): Promise<Uri> {
  for (let suffix = 1; ; suffix++) {
    const fileUri = Uri.joinPath(directory, `${fileStem}${suffix > 1 ? suffix : ''}${fileExtension}`);
    const isOpen = workspace.textDocuments.some(({ uri }) => uri.path === fileUri.path);
    if (!isOpen && !(await doesFileExist(fileUri))) return fileUri.with({ scheme: 'untitled' });
  }
}
