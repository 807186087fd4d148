import { SHARED_EXTENSIONS, XML_EXTENSIONS } from '../protocol/index.ts';

/**
 * What an extension implies:
 * - `xml`: the file is XML;
 * - `shared`: it is XML if it starts with markup;
 * - `unlisted`: it is XML if it starts with an XML declaration;
 * - `other`: it is not opened.
 */
export type ExtensionClass = 'xml' | 'shared' | 'unlisted' | 'other';

/** Source code, binary formats, schema modules in DTD syntax, and backup copies of files that may be XML. */
const OTHER_EXTENSIONS = `
  c cc cpp cs css cjs dart go h hpp java js json jsx kt lua md mjs php pl py rb rs scala scss sh sql swift toml
  vue yaml yml
  7z a class dll dylib exe gif gz ico jar jpeg jpg map mp3 mp4 o obj ogg otf pdf png pyc so ttf wasm wav
  webp woff woff2 zip
  dtd ent bak backup old orig rej swp temp tmp`
  .trim()
  .split(/\s+/);

const CLASS_BY_EXTENSION = new Map<string, ExtensionClass>([
  ...OTHER_EXTENSIONS.map((extension) => [extension, 'other'] as const),
  ...SHARED_EXTENSIONS.map((extension) => [extension, 'shared'] as const),
  ...XML_EXTENSIONS.map((extension) => [extension, 'xml'] as const),
]);

/** The number of leading bytes or characters from which the format of a file is determined. */
export const HEAD_LENGTH = 1024;

/** Returns the lower-case text after the last dot of the file name, or the empty string. */
export function getExtension(path: string): string {
  const dotIndex = path.lastIndexOf('.');
  return dotIndex < 0 || path.includes('/', dotIndex) ? '' : path.slice(dotIndex + 1).toLowerCase();
}

export function classifyExtension(extension: string): ExtensionClass {
  // Editors name backup and autosave copies `a.xml~` and `#a.xml#`.
  return CLASS_BY_EXTENSION.get(extension) ?? (/[~#]$/.test(extension) ? 'other' : 'unlisted');
}

export function hasXmlExtension(path: string): boolean {
  return classifyExtension(getExtension(path)) === 'xml';
}

/** Rejects a DTD, a PHP script and an Apache-style `<Section value>`, which also start with `<`. */
export function startsLikeXml(text: string): boolean {
  return /^\s*<(?!\?php|!ENTITY|!ELEMENT|!ATTLIST|[\w-]+ [^=>]+>)/.test(text.slice(0, 4 * HEAD_LENGTH));
}

export function startsWithXmlDeclaration(text: string): boolean {
  return /^\s*<\?xml\s/.test(text);
}
