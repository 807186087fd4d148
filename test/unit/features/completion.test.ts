import { describe, expect, test } from 'vitest';
import { createIdenticalFiles } from '../../support/temp-directory.ts';
import { TestWorkspace } from '../../support/workspace.ts';
import { BOOKS, SHAPES } from './workspaces.ts';

async function getCompletions(markedText: string, files: object = BOOKS) {
  const workspace = await TestWorkspace.create(files);
  return workspace.service.getCompletions(...workspace.placeCursor('edited.xml', markedText)).items;
}

async function getLabels(markedText: string, files: object = BOOKS) {
  return (await getCompletions(markedText, files)).map(({ label }) => label);
}

async function getInsertedTexts(markedText: string) {
  return (await getCompletions(markedText)).map(({ snippet, text }) => snippet ?? text);
}

describe('child elements', () => {
  test('are ordered by frequency and come with their required content', async () => {
    expect(await getCompletions('<book><|</book>')).toMatchObject([
      {
        label: 'author',
        detail: '10 of 10 other <book>',
        snippet: 'author role="${1}">\n\t<name>${2}</name>\n</author>',
      },
      { label: 'title', detail: '10 of 10 other <book>', snippet: 'title>${1}</title>' },
      { label: 'tag', detail: '6 of 10 other <book>', snippet: 'tag/>' },
    ]);
  });

  test.each([
    '<book><title/><tag/><|</book>',
    '<book>\n<a|\n<title/><tag/></book>',
    '<book><tag/><title/><|',
    '<!DOCTYPE book [<!ENTITY e "<a>">]><book><!-- <author/> --><title/><|</book>',
  ])('exclude a child that is present and does not repeat: %j', async (markedText) => {
    expect(await getLabels(markedText)).toEqual(['author', 'tag']);
  });

  test('replace the whole partial name', async () => {
    const [{ range }] = await getCompletions('<book><ti|t\n</book>');
    expect(range).toEqual({ start: { line: 0, character: 7 }, end: { line: 0, character: 10 } });
  });

  test('are only names in a complete tag', async () => {
    expect(await getInsertedTexts('<book><ti|tle>A</title></book>')).toEqual(['title', 'author', 'tag']);
  });

  test('use the prefixes of the document, and declare a missing one', async () => {
    const files = createIdenticalFiles(3, '<book xmlns="urn:b" xmlns:x="urn:$x"><title x:id="1">A</title></book>');
    expect(await getCompletions('<b:book xmlns:b="urn:b"><|</b:book>', files)).toMatchObject([
      { label: 'b:title', snippet: 'b:title xmlns:x="urn:\\$x" x:id="${1}">${2}</b:title>' },
    ]);
  });

  test("exclude another file's misspelt name", async () => {
    const files = {
      ...BOOKS,
      'odd.xml': '<book id="1"><titel>A</titel><author role="a"><name>B</name></author></book>',
    };
    expect(await getLabels('<book><|</book>', files)).toEqual(['author', 'title', 'tag']);
  });

  test.each([
    ['circle', ['color', 'radius']],
    ['box', ['color', 'height', 'width']],
  ])('follow the discriminator value %s', async (type, expectedLabels) => {
    const completions = await getCompletions(`<drawing><shape type="${type}"><|</shape></drawing>`, SHAPES);
    expect(completions.map(({ label }) => label).sort()).toEqual(expectedLabels);
    expect(completions[0].detail).toContain(`other <shape type="${type}">`);
  });
});

test.each([
  ['<book |></book>', ['id="${1}"', 'lang="${1}"']],
  ['<book l| id="1"></book>', ['lang="${1}"']],
  ['<book |id="1"></book>', ['lang="${1}"']],
  ['<book id="1" |', ['lang="${1}"']],
  ['<book id="1" la|ng="en"></book>', ['lang']],
  ['<book><author r|\n<title/></book>', ['role="${1}"']],
])('completes attributes at %j', async (markedText, expectedTexts) => {
  expect(await getInsertedTexts(markedText)).toEqual(expectedTexts);
});

describe('root elements', () => {
  const files = {
    ...createIdenticalFiles(9, '<shelf xmlns="urn:s"><row/></shelf>', 'shelves'),
    ...createIdenticalFiles(3, '<note/>', 'notes'),
  };
  const shelfSnippet = 'shelf xmlns="urn:s">\n\t<row/>\n</shelf>';

  test.each([
    ['|', `<${shelfSnippet}`],
    ['<?xml version="1.0"?>\n|', `<${shelfSnippet}`],
    ['<|', shelfSnippet],
    ['<!-- new -->\n<sh|', shelfSnippet],
  ])('are completed at %j', async (markedText, snippet) => {
    expect(await getCompletions(markedText, files)).toMatchObject([
      { label: 'shelf', detail: 'root of 9 files', snippet },
      { label: 'note', detail: 'root of 3 files' },
    ]);
  });

  test.each(['<note/>|', '<note/><|'])('are not completed beside a root: %j', async (markedText) => {
    expect(await getCompletions(markedText, files)).toEqual([]);
  });
});

test.each([
  '<book>|</book>',
  '<book><!-- <| --></book>',
  '<book><![CDATA[<|]]></book>',
  '<book><?p <|?></book>',
  '<book id=|></book>',
  '<book id="1"|></book>',
  '<book></|',
  '<book></book |>',
  '<unknown><|</unknown>',
])('returns no completion at %j', async (markedText) => {
  expect(await getCompletions(markedText)).toEqual([]);
});
