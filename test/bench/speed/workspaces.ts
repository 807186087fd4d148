/** Seeded workspaces. Each is generated once, into the temporary directory. */
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Part of the cache path. Increment it when the generated text changes. */
const GENERATOR_VERSION = 2;
const SYLLABLES = 'ba ce di fo gu ha ke li mo nu pa re si to vu wa xe yo zu or an el'.split(' ');
const FILES_PER_DIRECTORY = 200;
export const TYPO_INTERVAL = 199;
export const DEFAULT_KIND_COUNT = 40;
export const MEGABYTE = 2 ** 20;

/** Returns a linear congruential generator of numbers in [0, 1). */
function createRandom(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function createWord(random) {
  return Array.from({ length: 4 }, () => SYLLABLES[Math.floor(random() * SYLLABLES.length)]).join('');
}

/** Returns a grammar of about 60 names. Optional and repeated items give nearly every document a distinct structure. */
function createGrammar(kindIndex) {
  const random = createRandom(kindIndex * 7919 + 1);
  const createProbability = () => (random() < 0.45 ? 1 : 0.2 + 0.6 * random());
  const createElement = (depth) => ({
    name: createWord(random),
    probability: createProbability(),
    isRepeated: random() < 0.2,
    attributes: Array.from({ length: Math.floor(random() * 2.5) }, () => ({
      name: createWord(random),
      probability: createProbability(),
    })),
    children:
      depth === 0 || (depth < 3 && random() < 0.5 / depth)
        ? Array.from({ length: depth === 0 ? 8 : 3 }, () => createElement(depth + 1))
        : [],
  });
  return createElement(0);
}

function writeElement({ name, attributes, children }, random, indent = '') {
  const isPresent = ({ probability }) => random() < probability;
  const attributeText = attributes
    .filter(isPresent)
    .map((attribute) => ` ${attribute.name}="${Math.floor(random() * 1e4)}"`)
    .join('');
  const startTag = `${indent}<${name}${attributeText}>`;
  if (children.length === 0) return `${startTag}some text</${name}>\n`;
  const content = children
    .filter(isPresent)
    .flatMap((child) =>
      Array.from({ length: child.isRepeated ? 1 + Math.floor(random() * 3) : 1 }, () =>
        writeElement(child, random, `${indent}  `),
      ),
    );
  return `${startTag}\n${content.join('')}${indent}</${name}>\n`;
}

/** Transposes two letters in the name of the root's first child. */
export function insertTypo(text) {
  const [, name] = /\n\s*<(\w+)/.exec(text);
  const misspelling = name[0] + name[2] + name[1] + name.slice(3);
  return text.replace(`<${name}`, `<${misspelling}`).replace(`</${name}>`, `</${misspelling}>`);
}

export function createDocument(kindIndex, seed) {
  return writeElement(createGrammar(kindIndex), createRandom(seed * 104729 + 3));
}

/** Returns the key that the file `index` defines. */
export function getKey(index) {
  return `${createWord(createRandom(index * 7907 + 11))}-${index.toString(36)}`;
}

const CATEGORIES = Array.from({ length: 12 }, (_, index) => createWord(createRandom(index * 6007 + 5)));

/** Returns an element with the key of the file `index`, an enumerated value, and references to two of `fileCount` files. */
export function createEntity(index, fileCount) {
  const random = createRandom(index * 15485863 + 7);
  const pickIndex = (count) => Math.floor(random() * count);
  const links = [0, 1].map(() => `    <link target="${getKey(pickIndex(fileCount))}"/>\n`).join('');
  return `  <entity id="${getKey(index)}" category="${CATEGORIES[pickIndex(CATEGORIES.length)]}">\n${links}  </entity>\n`;
}

/** Inserts `markup` before the root's end tag. */
export function appendToRoot(text, markup) {
  const offset = text.lastIndexOf('</');
  return text.slice(0, offset) + markup + text.slice(offset);
}

/** Returns one root with as many records as it takes to reach `minLength` code units and `minLineCount` lines. */
export function createRecordList(kindIndex, seed, { minLength = 0, minLineCount = 0 }) {
  const [grammar, random, records] = [createGrammar(kindIndex), createRandom(seed + 1), []];
  for (let [length, lineCount] = [0, 0]; length < minLength || lineCount < minLineCount;) {
    const record = writeElement(grammar, random, '  ');
    records.push(record);
    length += record.length;
    lineCount += record.split('\n').length - 1;
  }
  return `<records>\n${records.join('')}</records>\n`;
}

export function getFilePath(index) {
  return `${Math.floor(index / FILES_PER_DIRECTORY)}/${index}.xml`;
}

/** Returns the directory `name`, after writing `fileCount` files into it unless it exists. */
function generateWorkspace(name, fileCount, createText) {
  const directory = join(tmpdir(), `xrep-bench-${GENERATOR_VERSION}`, name);
  if (existsSync(directory)) return directory;
  const partialDirectory = `${directory}.partial`;
  rmSync(partialDirectory, { recursive: true, force: true });
  for (let index = 0; index < fileCount; index++) {
    const file = join(partialDirectory, getFilePath(index));
    if (index % FILES_PER_DIRECTORY === 0) mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, createText(index));
  }
  renameSync(partialDirectory, directory);
  return directory;
}

/** One file in `TYPO_INTERVAL` has a typo. With `hasKeys`, every file has an entity; see `createEntity`. */
export function generateSmallFiles(fileCount, { kindCount = DEFAULT_KIND_COUNT, hasKeys = false } = {}) {
  return generateWorkspace(`${fileCount}-in-${kindCount}${hasKeys ? '-with-keys' : ''}`, fileCount, (index) => {
    let text = createDocument(index % kindCount, index);
    if ((index + 1) % TYPO_INTERVAL === 0) text = insertTypo(text);
    return hasKeys ? appendToRoot(text, createEntity(index, fileCount)) : text;
  });
}

/** One file in ten has a typo. */
export function generateLargeFiles(fileCount, megabytes) {
  return generateWorkspace(`${fileCount}-of-${megabytes}-mb`, fileCount, (index) => {
    const text = createRecordList(index % 3, index, { minLength: megabytes * MEGABYTE });
    return index % 10 === 0 ? insertTypo(text) : text;
  });
}

/** Eleven files with `findingCount` record types. The last file misspells one child of each, so no two findings share an example. */
export function generateDistinctFindings(findingCount) {
  return generateWorkspace(`${findingCount}-findings`, 11, (fileIndex) => {
    const title = fileIndex === 10 ? 'descriptoin' : 'description';
    const records = Array.from({ length: findingCount }, (_, index) => {
      const name = getKey(index);
      return `<${name}><${title}/><owner/></${name}>\n`;
    });
    return `<records>\n${records.join('').repeat(fileIndex === 10 ? 1 : 2)}</records>\n`;
  });
}

export function generateNamespacePrefixes(prefixCount) {
  return generateWorkspace(`${prefixCount}-prefixes`, 2, () => {
    const indices = [...Array(prefixCount).keys()];
    const declarations = indices.map((index) => ` xmlns:p${index}="urn:n${index}"`).join('');
    return `<root${declarations}>\n${indices.map((index) => `<p${index}:item/>\n`).join('')}</root>\n`;
  });
}

export function generateDistinctNames(fileCount, nameCount) {
  return generateWorkspace(`${fileCount}-with-${nameCount}-names`, fileCount, (fileIndex) => {
    const elements = Array.from({ length: nameCount }, (_, index) => `<${getKey(fileIndex * nameCount + index)}/>\n`);
    return `<root>\n${elements.join('')}</root>\n`;
  });
}
