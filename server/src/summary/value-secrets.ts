/** Recognizes credentials, which are neither learnt nor quoted. */
import { getLocalName, type Name } from '../xml/names.ts';

const SECRET_WORD =
  /pass(?:wo?r?d|phrase|code)|pwd|secret(?!ar)|token(?!i[sz])|credential|authorization|connection.?string|(?:api|access|account|auth|client|crypt(?:ion)?|licen[cs]e|master|private|shared|signing|validation).?key|(?:^|[^a-z]|bind|db|key|smtp|store|user)pass(?![a-z])/i;
/** A password in a URL's authority, or a credential in a query string, a connection string or JSON. */
const EMBEDDED_SECRET =
  /:\/\/[^\s/@:]*:[^\s/@]+@|(?:pass(?:wo?r?d)?|pwd|secret|token|key|sig(?:nature)?)\s*(?:=|["']\s*:)\s*[^\s=]/i;
const PROPERTY_NAME = /^(?:id|property|variable|.*(?:name|key))$/i;

/** Returns whether `text`, a local name or the name of a property, denotes a credential. */
export function hasSecretWord(text: string): boolean {
  return SECRET_WORD.test(text);
}

/** Returns whether the values of the attribute or element `name` are credentials. */
export function isSecretName(name: Name): boolean {
  return hasSecretWord(getLocalName(name));
}

/** Returns whether `value` contains a credential, whatever its name. */
export function isSecretValue(value: string): boolean {
  return EMBEDDED_SECRET.test(value);
}

/** Returns whether the value of `name` can name another value, as `key` does in `<add key="password" value="…"/>`. */
export function isPropertyName(name: Name): boolean {
  return PROPERTY_NAME.test(getLocalName(name));
}
