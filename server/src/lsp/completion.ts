import {
  CompletionItemKind,
  InsertTextFormat,
  InsertTextMode,
  type ClientCapabilities,
  type CompletionItem,
  type CompletionList,
  type Connection,
} from 'vscode-languageserver';
import type { Completion } from '../features/completion.ts';
import type { Session } from './session.ts';

const ITEM_KINDS: Record<Completion['kind'], CompletionItemKind> = {
  element: CompletionItemKind.Struct,
  attribute: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  reference: CompletionItemKind.Reference,
};

export function serveCompletion(connection: Connection, session: Session, capabilities: ClientCapabilities): void {
  const supportsSnippets = capabilities.textDocument?.completion?.completionItem?.snippetSupport === true;
  connection.onCompletion(async ({ textDocument: { uri }, position }, token): Promise<CompletionList> => {
    const completions = session.settings.isCompletionEnabled
      ? await session.documents.runPositionRequest(uri, token, (endpoint, key) =>
          endpoint.getCompletions(key, position),
        )
      : undefined;
    const items = (completions?.items ?? []).map(
      ({ kind, label, detail, range, text, snippet }, rank): CompletionItem => {
        const isSnippet = supportsSnippets && snippet !== undefined;
        return {
          label,
          labelDetails: { description: detail },
          // The prefix distinguishes these items from those of another XML extension.
          detail: `XRep: ${detail}`,
          kind: ITEM_KINDS[kind],
          sortText: String(rank).padStart(5, '0'),
          textEdit: { range, newText: isSnippet ? snippet : text },
          insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
          insertTextMode: InsertTextMode.adjustIndentation,
        };
      },
    );
    return { items, isIncomplete: completions?.isIncomplete ?? false };
  });
}
