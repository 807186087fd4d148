import { join } from 'node:path';
import type { ConfigEdit } from '../config/config-edits.ts';
import { CONFIG_FILE_NAME, ConfigTextError, parseConfig } from '../config/config-parser.ts';
import type { Config } from '../config/options.ts';
import { UsageError } from '../config/usage-error.ts';
import type { Position } from '../protocol/index.ts';
import { describeFileError, type FileSystem } from '../util/file-system.ts';
import { createLineIndex } from '../util/positions.ts';
import { decodeText } from './decoding.ts';
import { encodeEditedText, EncodingError } from './encoding.ts';

const FILE_START: Position = { line: 0, character: 0 };

/** A configuration file that is invalid, unreadable or unwritable. */
export class ConfigError extends UsageError {
  readonly file: string;
  readonly position: Position;
  readonly reason: string;

  constructor(file: string, position: Position, reason: string) {
    super(`${file}:${position.line + 1}:${position.character + 1}: ${reason}`);
    this.file = file;
    this.position = position;
    this.reason = reason;
  }
}

/** Returns an empty configuration if `root` has no `.xrep.json`. Throws a `ConfigError`. */
export function readConfig(fileSystem: FileSystem, root: string): Config {
  const file = join(root, CONFIG_FILE_NAME);
  return processConfigText(file, decodeText(readConfigBytes(fileSystem, file)), parseConfig).config;
}

/**
 * Applies `edit` to the `.xrep.json` of `root`, which is created if needed, and returns whether the file changed.
 * Throws a `ConfigError`, and then leaves the file unchanged.
 */
export function updateConfigFile(fileSystem: FileSystem, root: string, edit: ConfigEdit): boolean {
  const file = join(root, CONFIG_FILE_NAME);
  const bytes = readConfigBytes(fileSystem, file);
  const text = decodeText(bytes);
  const editedText = processConfigText(file, text, edit);
  if (editedText === text) return false;
  try {
    fileSystem.writeFile(file, encodeEditedText(editedText, bytes));
    return true;
  } catch (error) {
    const cause = error instanceof EncodingError ? 'not UTF-8; save it as UTF-8 first' : describeFileError(error);
    throw new ConfigError(file, FILE_START, `cannot be written: ${cause}`);
  }
}

/** Calls `process` with the `text` of `file`, and converts a `ConfigTextError` to a `ConfigError`. */
export function processConfigText<T>(file: string, text: string, process: (text: string) => T): T {
  try {
    return process(text);
  } catch (error) {
    if (!(error instanceof ConfigTextError)) throw error;
    throw new ConfigError(file, createLineIndex(text).positionAt(error.offset), error.message);
  }
}

function readConfigBytes(fileSystem: FileSystem, file: string): Uint8Array {
  try {
    return fileSystem.readFile(file).bytes!;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return new Uint8Array();
    throw new ConfigError(file, FILE_START, `cannot be read: ${describeFileError(error)}`);
  }
}
