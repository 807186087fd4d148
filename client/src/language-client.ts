import { type Disposable, type LogOutputChannel, type TextDocument, workspace } from 'vscode';
import {
  CloseAction,
  type DocumentSelector,
  type DynamicFeature,
  type ErrorHandler,
  type FeatureState,
  LanguageClient,
  type ServerCapabilities,
  type StaticFeature,
  TransportKind,
} from 'vscode-languageclient/node';
import { type InitializationOptions, SHARED_EXTENSIONS, XML_EXTENSIONS } from '../../server/src/protocol/index.ts';
import { hasXmlDeclaration, hasXmlFileType, XML_LANGUAGE_IDS } from './xml-documents.ts';

const DOCUMENT_SELECTOR: DocumentSelector = [
  ...XML_LANGUAGE_IDS.flatMap((language) => ['file', 'untitled'].map((scheme) => ({ scheme, language }))),
  { scheme: 'file', pattern: `**/*.{${[...XML_EXTENSIONS, ...SHARED_EXTENSIONS].map(toCaseInsensitiveGlob).join()}}` },
  // The server edits the buffer of an open configuration file, which may have unsaved changes.
  { scheme: 'file', pattern: '**/.xrep.json' },
];

/** The features that take a document selector. `didOpen` is last, because its registration sends the open documents. */
const DOCUMENT_METHODS = [
  'didChange',
  'didSave',
  'didClose',
  'completion',
  'hover',
  'definition',
  'references',
  'codeAction',
  'codeLens',
  'didOpen',
].map((name) => `textDocument/${name}`);

/** A language client that logs errors and restarts a crashed server without notifications. */
export class QuietLanguageClient extends LanguageClient {
  private readonly onRestartLimit: () => void;

  /** @param onRestartLimit Called when the server has crashed too often to be restarted. */
  constructor(modulePath: string, log: LogOutputChannel, onRestartLimit: () => void) {
    super(
      'xrep',
      'XRep',
      { module: modulePath, transport: TransportKind.stdio },
      {
        documentSelector: DOCUMENT_SELECTOR,
        initializationOptions: { views: true } satisfies InitializationOptions,
        outputChannel: log,
        // The default handler shows a notification for every failed attempt.
        initializationFailedHandler: () => false,
      },
    );
    this.onRestartLimit = onRestartLimit;
    this.registerFeature(new DeclaredXmlFeature(this));
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const defaultHandler = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...details) => defaultHandler.error(...details),
      closed: async () => {
        const result = await defaultHandler.closed();
        if (result.action === CloseAction.DoNotRestart) this.onRestartLimit();
        return { ...result, handled: true };
      },
    };
  }
}

/** Registers the document features for each file that `DOCUMENT_SELECTOR` misses but that has an XML declaration. */
class DeclaredXmlFeature implements StaticFeature {
  private readonly client: LanguageClient;
  private subscription: Disposable | undefined;

  constructor(client: LanguageClient) {
    this.client = client;
  }

  initialize(capabilities: ServerCapabilities): void {
    const registeredKeys = new Set<string>();
    const registerDocument = (document: TextDocument): void => {
      const { uri, languageId } = document;
      const key = `${languageId} ${uri}`;
      if (uri.scheme !== 'file' || registeredKeys.has(key) || hasXmlFileType(document)) return;
      if (!hasXmlDeclaration(document)) return;
      registeredKeys.add(key);
      // Without `language`, switching the file to XML would match two selectors, and each edit would be sent twice.
      const selector = [{ scheme: 'file', language: languageId, pattern: uri.fsPath }];
      for (const method of DOCUMENT_METHODS)
        (this.client.getFeature(method as never) as DynamicFeature<unknown>).initialize(capabilities, selector);
    };
    workspace.textDocuments.forEach(registerDocument);
    this.subscription = workspace.onDidOpenTextDocument(registerDocument);
  }

  clear(): void {
    this.subscription?.dispose();
  }

  fillClientCapabilities(): void {}

  getState(): FeatureState {
    return { kind: 'static' };
  }
}

function toCaseInsensitiveGlob(extension: string): string {
  return extension.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}
