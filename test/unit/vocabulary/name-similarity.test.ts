import { expect, test } from 'vitest';
import { areNamespacesSimilar, compareNames, EditKind } from '../../../server/src/vocabulary/name-similarity.ts';

test.each([
  ['read-only', 'readOnly', EditKind.Style],
  ['legth', 'length', EditKind.Typo],
  ['nmae', 'name', EditKind.Typo],
  ['weight', 'height', EditKind.Substitution],
  ['sources', 'source', EditKind.Substitution],
  ['valign', 'align', EditKind.Distant],
  ['jarName', 'warName', EditKind.Distant],
  ['token_d', 'tokens', EditKind.Distant],
  ['releaseNotesUrl', 'releaseNotes', EditKind.Distant],
  ['notesUrl', 'notes', EditKind.None],
  ['listen', 'silent', EditKind.None],
  ['h1', 'h2', EditKind.None],
  ['scaleX', 'scaleY', EditKind.None],
  ['flipx', 'flipy', EditKind.None],
  ['_name', 'name', EditKind.Distant],
  ['@name', 'name', EditKind.None],
  ['{urn:a}text', '{urn:b}text', EditKind.None],
])('compareNames(%s, %s) is %i', (name, usual, expected) => expect(compareNames(name, usual)).toBe(expected));

test.each([
  ['https://example.org/a', true],
  ['http://www.example.org/A/', true],
  ['http://example.org/other', false],
])('areNamespacesSimilar(%s) is %s', (namespace, expected) => {
  expect(areNamespacesSimilar(namespace, 'http://example.org/a')).toBe(expected);
});
