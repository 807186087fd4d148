import {
  CodeActionKind,
  type CancellationToken,
  type ClientCapabilities,
  type CodeAction,
  type Command,
  type Range,
} from 'vscode-languageserver';
import { matchesSelector, type FindingSelector } from '../analysis/fix-all.ts';
import { resolveFinding } from '../analysis/resolved-finding.ts';
import { formatCount } from '../protocol/format.ts';
import type { FindingFixes } from '../worker/document-service.ts';
import { COMMANDS, computeBufferFixes, type CommandContext } from './commands.ts';
import { toDiagnostic } from './diagnostics.ts';
import type { OpenDocument } from './open-document.ts';
import type { Session } from './session.ts';
import { toDocumentKey } from './uris.ts';

export const FIX_ALL_KIND = `${CodeActionKind.SourceFixAll}.xrep`;

type ActionContext = Pick<CommandContext, 'connection' | 'session' | 'workspaceEditor'>;

export function supportsCodeActionLiterals(capabilities: ClientCapabilities): boolean {
  return capabilities.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
}

export function serveCodeActions(context: ActionContext, capabilities: ClientCapabilities): void {
  context.connection.onCodeAction(async ({ textDocument, range, context: { only } }, token) => {
    const document = context.session.documents.getDocument(toDocumentKey(textDocument.uri));
    if (!document) return [];
    const isRequested = (kind: string): boolean | undefined =>
      only?.some((prefix) => prefix === '' || `${kind}.`.startsWith(`${prefix}.`));
    // Editors ask without `only` at every cursor move, which must not compute the fixes of the whole file.
    const actions = [
      ...(isRequested(CodeActionKind.QuickFix) === false
        ? []
        : await createQuickFixes(context, document, range, token)),
      ...(isRequested(FIX_ALL_KIND) ? await createSourceFixes(context, document, token) : []),
    ];
    return supportsCodeActionLiterals(capabilities) ? actions : actions.map(toCommand);
  });
}

/** Waits for the debounced report, so that the request that follows each keystroke starts no analysis. */
async function createQuickFixes(
  context: ActionContext,
  document: OpenDocument,
  range: Range,
  token: CancellationToken,
): Promise<CodeAction[]> {
  const { key, version } = document;
  if (!(await document.waitForReport(token))?.findings.length) return [];
  const findings = (await document.runRequest((endpoint) => endpoint.getFixes(key, range), token, version)) ?? [];
  const createActions = (create: (fixes: FindingFixes) => CodeAction[]): CodeAction[] =>
    findings.flatMap((fixes) => {
      const diagnostics = [toDiagnostic(resolveFinding(fixes.finding, () => undefined))];
      return create(fixes).map((action) => ({ ...action, kind: CodeActionKind.QuickFix, diagnostics }));
    });
  const editActions = createActions(({ fixes }) =>
    fixes.map(({ title, isSafe, edits }) => ({
      title,
      isPreferred: isSafe,
      edit: context.workspaceEditor.createEdit([{ uri: document.uri, version, edits }]),
    })),
  );
  const commandActions = [
    ...createActions((fixes) => createFixAllActions(context, document, fixes)),
    ...createActions((fixes) => createConfigActions(context.session, document, fixes)),
  ];
  return [
    ...editActions,
    ...Map.groupBy(commandActions, ({ command }) => JSON.stringify(command))
      .values()
      .map(mergeEqualActions),
  ];
}

function mergeEqualActions(actions: CodeAction[]): CodeAction {
  return { ...actions[0], diagnostics: actions.flatMap(({ diagnostics = [] }) => diagnostics) };
}

function createFixAllActions(
  { session, workspaceEditor }: ActionContext,
  { key, uri }: OpenDocument,
  findingFixes: FindingFixes,
): CodeAction[] {
  const {
    finding: { rule, keys },
    fixes,
    similarCount,
  } = findingFixes;
  if (!workspaceEditor.canApplyEdits || !fixes.some(({ isSafe }) => isSafe)) return [];
  const otherFileCount = countOtherFiles(session, key, { rule, keys });
  const createAction = (scope: string, title: string): CodeAction =>
    createCommandAction(`Fix all ${describeKeys(findingFixes)} in ${title}`, COMMANDS.fixAll, {
      uri,
      rule,
      keys,
      scope,
    });
  return [
    ...(similarCount > 1 ? [createAction('file', 'this file')] : []),
    ...(otherFileCount > 0
      ? [createAction('workspace', `the workspace (${formatCount(otherFileCount + 1, 'file')})`)]
      : []),
  ];
}

/** Counts the files other than `key` that have a finding which matches `selector`. An open file counts as its buffer. */
function countOtherFiles({ documents, savedFindings }: Session, key: string, selector: FindingSelector): number {
  const findingsByFile = new Map<string, FindingSelector[]>(savedFindings);
  for (const { report } of documents.listDocuments()) if (report) findingsByFile.set(report.key, report.findings);
  findingsByFile.delete(key);
  return [...findingsByFile.values()].filter((findings) =>
    findings.some((finding) => matchesSelector(finding, selector)),
  ).length;
}

function createConfigActions(session: Session, { key, uri }: OpenDocument, fixes: FindingFixes): CodeAction[] {
  if (!session.findProject(key)) return [];
  const { rule, keys } = fixes.finding;
  const names = describeKeys(fixes);
  return [
    createCommandAction(`Accept ${names} in this file`, COMMANDS.accept, uri, rule, ...keys),
    createCommandAction(`Accept ${names} everywhere`, COMMANDS.acceptEverywhere, { uri, rule, keys }),
    createCommandAction(`Turn off ${rule} in this project`, COMMANDS.disableRule, { uri, rule }),
  ];
}

/** Returns the keys for a title. A key holds the hash of a value, which is shown as text; `/` is the whole file. */
function describeKeys({ finding: { rule, keys }, excerpt }: FindingFixes): string {
  return keys
    .map((key) => (key === '/' ? rule : key.replace(/^\//, '').replace(/=.*/, () => `="${excerpt}"`)))
    .join(', ');
}

async function createSourceFixes(
  { workspaceEditor }: ActionContext,
  document: OpenDocument,
  token: CancellationToken,
): Promise<CodeAction[]> {
  const fixes = await computeBufferFixes(document, token);
  if (fixes.edits.length === 0) return [];
  return [{ title: 'Apply all safe XRep fixes', kind: FIX_ALL_KIND, edit: workspaceEditor.createEdit([fixes]) }];
}

function createCommandAction(title: string, command: string, ...args: unknown[]): CodeAction {
  return { title, command: { title, command, arguments: args } };
}

/** For a client without `codeActionLiteralSupport`, an edit is the argument of a command that applies it. */
function toCommand({ title, command, edit }: CodeAction): Command {
  return command ?? { title, command: COMMANDS.applyEdit, arguments: [title, edit] };
}
