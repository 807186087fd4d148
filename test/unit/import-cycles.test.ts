import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import typescript from 'typescript';
import { expect, test } from 'vitest';

function readImports(file) {
  const { importedFiles } = typescript.preProcessFile(readFileSync(file, 'utf8'));
  return importedFiles
    .filter(({ fileName }) => /^\..*\.tsx?$/.test(fileName))
    .map(({ fileName }) => join(dirname(file), fileName));
}

/** Returns one cycle for each back edge of a depth-first search over `importsByFile`. */
function findCycles(importsByFile) {
  const visited = new Set();
  const cycles = [];
  const visitFile = (file, stack) => {
    if (stack.includes(file)) cycles.push([...stack.slice(stack.indexOf(file)), file].join(' > '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of importsByFile.get(file)) visitFile(imported, [...stack, file]);
  };
  for (const file of importsByFile.keys()) visitFile(file, []);
  return cycles;
}

test('findCycles reports an indirect cycle', () => {
  expect(findCycles(new Map(Object.entries({ a: ['b'], b: ['c'], c: ['a'] })))).toEqual(['a > b > c > a']);
});

test('the source has no import cycle, including type imports', () => {
  const files = globSync('{client,media,server}/src/**/*.{ts,tsx}');
  expect(files.length).toBeGreaterThan(100);
  expect(findCycles(new Map(files.map((file) => [file, readImports(file)])))).toEqual([]);
});
