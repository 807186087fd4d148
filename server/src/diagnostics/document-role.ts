/** Recognizes documents in which an exception says little about a mistake. */
import { getNamespace, XSD_NAMESPACE, type Name } from '../xml/names.ts';

export const XSLT_NAMESPACE = 'http://www.w3.org/1999/XSL/Transform';
export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

const CODE_NAMESPACES = new Set([XSLT_NAMESPACE, XSD_NAMESPACE, SVG_NAMESPACE]);
const TEST_DIRECTORY = /(?:^|[-_./])(?:(?:auto|unit)?tests?|test[-_]?(?:cases|data|files|suite)|fixtures?)\//i;

/** Returns whether `root` is in a W3C vocabulary in which rare constructs are normal: XSLT, XML Schema or SVG. */
export function isCodeRoot(root: Name): boolean {
  return CODE_NAMESPACES.has(getNamespace(root));
}

/** Returns whether the project-relative `path` is in a test directory, where files are often irregular on purpose. */
export function isTestDataPath(path: string): boolean {
  return TEST_DIRECTORY.test(path);
}
