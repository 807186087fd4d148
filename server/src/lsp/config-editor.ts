import { join } from 'node:path';
import { MessageType, type Connection } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { toRangeEdits } from '../analysis/fix-all.ts';
import { renameSuppressionPaths, type ConfigEdit } from '../config/config-edits.ts';
import { CONFIG_FILE_NAME } from '../config/config-parser.ts';
import type { Project } from '../config/project.ts';
import { processConfigText, updateConfigFile } from '../indexing/config-file.ts';
import { decodeText } from '../indexing/decoding.ts';
import type { FileSystem } from '../util/file-system.ts';
import { computeReplacement } from '../util/text-difference.ts';
import { showMessage } from './messages.ts';
import type { Session } from './session.ts';
import { toDocumentKey } from './uris.ts';
import type { WorkspaceEditor } from './workspace-edits.ts';

export interface ConfigEditorOptions {
  connection: Connection;
  session: Session;
  fileSystem: FileSystem;
  workspaceEditor: WorkspaceEditor;
  /** The open configuration files, by absolute path. */
  configBuffers: ReadonlyMap<string, TextDocument>;
}

/** Edits a project's `.xrep.json`: in the editor's buffer if that has unsaved changes, and otherwise on disk. */
export class ConfigEditor {
  private readonly options: ConfigEditorOptions;

  constructor(options: ConfigEditorOptions) {
    this.options = options;
  }

  /** Throws if the configuration is invalid or cannot be written, and then changes nothing. */
  async editConfig({ spec: { root } }: Project, edit: ConfigEdit): Promise<void> {
    const { session, fileSystem, configBuffers } = this.options;
    const file = join(root, CONFIG_FILE_NAME);
    const buffer = configBuffers.get(file);
    if (buffer && this.hasUnsavedChanges(file, buffer)) await this.editBuffer(file, buffer, edit);
    else if (updateConfigFile(fileSystem, root, edit)) session.index.sendNotification('notifyChanged', [file]);
  }

  private hasUnsavedChanges(file: string, buffer: TextDocument): boolean {
    const { fileSystem } = this.options;
    const savedText = fileSystem.getStatus(file) ? decodeText(fileSystem.readFile(file).bytes!) : '';
    return normalizeLineEnds(buffer.getText()) !== normalizeLineEnds(savedText);
  }

  private async editBuffer(file: string, buffer: TextDocument, edit: ConfigEdit): Promise<void> {
    const { connection, workspaceEditor } = this.options;
    const text = buffer.getText();
    const editedText = processConfigText(file, text, edit);
    if (editedText === text) return;
    if (!workspaceEditor.canApplyEdits) throw new Error(`${file} has unsaved changes. Save it first.`);
    const edits = toRangeEdits(buffer, [computeReplacement(text, editedText)]);
    const workspaceEdit = workspaceEditor.createEdit([{ uri: buffer.uri, version: buffer.version, edits }]);
    if (!(await workspaceEditor.applyEdit(`Edit ${CONFIG_FILE_NAME}`, workspaceEdit)))
      throw new Error(`The editor did not apply the edit to ${file}.`);
    showMessage(
      connection,
      MessageType.Info,
      `XRep edited the unsaved ${CONFIG_FILE_NAME}. Save it to apply the change.`,
    );
  }
}

/** Updates the paths of accepted findings when the editor renames a file or a directory within a project. */
export function trackRenames(connection: Connection, session: Session, configEditor: ConfigEditor): void {
  connection.workspace.onDidRenameFiles(async ({ files }) => {
    const renames = files.flatMap(({ oldUri, newUri }) => {
      const [oldFile, newFile] = [toDocumentKey(oldUri), toDocumentKey(newUri)];
      return oldFile === undefined || newFile === undefined ? [] : { oldFile, newFile };
    });
    for (const [project, projectRenames] of Map.groupBy(renames, ({ oldFile }) => session.findProject(oldFile))) {
      const pathRenames = projectRenames
        .filter(({ newFile }) => project?.contains(newFile))
        .map(({ oldFile, newFile }) => ({
          oldPath: project!.toRelativePath(oldFile),
          newPath: project!.toRelativePath(newFile),
        }));
      if (!project || pathRenames.length === 0) continue;
      await configEditor
        .editConfig(project, (text) => renameSuppressionPaths(text, pathRenames))
        .catch((error: Error) => connection.console.warn(`Updating the accepted paths failed: ${error.message}`));
    }
    session.index.sendNotification(
      'notifyChanged',
      renames.flatMap(({ oldFile, newFile }) => [oldFile, newFile]),
    );
  });
}

function normalizeLineEnds(text: string): string {
  return text.replaceAll(/\r\n?/g, '\n').trimEnd();
}
