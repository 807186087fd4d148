/** Decides which open documents are XML. */

import { Range, type TextDocument, type Uri } from 'vscode';
import { SHARED_EXTENSIONS, XML_EXTENSIONS } from '../../server/src/protocol/index.ts';

/** The language ids that VS Code and other extensions give to XML. */
export const XML_LANGUAGE_IDS = ['xml', 'xsl', 'xaml', 'axaml', 'svg', 'xhtml'];

const PREFIX_RANGE = new Range(0, 0, 0, '<?xml '.length);

/** Returns whether the language or the extension of `document` is one that the server is always sent. */
export function hasXmlFileType({ languageId, uri }: TextDocument): boolean {
  const extension = getExtension(uri);
  return (
    XML_LANGUAGE_IDS.includes(languageId) || XML_EXTENSIONS.includes(extension) || SHARED_EXTENSIONS.includes(extension)
  );
}

export function hasXmlDeclaration(document: TextDocument): boolean {
  return /^<\?xml(\s|$)/.test(document.getText(PREFIX_RANGE));
}

/** Returns the lower-case extension of `uri` without its dot, or the empty string. */
function getExtension({ path }: Uri): string {
  return /\.([^./]+)$/.exec(path)?.[1].toLowerCase() ?? '';
}
