import { decodeBuffer, getEncoding } from 'encoding-sniffer';

const QUESTION_MARK = 0x3f;
const GREATER_THAN = 0x3e;
/** The length of `<?x` in UTF-16, which identifies that encoding without a byte order mark. */
const SIGNATURE_BYTES = 6;

/** Decodes by the byte order mark, else by the XML declaration, else as UTF-8. The result has no byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decodeBuffer(bytes as Buffer, getSnifferOptions(bytes));
}

/** Returns the WHATWG name of the encoding that `decodeText` uses for `bytes`. */
export function detectEncoding(bytes: Uint8Array): string {
  return getEncoding(bytes, getSnifferOptions(bytes));
}

/** `maxBytes` ends with the XML declaration, because the sniffer gives precedence to an HTML `<meta charset>`. */
function getSnifferOptions(bytes: Uint8Array): { defaultEncoding: string; maxBytes: number } {
  const maxBytes = bytes[1] === QUESTION_MARK ? bytes.indexOf(GREATER_THAN) + 1 : SIGNATURE_BYTES;
  return { defaultEncoding: 'utf-8', maxBytes };
}
