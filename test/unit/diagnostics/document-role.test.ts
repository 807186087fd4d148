import { expect, test } from 'vitest';
import { isTestDataPath } from '../../../server/src/diagnostics/document-role.ts';
import { assertFindings } from './fixture.ts';

test.each([
  ['test/a.xml', true],
  ['core/src/test/resources/a.xml', true],
  ['unit-tests/a.xml', true],
  ['autotests/input/a.xml', true],
  ['TestData/a.xml', true],
  ['spec/fixtures/a.xml', true],
  ['latest/a.xml', false],
  ['contests/a.xml', false],
  ['data/test.xml', false],
])('isTestDataPath(%s) is %s', (path, expected) => expect(isTestDataPath(path)).toBe(expected));

test.each([
  ['data', 'missing-element'],
  ['test', 'missing-element hint'],
])('a missing child in the directory %s gives %s', (directory, expected) => {
  assertFindings(`
    //- /{1..500}.xml
    <book><title/><author/><year/></book>
    //- /${directory}/odd.xml
    <?p?><book><title/><author/></book>
    //    ^^^^ ${expected}
  `);
});
