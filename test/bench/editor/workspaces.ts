import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createScratchDirectory } from '../../../scripts/editor/scratch.ts';

const NAMES = ['alpha', 'bravo', 'charlie', 'delta', 'echo', 'foxtrot', 'golf', 'hotel', 'india'];

/** Returns a directory with three files whose representative has `nodeCount` elements, and three files of two elements. */
export function createTreeWorkspace(nodeCount: number): string {
  const writeElement = (index: number): string => {
    const name = index === 0 ? 'large' : NAMES[(index - 1) % NAMES.length];
    const children = NAMES.map((_, childIndex) => index * NAMES.length + childIndex + 1).filter(
      (child) => child < nodeCount,
    );
    return `<${name}>${children.map(writeElement).join('\n')}</${name}>`;
  };
  const directory = createScratchDirectory();
  for (const fileNumber of [1, 2, 3]) {
    writeFileSync(join(directory, `large-${fileNumber}.xml`), writeElement(0));
    writeFileSync(join(directory, `tiny-${fileNumber}.xml`), '<tiny><leaf/></tiny>');
  }
  return directory;
}

/** Returns a directory with `fileCount` files of one kind, each of which lacks one of the children. */
export function createClusterWorkspace(fileCount: number): string {
  const directory = createScratchDirectory();
  for (let index = 0; index < fileCount; index++) {
    const subdirectory = join(directory, `part-${Math.floor(index / 500)}`);
    const children = NAMES.filter((_, childIndex) => childIndex !== index % NAMES.length).map((name) => `<${name}/>`);
    mkdirSync(subdirectory, { recursive: true });
    writeFileSync(join(subdirectory, `record-${index}.xml`), `<record>${children.join('')}</record>`);
  }
  return directory;
}
