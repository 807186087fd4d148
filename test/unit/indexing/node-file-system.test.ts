import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { nodeFileSystem } from '../../../server/src/indexing/node-file-system.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';

test('a failed write leaves the file unchanged and no temporary file', () => {
  const root = createTempDirectory({ 'a.json': 'old' });
  const invalidBytes = {} as Uint8Array;
  expect(() => nodeFileSystem.writeFile(join(root, 'a.json'), invalidBytes)).toThrow('"data" argument');
  expect(readFileSync(join(root, 'a.json'), 'utf8')).toBe('old');
  expect(readdirSync(root)).toEqual(['a.json']);
});

describe.skipIf(process.platform === 'win32')('modes and symbolic links (not on Windows)', () => {
  test('a write keeps the mode and the link', () => {
    const root = createTempDirectory({ 'shared/a.json': 'old' });
    chmodSync(join(root, 'shared/a.json'), 0o766);
    symlinkSync('shared/a.json', join(root, 'link.json'));
    nodeFileSystem.writeFile(join(root, 'link.json'), Buffer.from('new'));
    expect(readFileSync(join(root, 'shared/a.json'), 'utf8')).toBe('new');
    expect(statSync(join(root, 'shared/a.json')).mode & 0o777).toBe(0o766);
    expect(lstatSync(join(root, 'link.json')).isSymbolicLink()).toBe(true);
  });

  test('a write creates the target of a dangling link, and rejects a link cycle', () => {
    const root = createTempDirectory();
    symlinkSync('target.json', join(root, 'link.json'));
    symlinkSync('cycle.json', join(root, 'cycle.json'));
    nodeFileSystem.writeFile(join(root, 'link.json'), Buffer.from('new'));
    expect(readFileSync(join(root, 'target.json'), 'utf8')).toBe('new');
    expect(() => nodeFileSystem.writeFile(join(root, 'cycle.json'), Buffer.from('new'))).toThrow('ELOOP');
  });
});
