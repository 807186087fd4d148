import { type Uri, workspace } from 'vscode';

export async function doesFileExist(uri: Uri): Promise<boolean> {
  return workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}
