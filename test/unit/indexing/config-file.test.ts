import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addSuppressions } from '../../../server/src/config/config-edits.ts';
import { readConfig, updateConfigFile } from '../../../server/src/indexing/config-file.ts';
import { MemoryFileSystem } from '../../support/memory-file-system.ts';

const SUPPRESSION = { path: 'größe.xml', rule: 'misspelt-element', key: 'book/titel' };

function acceptFinding(fileSystem: MemoryFileSystem): boolean {
  return updateConfigFile(fileSystem, fileSystem.root, (text) => addSuppressions(text, [SUPPRESSION]));
}

function readConfigBytes(fileSystem: MemoryFileSystem): Buffer {
  return Buffer.from(fileSystem.readFile(join(fileSystem.root, '.xrep.json')).bytes!);
}

test('a missing file is an empty configuration, and the first edit creates it', () => {
  const fileSystem = new MemoryFileSystem();
  expect(readConfig(fileSystem, fileSystem.root)).toEqual({});
  expect([acceptFinding(fileSystem), acceptFinding(fileSystem)]).toEqual([true, false]);
  expect(readConfig(fileSystem, fileSystem.root)).toEqual({ accepted: [SUPPRESSION] });
});

test.each(['utf8', 'utf16le'] as const)('an edit keeps %s with a byte order mark', (encoding) => {
  const fileSystem = new MemoryFileSystem({
    '.xrep.json': Buffer.from('\uFEFF{ "exclude": ["größe"] }\r\n', encoding),
  });
  acceptFinding(fileSystem);
  expect(readConfig(fileSystem, fileSystem.root)).toEqual({ exclude: ['größe'], accepted: [SUPPRESSION] });
  expect(readConfigBytes(fileSystem).toString(encoding)).toMatch(/^\uFEFF\{ "exclude": \["größe"\],\r\n/);
});

test.each([
  [Buffer.from('{} // größe', 'latin1'), 'not UTF-8'],
  [Buffer.from('{ "accepted": [],\n  "accepted": [] }'), '.xrep.json:2:3: duplicate key "accepted"'],
  [Buffer.from('{ "accepted": '), 'not valid JSON'],
])('the file %# is not overwritten', (bytes, message) => {
  const fileSystem = new MemoryFileSystem({ '.xrep.json': bytes });
  expect(() => acceptFinding(fileSystem)).toThrow(message);
  expect(readConfigBytes(fileSystem)).toEqual(bytes);
});

test.each([
  ['{\n "excludes": [] }', ':2:2: unknown option "excludes"; the options are distance,'],
  ['{ "rules": { "typo": "off" } }', /:1:14: unknown rule "typo"; the rules are .*unreadable-file/],
  ['{ "distance": "near" }', '"distance": expected ("paths" | "leaf-paths" | "tags") but received "near"'],
  ['{ "clusters": 0 }', '"clusters": expected >=1 but received 0'],
  ['{ "accepted": [{ "path": "a" }] }', '"accepted.0.rule" is missing'],
  ['{ "__proto__": {} }', 'unknown option "__proto__"'],
  ['[]', 'expected an object of options'],
  ['{ "exclude": [', 'not valid JSON'],
])('%j is rejected with its cause', (text, message) => {
  const fileSystem = new MemoryFileSystem({ '.xrep.json': text });
  expect(() => readConfig(fileSystem, fileSystem.root)).toThrow(message);
});
