import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { decodeText, detectEncoding } from './decoding.ts';

type Encoder = (text: string) => Uint8Array;

const MULTIBYTE_ENCODINGS = new Set(['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'iso-2022-jp', 'shift_jis']);

/** Text cannot be written in the encoding of its file. */
export class EncodingError extends Error {}

/**
 * Encodes `text`, an edited copy of `decodeText(originalBytes)`, with the encoding and byte order mark of
 * `originalBytes`. Throws an `EncodingError` if that would lose a character or change a byte outside the edits.
 */
export function encodeEditedText(text: string, originalBytes: Uint8Array): Uint8Array {
  const encoding = detectEncoding(originalBytes);
  const originalText = decodeText(originalBytes);
  const hasByteOrderMark = getBOMEncoding(originalBytes) !== null;
  const encodeLosslessly = (content: string): Uint8Array | undefined => {
    try {
      const bytes = createEncoder(encoding.toLowerCase())(hasByteOrderMark ? `\uFEFF${content}` : content);
      return decodeText(bytes) === content ? bytes : undefined;
    } catch {
      return undefined;
    }
  };
  const roundTripBytes = encodeLosslessly(originalText);
  if (!roundTripBytes || Buffer.compare(roundTripBytes, originalBytes) !== 0)
    throw new EncodingError(`it has bytes that would change when it is decoded and encoded as ${encoding}`);

  const label = hasByteOrderMark ? undefined : /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)/.exec(originalText)?.[1];
  const bytes = encodeLosslessly(text);
  const newCharacters = new Set(text.match(/\P{ASCII}/gu)).difference(new Set(originalText.match(/\P{ASCII}/gu)));
  if (
    !bytes ||
    (label && !newCharacters.values().every((character) => isInDeclaredEncoding(character, label, encoding)))
  )
    throw new EncodingError(`the edit has a character that ${label ?? encoding} cannot represent`);
  return bytes;
}

function createEncoder(encoding: string): Encoder {
  if (encoding === 'utf-8') return (text) => Buffer.from(text);
  if (encoding === 'utf-16le') return (text) => Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return (text) => Buffer.from(text, 'utf16le').swap16();
  return MULTIBYTE_ENCODINGS.has(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding);
}

/**
 * The WHATWG standard maps ASCII and ISO 8859 labels to Windows code pages, and `decodeText` reads an unknown label as
 * UTF-8. An XML parser does neither, so a non-ASCII `character` must also exist in the encoding that `label` names.
 */
function isInDeclaredEncoding(character: string, label: string, encoding: string): boolean {
  if (/^utf/i.test(label)) return true;
  if (/ascii|x3\.4/i.test(label) || normalizeEncoding(label) !== encoding.toLowerCase()) return false;
  if (!encoding.startsWith('windows-') || /125\d|874/.test(label)) return true;
  return createEncoder(encoding)(character)[0] >= 0xa0;
}
