import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { FileStatus, FileSystem, FileType } from '../util/file-system.ts';

/** Without `O_NONBLOCK`, opening a FIFO blocks until it has a writer. Windows does not define the flag. */
const READ_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);
const PERMISSION_BITS = 0o7777;

export const nodeFileSystem: FileSystem = {
  readDirectory: (path) =>
    readdirSync(path, { withFileTypes: true }).map((entry) => ({ name: entry.name, type: getFileType(entry) })),
  getStatus: (path) => readStatus(statSync, path),
  getLinkStatus: (path) => readStatus(lstatSync, path),
  getRealPath(path) {
    try {
      return realpathSync.native(path);
    } catch {
      return undefined;
    }
  },
  readFile: (path, maxSize = Infinity) =>
    useRegularFile(path, (descriptor, stats) => ({
      status: toFileStatus(stats),
      bytes: stats.size > maxSize ? undefined : readBytes(descriptor, stats.size),
    })),
  readFileHead: (path, byteCount) =>
    useRegularFile(path, (descriptor, stats) => readBytes(descriptor, Math.min(byteCount, stats.size))),
  writeFile: writeFileAtomically,
};

function getFileType(entry: Dirent | Stats): FileType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'other';
}

function toFileStatus(stats: Stats): FileStatus {
  // `ctimeMs` changes even when a tool restores the modification time.
  return { type: getFileType(stats), size: stats.size, version: [stats.ctimeMs, stats.size, stats.ino].join(' ') };
}

function readStatus(stat: typeof statSync, path: string): FileStatus | undefined {
  try {
    const stats = stat(path, { throwIfNoEntry: false });
    return stats && toFileStatus(stats);
  } catch {
    return undefined;
  }
}

function useRegularFile<T>(path: string, read: (descriptor: number, stats: Stats) => T): T {
  const descriptor = openSync(path, READ_FLAGS);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error('not a regular file');
    return read(descriptor, stats);
  } finally {
    closeSync(descriptor);
  }
}

function readBytes(descriptor: number, byteCount: number): Uint8Array {
  const bytes = Buffer.allocUnsafe(byteCount);
  for (let offset = 0; offset < byteCount;) {
    const readCount = readSync(descriptor, bytes, offset, byteCount - offset, offset);
    if (readCount === 0) return bytes.subarray(0, offset);
    offset += readCount;
  }
  return bytes;
}

/** Writes a temporary file beside the target and renames it, so that a failure leaves the target unchanged. */
function writeFileAtomically(path: string, bytes: Uint8Array): void {
  // `statSync` throws ELOOP for a link cycle, which `resolveLink` would not terminate on.
  const previous = statSync(path, { throwIfNoEntry: false });
  const target = resolveLink(path);
  if (previous && !previous.isFile()) throw new Error('not a regular file');
  // A rename would replace a read-only file.
  if (previous) accessSync(target, constants.W_OK);
  const temporaryPath = join(dirname(target), `.xrep-${crypto.randomUUID()}.tmp`);
  const descriptor = openSync(temporaryPath, 'wx', previous && previous.mode & PERMISSION_BITS);
  try {
    try {
      if (previous) copyOwnerAndMode(previous, descriptor);
      writeFileSync(descriptor, bytes);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporaryPath, target);
  } catch (error) {
    rmSync(temporaryPath, { force: true });
    throw error;
  }
}

/** Unlike `realpath`, also resolves a link whose target does not exist yet. */
function resolveLink(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return resolveLink(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}

function copyOwnerAndMode({ uid, gid, mode }: Stats, descriptor: number): void {
  try {
    fchownSync(descriptor, uid, gid);
  } catch {
    // Only a privileged process can assign another owner.
  }
  fchmodSync(descriptor, mode & PERMISSION_BITS);
}
