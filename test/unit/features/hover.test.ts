import { expect, test } from 'vitest';
import { TestWorkspace } from '../../support/workspace.ts';
import { BOOKS, SHAPES } from './workspaces.ts';

/** Returns the paragraphs, with each code segment in backticks. */
async function getHoverText(markedText: string, files: object = BOOKS) {
  const workspace = await TestWorkspace.create(files);
  const hover = workspace.service.getHover(...workspace.placeCursor('edited.xml', markedText));
  return hover?.paragraphs.map((segments) =>
    segments
      .map((segment) => (typeof segment === 'string' ? segment.replaceAll('\u00a0', ' ') : `\`${segment.code}\``))
      .join(''),
  );
}

function createBook(content: string): string {
  return `<book id="1"><title>A</title>${content}</book>`;
}

test('states the frequency, children and attributes of an element', async () => {
  expect(await getHoverText(createBook('<aut|hor role="a"><name>B</name></author>'))).toEqual([
    '10 of 10 similar files have `<author>` in `<book>`.',
    'Usual children: `name` 100% · `born` 36%',
    'Usual attributes: `role` 100%',
  ]);
});

test.each([
  ['<book la|ng="en"/>', '4 of 10 similar files have `@lang` in `<book>`.'],
  [createBook('<tag></ta|g>'), '6 of 10 similar files have `<tag>` in `<book>`.'],
  ['<bo|ok/>', '10 of 10 other files have `<book>` as the root.'],
  [createBook('<ban|ana/>'), '0 of 10 similar files have `<banana>` in `<book>`.'],
  ['<list><row><ce|ll/></row><row/></list>', "50% of this file's `<row>` have `<cell>`."],
])('states the frequency at %j', async (markedText, expectedText) => {
  expect((await getHoverText(markedText))?.[0]).toBe(expectedText);
});

test('does not list a misspelt name among the usual children', async () => {
  const files = { ...BOOKS, 'odd.xml': createBook('<author role="a"><nmae>B</nmae></author>') };
  const paragraphs = await getHoverText(createBook('<aut|hor role="a"><name>B</name></author>'), files);
  expect(paragraphs?.[1]).toBe('Usual children: `name` 92% · `born` 33%');
});

test('uses and names the discriminator value', async () => {
  const paragraphs = await getHoverText('<drawing><sh|ape type="circle"><color/><radius/></shape></drawing>', SHAPES);
  expect(paragraphs?.[1]).toBe('Usual children of `<shape type="circle">`: `color` 100% · `radius` 100%');
});

test('returns nothing outside names and values', async () => {
  expect(await getHoverText('<book id="1"><title>A</title> | </book>')).toBeUndefined();
});
