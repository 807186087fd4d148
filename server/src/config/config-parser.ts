import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { validateConfig, type Config } from './options.ts';

export const CONFIG_FILE_NAME = '.xrep.json';

/** An error at `offset` in the text of a configuration file. */
export class ConfigTextError extends Error {
  readonly offset: number;

  constructor(offset: number, message: string) {
    super(message);
    this.offset = offset;
  }
}

/** `tree` is undefined if `text` holds no JSON value. Throws a `ConfigTextError` if `text` is invalid. */
export function parseConfig(text: string): { config: Config; tree: Node | undefined } {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) {
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new ConfigTextError(errors[0].offset, `not valid JSON: ${cause}`);
  }
  if (!tree) return { config: {}, tree };
  const result = validateConfig(getNodeValue(tree));
  if ('config' in result) return { config: result.config, tree };
  const node = findNodeAtLocation(tree, result.path);
  throw new ConfigTextError((node?.parent?.type === 'property' ? node.parent : node)?.offset ?? 0, result.message);
}
