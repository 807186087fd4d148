import { describe, expect, test } from 'vitest';
import { TestWorkspace } from '../../support/workspace.ts';
import { ValueWorkspace } from './fixture.ts';
import { createFiles, createGeneratedMistakes, createWord } from './generated-mistakes.ts';

const CONDITIONS = ['contains', 'begin with', 'excludes'];

/** Returns `count` files whose `@size` is `getValue(index)`, and one more with `oddValue`. */
function createWorkspace(count: number, getValue: (index: number) => string, oddValue: string): ValueWorkspace {
  const files = createFiles(count, (index) => `<item size="${getValue(index)}"/>`);
  return new ValueWorkspace({ ...files, 'odd.xml': `<item size="${oddValue}"/>` });
}

function createReferenceFiles(count: number, getReference: (index: number) => string): Record<string, string> {
  return {
    ...createFiles(count, (index) => `<person id="${createWord(index)}"/>`, 'people/'),
    ...createFiles(count, (index) => `<note person="${getReference(index)}"/>`),
  };
}

describe.each([30, 100])('among %i files', (fileCount) => {
  test.each(createGeneratedMistakes(fileCount))('lists $title', ({ rule, files, path, value, fix }) => {
    const workspace = new ValueWorkspace(files);
    const [violation] = workspace.getViolations(path);
    expect(violation).toMatchObject({ rule, text: value, confidence: 'high' });
    if (fix) expect(violation.fixDescriptors[0]).toMatchObject({ action: 'replace-value', value: fix });
    expect(workspace.getAllViolations().filter(({ text }) => text !== value)).toEqual([]);
    expect(workspace.getViolations(path, files[path])).toEqual(workspace.getViolations(path));
  });

  test.each(createGeneratedMistakes(fileCount))(
    'lists $title in a file that is not saved yet',
    ({ rule, files, path, value }) => {
      const { [path]: text, ...otherFiles } = files;
      // A lone file needs its saved version as evidence.
      if (Object.keys(otherFiles).length === 0) otherFiles[path] = text.replace(`id="${value}"`, 'id="other"');
      expect(new ValueWorkspace(otherFiles).getViolations(path, text)[0]).toMatchObject({
        rule,
        text: value,
        confidence: 'high',
      });
    },
  );
});

describe('misspelt-value', () => {
  test('gives its evidence', () => {
    expect(createWorkspace(60, (index) => CONDITIONS[index % 3], 'contians').getAllViolations()).toMatchObject([
      { message: '"contians" is in no other file. 60 of 61 @size are one of 3 values, such as "contains".' },
    ]);
  });

  test('reports a value that resembles none only in a long-stable enumeration, and offers no fix', () => {
    const getViolations = (count: number) =>
      createWorkspace(count, (index) => CONDITIONS[index % 3], 'start with').getAllViolations();
    expect(getViolations(60)).toEqual([]);
    expect(getViolations(412)).toMatchObject([
      {
        message: '"start with" is in no other file. 412 of 413 @size are one of 3 values, such as "begin with".',
        fixDescriptors: [],
      },
    ]);
  });

  test('a fix that makes another word is speculative', () => {
    const getFix = (value: string) =>
      createWorkspace(90, (index) => CONDITIONS[index % 3], value).getAllViolations()[0].fixDescriptors[0];
    expect(getFix('contians').isSpeculative).toBe(false);
    expect(getFix('contain').isSpeculative).toBe(true);
  });

  test.each<[string, (index: number) => string, string]>([
    ['numbers', (index) => ['100', '200', '300'][index % 3], '1000'],
    ['serial names', (index) => `level${index % 3}`, 'level7'],
    ['an open set', createWord, 'barbrakes'],
  ])('%s are no vocabulary', (_, getValue, oddValue) => {
    expect(createWorkspace(90, getValue, oddValue).getAllViolations()).toEqual([]);
  });

  test('a spelling that several files share is no mistake', () => {
    const getValue = (index: number): string => (index < 4 ? 'contain' : CONDITIONS[index % 3]);
    expect(createWorkspace(300, getValue, 'contain').getAllViolations()).toEqual([]);
  });

  test('a rarely used field is checked against all fields of its name', () => {
    const files = createFiles(60, (index) => `<rule><path condition="${CONDITIONS[index % 3]}"/></rule>`);
    const workspace = new ValueWorkspace({ ...files, 'odd.xml': '<rule><user condition="contians"/></rule>' });
    expect(workspace.getAllViolations()).toMatchObject([{ rule: 'misspelt-value', text: 'contians' }]);
  });
});

describe('malformed-value', () => {
  test('gives its evidence', () => {
    expect(createWorkspace(199, (index) => String(101 + index), '10o').getAllViolations()).toMatchObject([
      { message: '"10o" is not a number. 199 of 200 @size are numbers.', confidence: 'high' },
    ]);
  });

  test.each(['${size}', '{{size}}', '$(size)', '@SIZE@', '2.5', '-3', '123456789'])(
    'accepts %s among integers',
    (value) => {
      expect(createWorkspace(90, String, value).getAllViolations()).toEqual([]);
    },
  );

  test('does not list a keyword or an expression among numbers', () => {
    for (const value of ['auto', '2 * width']) {
      expect(
        createWorkspace(90, String, value)
          .getAllViolations()
          .filter(({ confidence }) => confidence === 'high'),
      ).toEqual([]);
    }
  });

  test.each<[string, (index: number) => string, string, boolean]>([
    ['1,5', (index) => `${index}.5`, '1.5', false],
    ['1,5', String, '1.5', true],
    ['1,500', (index) => `${index}.5`, '1.500', true],
    ['0 1,5 2', (index) => `0 ${index}.5 1`, '0 1.5 2', true],
  ])(
    'the fix of the comma in %s is speculative if it has two readings (%#)',
    (oddValue, getValue, value, isSpeculative) => {
      expect(createWorkspace(90, getValue, oddValue).getAllViolations()).toMatchObject([
        { fixDescriptors: [{ value, isSpeculative }] },
      ]);
    },
  );

  test('shows invisible characters', () => {
    expect(createWorkspace(90, String, '\u202d4').getAllViolations()).toMatchObject([
      { message: expect.stringContaining('"\\u{202d}4"'), fixDescriptors: [{ value: '4' }] },
    ]);
  });

  test('ignores padding within mixed content', () => {
    const files = createFiles(90, (index) => `<p>See <b>${index ? CONDITIONS[index % 3] : 'contains '}</b>here.</p>`);
    expect(new ValueWorkspace(files).getAllViolations()).toEqual([]);
  });
});

describe('duplicate-key', () => {
  const createTable = (extraRow = '', count = 40): string =>
    `<table>${Array.from({ length: count }, (_, index) => `<row id="${createWord(index)}"/>`).join('')}${extraRow}</table>`;

  test('reports the repetition, and links to the first occurrence', () => {
    const text = createTable('<row id="barbarbar"/>');
    const start = text.indexOf('barbarbar');
    expect(new ValueWorkspace({ 'a.xml': text }).getAllViolations()).toMatchObject([
      {
        span: { start: text.lastIndexOf('barbarbar') },
        message: '@id "barbarbar" is given twice. 40 of 41 @id are distinct among their siblings.',
        relatedLocations: [{ path: 'a.xml', target: { start, end: start + 9 } }],
      },
    ]);
  });

  test('links to the other file, also before the duplicate is saved', () => {
    const workspace = new ValueWorkspace(createFiles(40, (index) => `<item id="${createWord(index)}"/>`));
    expect(workspace.getViolations('1.xml', `<item id="${createWord(7)}"/>`)).toMatchObject([
      { relatedLocations: [{ path: '7.xml', target: { names: ['item', '@id'], value: createWord(7) } }] },
    ]);
    expect(workspace.getViolations('7.xml', `<item  id="${createWord(7)}"/>`)).toEqual([]);
  });

  test('a name that is repeated with a further attribute is only a hint', () => {
    const getConfidence = (extraRow: string) =>
      new ValueWorkspace({ 'a.xml': createTable(extraRow, 300).replaceAll(' id=', ' name=') }).getAllViolations()[0]
        .confidence;
    expect(getConfidence('<row id="barbarbar"/>')).toBe('high');
    expect(getConfidence('<row id="barbarbar" hidden="1"/>')).toBe('low');
  });

  test.each<[string, Record<string, string>]>([
    ['translations', createFiles(10, () => createTable())],
    [
      'an overlay',
      {
        ...createFiles(200, (index) => `<item id="${createWord(index)}"/>`),
        'patch/3.xml': `<item id="${createWord(3)}"/>`,
      },
    ],
    ['alternatives', { 'a.xml': createTable('<row id="barbarbar" xml:lang="fr"/>') }],
    [
      'measurements',
      {
        'a.xml': `<path>${Array.from({ length: 60 }, (_, index) => `<point x="${(index % 59) + 0.5}"/>`).join('')}</path>`,
      },
    ],
  ])('%s may repeat values', (_, files) => {
    expect(new ValueWorkspace(files).getAllViolations()).toEqual([]);
  });
});

describe('unresolved-reference', () => {
  test('gives its evidence, and keeps the prefix in its fix', () => {
    const files = createReferenceFiles(30, (index) => (index === 5 ? '#barbrakes' : `#${createWord(index)}`));
    expect(new ValueWorkspace(files).getAllViolations()).toMatchObject([
      {
        message:
          'No @id of <person> is "barbrakes". 29 of 30 references in @person name one. The nearest is "barbarkes".',
        fixDescriptors: [{ value: '#barbarkes' }],
      },
    ]);
  });

  test('reports only near misses where many targets are external', () => {
    const getReference = (index: number): string =>
      index === 5 ? 'barbrakes' : index < 50 ? createWord(index) : `external${index}`;
    expect(
      new ValueWorkspace(createReferenceFiles(60, getReference)).getAllViolations().map(({ text }) => text),
    ).toEqual(['barbrakes']);
  });

  test('a sentinel names no key on purpose', () => {
    const files = createReferenceFiles(30, (index) => (index === 5 ? 'none' : createWord(index)));
    expect(new ValueWorkspace(files).getAllViolations()).toEqual([]);
  });

  test('reports a difference in case, unless many references show that case is ignored', () => {
    const getViolations = (uppercaseCount: number) =>
      new ValueWorkspace(
        createReferenceFiles(200, (index) =>
          index < uppercaseCount ? createWord(index).toUpperCase() : createWord(index),
        ),
      ).getAllViolations();
    expect(getViolations(1)).toMatchObject([{ fixDescriptors: [{ value: createWord(0) }] }]);
    expect(getViolations(12)).toEqual([]);
  });

  test('a key of another file does not resolve a reference that is local elsewhere', () => {
    const createPage = (index: number, target = index): string =>
      `<page><section id="p${index}"/><link href="#p${target}"/></page>`;
    const workspace = new ValueWorkspace(createFiles(30, (index) => createPage(index)));
    expect(workspace.getViolations('1.xml', createPage(1, 2))).toMatchObject([
      { message: expect.stringContaining('in this file is "p2"') },
    ]);
  });

  test('a key that is renamed in unsaved text no longer resolves there', () => {
    const createTree = (rootId: string): string =>
      `<tree><node id="${rootId}"/>${Array.from({ length: 30 }, (_, index) => `<node id="${createWord(index + 1)}" parent="${createWord(index)}"/>`).join('')}</tree>`;
    const workspace = new ValueWorkspace({ 'a.xml': createTree(createWord(0)) });
    expect(workspace.getAllViolations()).toEqual([]);
    expect(workspace.getViolations('a.xml', createTree('root'))).toMatchObject([{ text: createWord(0) }]);
  });

  test('keys may be defined under many parents', () => {
    const files = createFiles(
      80,
      (index) =>
        `<kind${index % 40}><entity id="${createWord(index)}"><link target="${createWord((index + 1) % 80)}"/></entity></kind${index % 40}>`,
    );
    const workspace = new ValueWorkspace(files);
    expect(workspace.getAllViolations()).toEqual([]);
    expect(workspace.index.statistics.keys.size).toBe(40);
  });

  test('renaming or deleting a key updates the findings of the files that refer to it', async () => {
    const workspace = await TestWorkspace.create(createReferenceFiles(30, createWord));
    const listFindings = (): string[] =>
      [...workspace.snapshot.findings].map(([file, [{ rule }]]) => `${file} ${rule}`);
    const expected = [`${workspace.toKey('3.xml')} unresolved-reference`];
    await workspace.saveFiles({ 'people/3.xml': '<person id="renamed"/>' });
    expect(listFindings()).toEqual(expected);
    await workspace.saveFiles({ 'people/3.xml': `<person id="${createWord(3)}"/>` });
    expect(listFindings()).toEqual([]);
    await workspace.saveFiles({ 'people/3.xml': undefined });
    expect(listFindings()).toEqual(expected);
  });
});

test('a finding key names the field and holds no value', () => {
  const [{ keys }] = createWorkspace(60, (index) => CONDITIONS[index % 3], 'contians').getAllViolations();
  expect(keys).toEqual([expect.stringMatching(/^item\/@size=[\da-f]{8}$/)]);
});

test('a mistake in a secret is not reported', () => {
  const createFilesWith = (name: string) =>
    createFiles(60, (index) => `<user ${name}="${index ? 'changeme' : 'chnageme'}"/>`);
  expect(new ValueWorkspace(createFilesWith('greeting')).getAllViolations()).toHaveLength(1);
  expect(new ValueWorkspace(createFilesWith('password')).getAllViolations()).toEqual([]);
});

describe('values that correct files also have are at most a hint', () => {
  const getConfidence = (workspace: ValueWorkspace) => workspace.getViolations('odd.xml').at(0)?.confidence;

  test.each([
    ['10%', 'low'],
    ['10o', 'high'],
  ])('%s among numbers has %s confidence', (value, confidence) => {
    expect(getConfidence(createWorkspace(200, String, value))).toBe(confidence);
  });

  test.each([
    ['http://www.w3.org/1999/xhtml', 'low'],
    ['urn:other', 'high'],
  ])('a near miss in the text of an element in %s has %s confidence', (namespace, confidence) => {
    const createText = (value: string) => `<td xmlns="${namespace}"><tt>${value}</tt></td>`;
    const files = createFiles(100, (index) => createText(CONDITIONS[index % 3]));
    expect(getConfidence(new ValueWorkspace({ ...files, 'odd.xml': createText('contians') }))).toBe(confidence);
  });

  test.each([
    ['lang', 'low'],
    ['ref', 'high'],
  ])('an unresolved near miss in @%s has %s confidence', (name, confidence) => {
    const files = {
      ...createFiles(60, (index) => `<lang id="${createWord(index)}-x"/>`, 'keys/'),
      ...createFiles(60, (index) => `<note ${name}="${createWord(index)}-x"/>`),
      'odd.xml': `<note ${name}="${createWord(1)}_x"/>`,
    };
    expect(getConfidence(new ValueWorkspace(files))).toBe(confidence);
  });
});
