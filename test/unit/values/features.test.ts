import { describe, expect, test } from 'vitest';
import { getValueCompletions } from '../../../server/src/features/values/completion.ts';
import { getValueHover } from '../../../server/src/features/values/hover.ts';
import {
  findKeyAt,
  findKeyDefinitions,
  findKeyReferences,
  type KeyLocation,
} from '../../../server/src/features/values/navigation.ts';
import { ValueWorkspace } from './fixture.ts';
import { createFiles, createWord } from './generated-mistakes.ts';

const KINDS = ['melee', 'melee', 'bow &amp; arrow', 'magic'];

const workspace = new ValueWorkspace({
  ...createFiles(
    40,
    (index) =>
      `<item id="${createWord(index)}" kind="${index === 1 ? 'meele' : KINDS[index % 4]}" token="t${index % 2}"><weight>${index}.5</weight><slot>${index % 2 ? 'hand' : 'back'}</slot></item>`,
    'items/',
  ),
  ...createFiles(
    20,
    (index) =>
      `<quest><give item="${createWord(index)}"/><need refs="#${createWord(index)} #${createWord(index + 1)}"/></quest>`,
    'quests/',
  ),
});

describe('completion', () => {
  function getCompletions(markedText: string, target = workspace) {
    const [context, offset] = target.createCursor('new.xml', markedText);
    const completions = getValueCompletions(context, offset);
    const replaced = completions && context.getDocument().text.slice(completions.span.start, completions.span.end);
    return completions && { ...completions, replaced, texts: completions.items.map(({ insertText }) => insertText) };
  }

  test.each(['<item kind="m|e"/>', '<item kind="|', "<item kind='|' id='a'/>"])(
    'offers the usual values, escaped, at %s',
    (text) => {
      expect(getCompletions(text)?.texts).toEqual(['melee', 'bow &amp; arrow', 'magic']);
    },
  );

  test.each(['<item><slot>|</slot></item>', '<item><slot>h|\n<weight>1</weight></item>'])(
    'offers element text at %s',
    (text) => {
      expect(getCompletions(text)?.texts).toEqual(['back', 'hand']);
    },
  );

  test.each([
    '<item token="|"/>',
    '<item id="|"/>',
    '<item><weight>|</weight></item>',
    '<item><slot/>|</item>',
    '<item |/>',
  ])('offers nothing at %s', (text) => {
    expect(getCompletions(text)).toBeUndefined();
  });

  test('offers every key for a reference', () => {
    const completions = getCompletions('<quest><give item="b|ar"/></quest>')!;
    expect(completions).toMatchObject({ replaced: 'bar', isIncomplete: false });
    expect(completions.items).toHaveLength(40);
    expect(completions.items[0]).toMatchObject({ label: 'barbarbar', detail: '@id of <item>', kind: 'reference' });
  });

  test('replaces one item of a list, and adds the prefix', () => {
    const completions = getCompletions('<quest><need refs="#barbarbar #b| #barbarcel"/></quest>')!;
    expect(completions.replaced).toBe('#b');
    expect(completions.texts).toContain(`#${createWord(39)}`);
  });

  test('filters a long list of keys by the typed text', () => {
    const large = new ValueWorkspace(
      createFiles(500, (index) => `<item id="${createWord(index)}" parent="${createWord(index >> 1)}"/>`),
    );
    expect(getCompletions('<item parent="|"/>', large)).toMatchObject({ isIncomplete: true, items: { length: 200 } });
    expect(getCompletions('<item parent="hutraxra|"/>', large)?.texts).toEqual(['hutraxrax']);
  });
});

describe('hover', () => {
  const getLines = (path: string, markedText: string): string[] | undefined =>
    getValueHover(...workspace.createCursor(path, markedText))?.lines;

  test('gives the frequency of a value, counting the unsaved text', () => {
    expect(getLines('items/0.xml', '<item kind="ma|gic"/>')).toEqual([
      '"magic": 11 of 40 @kind, in 11 files.',
      'Most common: "melee" 45%, "magic" 28%, "bow & arrow" 25%.',
    ]);
  });

  test('gives the type and range of numbers', () => {
    expect(getLines('items/0.xml', '<item><weight>0|.5</weight></item>')).toEqual([
      '40 of 40 <weight> are numbers from 0.5 to 39.5.',
    ]);
  });

  test('names both ends of a reference', () => {
    expect(getLines('new.xml', '<quest><give item="|barbarbar"/></quest>')).toEqual(['A reference to @id of <item>.']);
    expect(getLines('new.xml', '<item id="a|"/>')).toEqual(['A key, named by @item of <give>, @refs of <need>.']);
  });

  test.each(['<item token="t|1"/>', '<item ki|nd="magic"/>'])('is absent at %s', (text) => {
    expect(getLines('new.xml', text)).toBeUndefined();
  });
});

describe('navigation', () => {
  const formatLocations = (locations: KeyLocation[], target = workspace): string[] =>
    locations.map(({ path, span }) => `${path} ${target.files.get(path)!.text.slice(span.start, span.end)}`);

  test('finds the definition of a list item in another file', () => {
    const symbol = findKeyAt(
      ...workspace.createCursor('new.xml', '<quest><need refs="#barbarbar #barb|ardim"/></quest>'),
    )!;
    expect(formatLocations(findKeyDefinitions(workspace.index, structuredClone(symbol)))).toEqual([
      'items/2.xml barbardim',
    ]);
  });

  test('finds all references from a definition, in every form', () => {
    const symbol = findKeyAt(...workspace.createCursor('items/2.xml', '<item id="barbar|dim"/>'))!;
    expect(formatLocations(findKeyReferences(workspace.index, symbol))).toEqual([
      'quests/1.xml #barbardim',
      'quests/2.xml barbardim',
      'quests/2.xml #barbardim',
    ]);
  });

  test('unsaved text takes the place of a saved file', () => {
    const symbol = findKeyAt(...workspace.createCursor('new.xml', '<quest><give item="barbar|dim"/></quest>'))!;
    const getValues = (text: string) => workspace.createContext('any.xml', text).values!.summary;
    const unsaved = new Map([
      ['items/2.xml', getValues('<item id="other"/>')],
      ['items/3.xml', getValues('<item id="barbardim"/>')],
    ]);
    expect(findKeyDefinitions(workspace.index, symbol, unsaved)).toEqual([
      { path: 'items/3.xml', span: { start: 10, end: 19 } },
    ]);
  });

  test('a key that every file defines for itself is looked up in that file', () => {
    const createRobot = (index: number): string =>
      `<robot><link name="base"/><link name="${createWord(index)}"/><joint link="base"/><joint link="${createWord(index)}"/></robot>`;
    const robots = new ValueWorkspace(createFiles(10, createRobot));
    const symbol = findKeyAt(...robots.createCursor('4.xml', createRobot(4).replace('link="base', 'link="|base')))!;
    expect(formatLocations(findKeyDefinitions(robots.index, symbol), robots)).toEqual(['4.xml base']);
    expect(formatLocations(findKeyReferences(robots.index, symbol), robots)).toEqual(['4.xml base']);
  });

  test('integers are references only if the names match', () => {
    const numeric = new ValueWorkspace(
      createFiles(
        20,
        (index) => `<item id="${index + 1}"><use itemId="${(index >> 1) + 1}" colorId="${(index >> 1) + 1}"/></item>`,
      ),
    );
    const findKey = (text: string) => findKeyAt(...numeric.createCursor('new.xml', text));
    expect(
      formatLocations(findKeyDefinitions(numeric.index, findKey('<item><use itemId="|3"/></item>')!), numeric),
    ).toEqual(['2.xml 3']);
    expect(findKey('<item><use colorId="|3"/></item>')).toBeUndefined();
  });
});
