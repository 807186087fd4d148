import {
  LSPErrorCodes,
  ResponseError,
  type AnnotatedTextEdit,
  type ClientCapabilities,
  type Connection,
  type TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';

export interface DocumentEdits {
  uri: string;
  /** The version of the open document that `edits` were computed for, or null for a closed file. */
  version: number | null;
  edits: TextEdit[];
}

const PREVIEW_ANNOTATION_ID = 'preview';

/** Creates and applies workspace edits in the richest form that the client supports. */
export class WorkspaceEditor {
  private readonly connection: Connection;
  private readonly capabilities: ClientCapabilities['workspace'];
  private readonly isExtensionClient: boolean;

  constructor(connection: Connection, { workspace }: ClientCapabilities, isExtensionClient: boolean) {
    this.connection = connection;
    this.capabilities = workspace;
    this.isExtensionClient = isExtensionClient;
  }

  get canApplyEdits(): boolean {
    return this.capabilities?.applyEdit === true;
  }

  /** @param previewLabel If set, the client asks the user to confirm the edits, under this label. */
  createEdit(documents: DocumentEdits[], previewLabel?: string): WorkspaceEdit {
    const { documentChanges, changeAnnotationSupport } = this.capabilities?.workspaceEdit ?? {};
    if (!documentChanges) return { changes: Object.fromEntries(documents.map(({ uri, edits }) => [uri, edits])) };
    const toChange = ({ uri, version, edits }: DocumentEdits): TextDocumentEdit => ({
      textDocument: { uri, version },
      edits,
    });
    if (previewLabel === undefined || !changeAnnotationSupport) return { documentChanges: documents.map(toChange) };
    return {
      documentChanges: this.annotateForPreview(documents).map(toChange),
      changeAnnotations: { [PREVIEW_ANNOTATION_ID]: { label: previewLabel, needsConfirmation: true } },
    };
  }

  /** Returns whether the client applied `edit`. The user may decline it. Throws if the client gives a failure reason. */
  async applyEdit(label: string, edit: WorkspaceEdit): Promise<boolean> {
    const { applied, failureReason } = await this.connection.workspace.applyEdit({ label, edit });
    if (!applied && failureReason)
      throw new ResponseError(LSPErrorCodes.RequestFailed, `The editor did not apply the edit: ${failureReason}`);
    return applied;
  }

  /**
   * VS Code opens its preview if any edit needs confirmation, but leaves each such edit unchecked and cannot check all
   * at once. So there only one empty edit is annotated, and the real edits start out checked.
   */
  private annotateForPreview(documents: DocumentEdits[]): DocumentEdits[] {
    const annotateEdit = (edit: TextEdit): AnnotatedTextEdit => ({ ...edit, annotationId: PREVIEW_ANNOTATION_ID });
    if (!this.isExtensionClient)
      return documents.map((document) => ({ ...document, edits: document.edits.map(annotateEdit) }));
    const lastDocument = documents.at(-1)!;
    const { end } = lastDocument.edits.at(-1)!.range;
    const emptyEdit = annotateEdit({ range: { start: end, end }, newText: '' });
    return documents.with(-1, { ...lastDocument, edits: [...lastDocument.edits, emptyEdit] });
  }
}
