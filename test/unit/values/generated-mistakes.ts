/** Small workspaces with one typical mistake each. The tests require them to be listed, and the weights are fitted to them. */

export interface GeneratedMistake {
  title: string;
  rule: string;
  files: Record<string, string>;
  /** The file that has the mistake, and the text that the finding covers. */
  path: string;
  value: string;
  /** The value that the first fix writes. */
  fix?: string;
}

const SYLLABLES = ['bar', 'cel', 'dim', 'fog', 'hut', 'kes', 'lun', 'mip', 'nov', 'rax'];
const MISTAKE_INDEX = 5;

/** Returns a distinct word for each `index` below 1,000. Any two differ in at least one whole syllable. */
export function createWord(index: number): string {
  return [...String(index).padStart(3, '0')].map((digit) => SYLLABLES[Number(digit)]).join('');
}

/** Returns `count` files named `0.xml` and so on, in `directory`. */
export function createFiles(
  count: number,
  createText: (index: number) => string,
  directory = '',
): Record<string, string> {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`${directory}${index}.xml`, createText(index)]),
  );
}

export function createGeneratedMistakes(fileCount: number): GeneratedMistake[] {
  const path = `${MISTAKE_INDEX}.xml`;
  const create = (
    title: string,
    rule: string,
    getValue: (index: number) => string,
    value: string,
    fix?: string,
  ): GeneratedMistake => {
    const files = createFiles(
      fileCount,
      (index) => `<item size="${index === MISTAKE_INDEX ? value : getValue(index)}"/>`,
    );
    return { title, rule, files, path, value, fix };
  };
  const getCondition = (index: number): string => ['contains', 'begin with', 'excludes'][index % 3];
  const getDate = (index: number): string => new Date(Date.UTC(2020, 0, 1 + 9 * index)).toISOString().slice(0, 10);
  const getHexId = (index: number): string => (Math.imul(index + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0');
  const getInteger = (index: number): string => String(3 + ((7 * index) % 90));

  const createReferences = (
    title: string,
    formatKey: (key: string, index: number) => string,
    key: string,
    value = key,
    fix?: string,
  ): GeneratedMistake => {
    const files = {
      ...createFiles(fileCount, (index) => `<person id="${createWord(index)}"/>`, 'people/'),
      ...createFiles(
        fileCount,
        (index) => `<note person="${formatKey(index === MISTAKE_INDEX ? key : createWord(index), index)}"/>`,
      ),
    };
    return { title, rule: 'unresolved-reference', files, path, value, fix };
  };
  const getKey = (index: number): string => createWord(index === MISTAKE_INDEX ? 0 : index);
  const records = Array.from({ length: fileCount }, (_, index) => `<row id="${getKey(index)}" size="${index}"/>`);
  const createRows = (index: number): string =>
    [1, 2, index === MISTAKE_INDEX ? 2 : 3, 4]
      .map((key, rank) => `<row key="k${key}" size="${rank + index}"/>`)
      .join('\n');
  const createDuplicate = (title: string, files: Record<string, string>, value: string): GeneratedMistake => ({
    title,
    rule: 'duplicate-key',
    files,
    path,
    value,
  });

  return [
    create('transposed letters', 'misspelt-value', getCondition, 'contians', 'contains'),
    create('a missing letter', 'misspelt-value', getCondition, 'exludes', 'excludes'),
    create('a missing space', 'misspelt-value', getCondition, 'beginwith', 'begin with'),
    create('a letter among digits', 'malformed-value', getInteger, '1t'),
    create('a decimal comma', 'malformed-value', (index) => `${index}.5`, '2,5', '2.5'),
    create('a padded number', 'malformed-value', getInteger, '17 ', '17'),
    create('a padded word', 'malformed-value', getCondition, ' contains', 'contains'),
    create('a date with slashes', 'malformed-value', getDate, '2020/03/14', '2020-03-14'),
    create('a date in another order', 'malformed-value', getDate, '14.03.2020', '2020-03-14'),
    create('a short hexadecimal id', 'malformed-value', getHexId, '9e3779b'),
    create(
      'a URL without a scheme',
      'malformed-value',
      (index) => `https://example.org/${createWord(index)}`,
      'example.org/a',
      'https://example.org/a',
    ),
    createDuplicate('an id twice in a file', { [path]: `<table>\n${records.join('\n')}\n</table>` }, createWord(0)),
    createDuplicate(
      'a key twice in a parent',
      createFiles(fileCount, (index) => `<table>\n${createRows(index)}\n</table>`),
      'k2',
    ),
    createDuplicate(
      'an id on elements of two names',
      createFiles(
        fileCount,
        (index) =>
          `<page><a id="x"/><b id="y"/><e id="v"/><f id="w"/><c id="u">\n<d id="${index === MISTAKE_INDEX ? 'x' : 'z'}"/></c></page>`,
      ),
      'x',
    ),
    createDuplicate(
      'an id in two files',
      createFiles(fileCount, (index) => `<item id="${getKey(index)}"/>`),
      createWord(0),
    ),
    createReferences('a misspelt reference', (key) => key, 'barbrakes', 'barbrakes', 'barbarkes'),
    createReferences('a reference to a deleted key', (key) => key, 'obsolete'),
    createReferences('a reference with a prefix', (key) => `#${key}`, 'obsolete', '#obsolete'),
    createReferences(
      'a reference in a list',
      (key, index) => `${createWord((index + 1) % fileCount)} ${key}`,
      'obsolete',
    ),
  ];
}
