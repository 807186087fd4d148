import type { FileSystem } from '../util/file-system.ts';
import { decodeText } from './decoding.ts';
import { getExtension, hasXmlExtension, HEAD_LENGTH, startsWithXmlDeclaration } from './file-types.ts';

interface ExtensionState {
  /** The number of consecutive probes that found no declaration. */
  missCount: number;
  /** The directory of the last probe. */
  directory: string;
}

/**
 * Finds XML among the files of unlisted extensions during one search, by sampling. After `maxMissCount` consecutive
 * misses for an extension, it opens only the first such file of each directory, until one has a declaration.
 */
export class DeclarationProber {
  private readonly fileSystem: FileSystem;
  private readonly maxMissCount: number;
  private readonly stateByExtension = new Map<string, ExtensionState>();

  constructor(fileSystem: FileSystem, maxMissCount: number) {
    this.fileSystem = fileSystem;
    this.maxMissCount = maxMissCount;
  }

  /** Whether the file `name` in `directory` is part of the sample. A name such as `a.xml.in` always is. */
  shouldProbe(directory: string, name: string): boolean {
    const state = this.stateByExtension.get(getExtension(name));
    if (!state || state.missCount < this.maxMissCount || state.directory !== directory) return true;
    const stem = name.slice(0, Math.max(name.lastIndexOf('.'), 0));
    return hasXmlExtension(stem);
  }

  /** Returns whether `file` starts with an XML declaration. */
  probeFile(directory: string, name: string, file: string): boolean {
    const extension = getExtension(name);
    const hasDeclaration = this.readsDeclaration(file);
    const missCount = hasDeclaration ? 0 : (this.stateByExtension.get(extension)?.missCount ?? 0) + 1;
    this.stateByExtension.set(extension, { missCount, directory });
    return hasDeclaration;
  }

  private readsDeclaration(file: string): boolean {
    try {
      return startsWithXmlDeclaration(decodeText(this.fileSystem.readFileHead(file, HEAD_LENGTH)));
    } catch {
      // An unreadable file of an unlisted extension is not assumed to be XML.
      return false;
    }
  }
}
