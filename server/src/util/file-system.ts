import { getSystemErrorMap } from 'node:util';

/** `other` is a FIFO, socket or device. */
export type FileType = 'file' | 'directory' | 'symlink' | 'other';

export interface DirectoryEntry {
  name: string;
  type: FileType;
}

export interface FileStatus {
  type: FileType;
  /** In bytes. */
  size: number;
  /** Changes when the file is written or replaced. Two writes within one timestamp tick can share a version. */
  version: string;
}

export interface FileContent {
  status: FileStatus;
  /** Undefined if `status.size` exceeds the `maxSize` of the request. */
  bytes: Uint8Array | undefined;
}

/**
 * Synchronous file access by absolute path. The `get` methods return undefined for an inaccessible path.
 * The others throw an error with the `code` of the corresponding Node.js system error.
 */
export interface FileSystem {
  readDirectory(path: string): DirectoryEntry[];
  /** Follows symbolic links. */
  getStatus(path: string): FileStatus | undefined;
  /** Does not follow a symbolic link in the last segment of `path`. */
  getLinkStatus(path: string): FileStatus | undefined;
  getRealPath(path: string): string | undefined;
  /** Reads a regular file of at most `maxSize` bytes. Throws, without blocking, for any other file type. */
  readFile(path: string, maxSize?: number): FileContent;
  /** Reads the first `byteCount` bytes of a regular file. */
  readFileHead(path: string, byteCount: number): Uint8Array;
  /** Creates or replaces the file atomically. Keeps its mode, and writes through a symbolic link. */
  writeFile(path: string, bytes: Uint8Array): void;
}

/** Returns the cause of a `FileSystem` error without its path, such as "permission denied". */
export function describeFileError(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
