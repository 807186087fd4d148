import { basename, dirname, join, resolve } from 'node:path';
import type { DirectoryEntry, FileContent, FileStatus, FileSystem } from '../../server/src/util/file-system.ts';

type MemoryNode = { type: 'file'; bytes: Uint8Array; version: number } | { type: 'directory'; names: Set<string> };

/** An in-memory `FileSystem` without symbolic links. Writing a file creates its parent directories. */
export class MemoryFileSystem implements FileSystem {
  readonly root: string;
  /** The argument of every `readFile` and `readFileHead` call, in order. */
  readonly readPaths: string[] = [];
  private readonly nodes = new Map<string, MemoryNode>();
  private readonly deniedPaths = new Set<string>();
  private writeCount = 0;

  /** The keys of `files` are relative to `root`. */
  constructor(files: Record<string, string | Uint8Array> = {}, root = resolve('/workspace')) {
    this.root = root;
    this.createDirectory(root);
    this.writeFiles(files);
  }

  /** The keys of `files` are absolute or relative to `root`. Returns their absolute paths. */
  writeFiles(files: Record<string, string | Uint8Array>): string[] {
    return Object.entries(files).map(([path, content]) => {
      const file = resolve(this.root, path);
      this.writeFile(file, typeof content === 'string' ? Buffer.from(content) : content);
      return file;
    });
  }

  /** Removes a file or a directory tree. `path` is absolute or relative to `root`. Returns the absolute path. */
  removePath(path: string): string {
    const absolutePath = resolve(this.root, path);
    const node = this.nodes.get(absolutePath);
    if (node?.type === 'directory') for (const name of node.names) this.removePath(join(absolutePath, name));
    this.nodes.delete(absolutePath);
    this.createDirectory(dirname(absolutePath)).delete(basename(absolutePath));
    return absolutePath;
  }

  /** Makes reading and writing `path` fail with EACCES. */
  denyAccess(path: string): void {
    this.deniedPaths.add(resolve(this.root, path));
  }

  /** Returns the UTF-8 text of `path`, which is absolute or relative to `root`. */
  readText(path: string): string {
    return Buffer.from(this.readFile(resolve(this.root, path)).bytes!).toString();
  }

  readDirectory(path: string): DirectoryEntry[] {
    const node = this.openNode(path);
    if (node.type !== 'directory') throw createFileError('ENOTDIR', 'not a directory');
    return [...node.names].map((name) => ({ name, type: this.nodes.get(join(path, name))!.type }));
  }

  getStatus(path: string): FileStatus | undefined {
    const node = this.nodes.get(path);
    if (node?.type === 'file') return { type: 'file', size: node.bytes.length, version: String(node.version) };
    return node && { type: 'directory', size: 0, version: '' };
  }

  getLinkStatus(path: string): FileStatus | undefined {
    return this.getStatus(path);
  }

  getRealPath(path: string): string | undefined {
    return this.nodes.has(path) ? path : undefined;
  }

  readFile(path: string, maxSize = Infinity): FileContent {
    const node = this.openNode(path);
    if (node.type !== 'file') throw createFileError('EISDIR', 'not a regular file');
    this.readPaths.push(path);
    return { status: this.getStatus(path)!, bytes: node.bytes.length > maxSize ? undefined : node.bytes };
  }

  readFileHead(path: string, byteCount: number): Uint8Array {
    return this.readFile(path).bytes!.subarray(0, byteCount);
  }

  writeFile(path: string, bytes: Uint8Array): void {
    if (this.deniedPaths.has(path)) throw createFileError('EACCES', 'permission denied');
    this.createDirectory(dirname(path)).add(basename(path));
    this.nodes.set(path, { type: 'file', bytes, version: ++this.writeCount });
  }

  private openNode(path: string): MemoryNode {
    const node = this.nodes.get(path);
    if (!node) throw createFileError('ENOENT', 'no such file or directory');
    if (this.deniedPaths.has(path)) throw createFileError('EACCES', 'permission denied');
    return node;
  }

  /** Returns the names of the entries of `path`. */
  private createDirectory(path: string): Set<string> {
    const node = this.nodes.get(path);
    if (node?.type === 'directory') return node.names;
    if (node) throw createFileError('ENOTDIR', 'not a directory');
    const names = new Set<string>();
    this.nodes.set(path, { type: 'directory', names });
    if (dirname(path) !== path) this.createDirectory(dirname(path)).add(basename(path));
    return names;
  }
}

function createFileError(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}
