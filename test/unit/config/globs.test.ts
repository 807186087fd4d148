import { resolve } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FileFilter } from '../../../server/src/config/file-filter.ts';
import { createAssociationMatcher, GlobList } from '../../../server/src/config/globs.ts';

test.each([
  ['old', ['old', 'old/a.xml', 'x/old/y/a.xml', '.hidden/old'], ['older/a.xml', 'Old/a.xml']],
  ['./old/', ['old/a.xml'], ['x/old/a.xml']],
  ['/old', ['old/a.xml'], ['x/old/a.xml']],
  ['old\\*.xml', ['old/a.xml', 'old/.a.xml'], ['old/x/a.xml']],
  ['.', ['a.xml', 'x/a.xml'], []],
  ['[!a].xml', ['b.xml', '!.xml'], ['a.xml']],
  ['[^a].xml', ['b.xml'], ['a.xml']],
  ['[a-c].xml', ['b.xml'], ['d.xml']],
  ['Copy (old)', ['Copy (old)/a.xml'], ['Copy old/a.xml']],
  ['*(old)*', ['a (old).xml'], ['a.xml', 'old.xml']],
  ['a (1.xml', ['a (1.xml'], ['a 1.xml']],
  ['c++/*.xml', ['c++/a.xml'], ['cc/a.xml']],
  ['a|b', ['a|b'], ['a', 'b']],
  ['$"a"^.xml', ['$"a"^.xml'], ['$a^.xml']],
  ['{a.xml}', ['a.xml'], ['b.xml']],
  ['{a,b (1)}.xml', ['a.xml', 'b (1).xml'], ['c.xml']],
  ['{**/a.xml,x/b.xml}', ['a.xml', 'y/a.xml', 'x/b.xml'], ['y/x/b.xml']],
  ['*.@(old|bak).xml', ['a.old.xml', 'a.bak.xml'], ['a.new.xml']],
  ['größe?.xml', ['größe1.xml'], ['größe.xml']],
])('the glob %s matches %j and not %j', (glob, matchingPaths, otherPaths) => {
  const globs = new GlobList([glob]);
  expect([...matchingPaths, ...otherPaths].filter((path) => globs.match(path))).toEqual(matchingPaths);
});

describe('negation', () => {
  const PATHS = ['a.xml', 'old/b.xml', 'old/keep.xml'];

  test.each([
    [{ exclude: ['old', '!old/keep.xml'] }, ['a.xml', 'old/keep.xml']],
    [{ exclude: ['old', '!keep.xml'] }, ['a.xml', 'old/keep.xml']],
    [{ exclude: ['!old/keep.xml', 'old'] }, ['a.xml']],
    [{ exclude: ['!old/keep.xml'] }, PATHS],
    [{ include: ['old', '!old/keep.xml'] }, ['old/b.xml']],
    [{ include: ['!old'] }, ['a.xml']],
  ])('%j selects %j', (options, expectedPaths) => {
    const filter = new FileFilter({ root: resolve('/p'), options: { include: [], exclude: [], ...options } });
    expect(PATHS.filter((path) => filter.isIncluded(path))).toEqual(expectedPaths);
  });

  test('a directory is pruned unless a later negated glob can match in it', () => {
    const globs = new GlobList(['old', 'build', '!old/x/keep.xml']);
    expect(['old', 'old/x', 'old/y', 'build', 'src'].filter((path) => globs.matchesSubtree(path))).toEqual([
      'old/y',
      'build',
    ]);
  });
});

test('the globs of a flag are relative to their base directory', () => {
  const listExcluded = (glob: string, base: string) => {
    const filter = new FileFilter({
      root: resolve('/p'),
      options: { include: [], exclude: [glob] },
      globBases: { exclude: resolve(base) },
    });
    return ['x/a.xml', 'data/x/a.xml', 'data/b.xml'].filter((path) => filter.isExcluded(path));
  };
  expect(listExcluded('x/*', '/p/data')).toEqual(['data/x/a.xml']);
  expect(listExcluded('../x', '/p/data')).toEqual(['x/a.xml']);
  expect(listExcluded('a.xml', '/p/data')).toEqual(['x/a.xml', 'data/x/a.xml']);
  expect(listExcluded('p/x', '/')).toEqual(['x/a.xml']);
});

test('no file in a pruned directory is included', () => {
  const pathArbitrary = fc
    .array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 3 })
    .map((names) => names.join('/'));
  const globArbitrary = fc
    .tuple(
      fc.constantFrom('', '!'),
      fc.constantFrom('', './', '../', '**/', '*/'),
      pathArbitrary,
      fc.constantFrom('', '/*', '/**'),
    )
    .map((parts) => parts.join(''));
  const globsArbitrary = fc.array(globArbitrary, { maxLength: 3 });
  const baseArbitrary = fc.constantFrom('/p', '/p/a', '/p/a/b').map((path) => resolve(path));
  let prunedCount = 0;
  fc.assert(
    fc.property(
      globsArbitrary,
      globsArbitrary,
      baseArbitrary,
      pathArbitrary,
      pathArbitrary,
      (include, exclude, base, directory, path) => {
        const filter = new FileFilter({
          root: resolve('/p'),
          options: { include, exclude },
          globBases: { include: base, exclude: base },
        });
        if (!filter.isSubtreeExcluded(directory)) return;
        prunedCount++;
        expect(filter.isIncluded(`${directory}/${path}/x.xml`)).toBe(false);
      },
    ),
    { seed: 10, numRuns: 1000 },
  );
  expect(prunedCount).toBeGreaterThan(100);
});

test('an association matches in any letter case, by file name or by absolute path', () => {
  const isAssociated = createAssociationMatcher(
    ['*.Book', '/home/me/p/data/*.txt', '**/p/raw/*', '!draft.*'],
    '/home/me/p',
  );
  const paths = ['x/a.BOOK', 'data/a.txt', 'raw/a', 'a.txt', 'x.book/a.txt', 'draft.book'];
  expect(paths.filter(isAssociated)).toEqual(['x/a.BOOK', 'data/a.txt', 'raw/a']);
});
