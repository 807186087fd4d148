import * as v from 'valibot';
import {
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  WorkspaceEdit,
  type CancellationToken,
  type Connection,
} from 'vscode-languageserver';
import type { FindingSelector } from '../analysis/fix-all.ts';
import { addSuppressions, disableRule, type ConfigEdit } from '../config/config-edits.ts';
import type { Project } from '../config/project.ts';
import { RULES } from '../diagnostics/registry.ts';
import { formatCount } from '../protocol/format.ts';
import type { ConfigEditor } from './config-editor.ts';
import { showMessage } from './messages.ts';
import type { OpenDocument } from './open-document.ts';
import type { Session } from './session.ts';
import { toDocumentKey, toUri } from './uris.ts';
import type { DocumentEdits, WorkspaceEditor } from './workspace-edits.ts';

/** The commands of `workspace/executeCommand`. docs/editors.md lists their arguments. */
export const COMMANDS = {
  accept: 'xrep.accept',
  acceptEverywhere: 'xrep.acceptEverywhere',
  disableRule: 'xrep.disableRule',
  fixAll: 'xrep.fixAll',
  applyEdit: 'xrep.applyEdit',
} as const;

export interface CommandContext {
  connection: Connection;
  session: Session;
  configEditor: ConfigEditor;
  workspaceEditor: WorkspaceEditor;
}

type CommandHandler = (context: CommandContext, args: unknown[], token: CancellationToken) => Promise<void>;

const RuleSchema = v.picklist(Object.keys(RULES));
const KeySchema = v.pipe(v.string(), v.nonEmpty());
const SELECTOR_FIELDS = { uri: v.string(), rule: RuleSchema, keys: v.pipe(v.array(KeySchema), v.nonEmpty()) };

const HANDLERS: Record<string, CommandHandler> = {
  [COMMANDS.accept]: (context, args) => {
    const [uri, rule, ...keys] = parseArguments(v.tupleWithRest([v.string(), RuleSchema, KeySchema], KeySchema), args);
    return editProjectConfig(context, uri, (project, file) => {
      const suppressions = keys.map((key) => ({ path: project.toRelativePath(file), rule, key }));
      return (text) => addSuppressions(text, suppressions);
    });
  },

  [COMMANDS.acceptEverywhere]: (context, [argument]) => {
    const { uri, rule, keys } = parseArguments(v.object(SELECTOR_FIELDS), argument);
    const suppressions = keys.map((key) => ({ rule, key }));
    return editProjectConfig(context, uri, () => (text) => addSuppressions(text, suppressions));
  },

  [COMMANDS.disableRule]: (context, [argument]) => {
    const { uri, rule } = parseArguments(v.object({ uri: v.string(), rule: RuleSchema }), argument);
    return editProjectConfig(context, uri, () => (text) => disableRule(text, rule));
  },

  [COMMANDS.fixAll]: (context, [argument], token) => {
    const schema = v.object({ ...SELECTOR_FIELDS, scope: v.picklist(['file', 'workspace']) });
    const { uri, scope, ...selector } = parseArguments(schema, argument);
    return fixAll(context, selector, scope === 'file' ? (toDocumentKey(uri) ?? '') : undefined, token);
  },

  [COMMANDS.applyEdit]: async ({ workspaceEditor }, args) => {
    const [label, edit] = parseArguments(v.tuple([v.string(), v.custom<WorkspaceEdit>(WorkspaceEdit.is)]), args);
    await workspaceEditor.applyEdit(label, edit);
  },
};

export function serveCommands(context: CommandContext): void {
  context.connection.onExecuteCommand(async ({ command, arguments: args = [] }, token) => {
    if (!Object.hasOwn(HANDLERS, command))
      throw new ResponseError(ErrorCodes.InvalidParams, `Unknown command "${command}".`);
    await HANDLERS[command](context, args, token);
    return null;
  });
}

function parseArguments<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  throw new ResponseError(ErrorCodes.InvalidParams, `Invalid command arguments: ${v.summarize(result.issues)}`);
}

/** Applies the result of `createEdit` to the configuration of the project that contains `uri`. */
async function editProjectConfig(
  { session, configEditor }: CommandContext,
  uri: string,
  createEdit: (project: Project, file: string) => ConfigEdit,
): Promise<void> {
  const file = toDocumentKey(uri);
  const project = session.findProject(file);
  if (!project) throw new ResponseError(LSPErrorCodes.RequestFailed, `${uri} is not in a workspace folder.`);
  try {
    await configEditor.editConfig(project, createEdit(project, file!));
  } catch (error) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, `XRep could not record this. ${(error as Error).message}`);
  }
}

/** Applies, as one edit, the safe fixes of the findings that match `selector` in `onlyFile` or else in every file. */
async function fixAll(
  { connection, session, workspaceEditor }: CommandContext,
  selector: FindingSelector,
  onlyFile: string | undefined,
  token: CancellationToken,
): Promise<void> {
  const openDocuments = session.documents.listDocuments();
  const excludedFiles = new Set(openDocuments.map(({ key }) => key));
  const [bufferEdits, { editsByFile, unsupportedFiles }] = await Promise.all([
    Promise.all(
      openDocuments
        .filter(({ key }) => key === (onlyFile ?? key))
        .map((document) => computeBufferFixes(document, token, selector)),
    ),
    session.index.runQuery('computeWorkspaceFixes', { selector, onlyFile, excludedFiles }, token),
  ]);
  const documentEdits = [
    ...bufferEdits.filter(({ edits }) => edits.length > 0),
    ...editsByFile.entries().map(([file, edits]) => ({ uri: toUri(file), version: null, edits })),
  ];

  if (unsupportedFiles.length > 0) {
    const fileCount = formatCount(unsupportedFiles.length, 'file');
    const message = `XRep left out ${fileCount} not in UTF-8, such as ${unsupportedFiles[0]}. "xrep check --fix" keeps a file's encoding.`;
    showMessage(connection, MessageType.Warning, message);
  } else if (documentEdits.length === 0) {
    showMessage(connection, MessageType.Info, 'None of these findings has a safe fix. Choose a quick fix for each.');
  }
  if (documentEdits.length === 0) return;
  const label = `Fix ${selector.rule} in ${formatCount(documentEdits.length, 'file')}`;
  await workspaceEditor.applyEdit(label, workspaceEditor.createEdit(documentEdits, onlyFile ? undefined : label));
}

/** Returns the safe fixes in the buffer of `document`, for the findings that match `selector` or for all. */
export async function computeBufferFixes(
  document: OpenDocument,
  token: CancellationToken,
  selector?: FindingSelector,
): Promise<DocumentEdits> {
  const { key, uri, version } = document;
  const edits = await document.runRequest((endpoint) => endpoint.getFixAllEdits(key, selector), token, version);
  return { uri, version, edits: edits ?? [] };
}
