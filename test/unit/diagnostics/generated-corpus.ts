import { createRandomChoice } from '../../bench/mistakes/trial.ts';

const PERCENTAGES = Array.from({ length: 1000 }, (_, index) => index / 10);
const SYLLABLES = ['ba', 'ko', 'mi', 'ru', 'ze', 'pla', 'tor', 'quin', 'dex', 'sha', 'vul', 'gry'];

/**
 * Generates correct files of five kinds, with the variety that tempts the rules: rare options, rare repeats, a rare second
 * alternative, a discriminator, prose, and a vocabulary in which new names are frequent.
 */
export function generateCorpus(seed: number): Map<string, string> {
  const choose = createRandomChoice(seed);
  const sometimes = (percentage: number, text: string): string => (choose(PERCENTAGES)! < percentage ? text : '');
  const createWord = (): string => `${choose(SYLLABLES)}${choose(SYLLABLES)}${choose(SYLLABLES)}${choose(SYLLABLES)}`;
  const createLeaf = (name: string): string => `<${name}>${createWord()}</${name}>`;
  const repeat = (min: number, max: number, create: () => string): string =>
    Array.from({ length: min + Math.floor((choose(PERCENTAGES)! / 100) * (max - min + 1)) }, create).join('');

  const createItem = (): string => {
    const options = ['rarity', 'origin', 'curse', 'socket', 'quest', 'dye'].map((name, index) =>
      sometimes(24 / 2 ** index, createLeaf(name)),
    );
    const stats = `<stats>${['weight', 'volume', 'durability'].map(createLeaf).join('')}${sometimes(30, createLeaf('speed'))}</stats>`;
    const tags = `<tags>${repeat(1, 3, () => createLeaf('tag'))}</tags>`;
    return `<item xmlns="http://example.org/items" code="${createWord()}" level="1"${sometimes(20, ' hidden="true"')}>${createLeaf('name')}${createLeaf('maker')}${sometimes(2, createLeaf('maker'))}${stats}${tags}${options.join('')}${createLeaf('price')}</item>`;
  };
  const createSetting = (): string => {
    const type = choose(['number', 'list', 'flag']);
    const content = type === 'list' ? repeat(2, 3, () => '<option value="1" label="a b"/>') : '';
    return `<setting type="${type}" index="1"${type === 'number' ? ' minimum="0" maximum="9"' : ''}>${createLeaf('help')}${content}</setting>`;
  };
  const createField = (): string => {
    const [first, second] = choose([
      ['text', 'date'],
      ['date', 'number'],
      ['number', 'check'],
      ['check', 'text'],
    ])!;
    return `<field name="${createWord()}"><${first}/>${sometimes(4, `<${second}/>`)}</field>`;
  };
  const createInline = (depth: number): string => {
    const name = choose(['em', 'em', 'em', 'code', 'code', 'link', 'term', 'kbd']);
    return `<${name}>a ${depth < 2 ? sometimes(6, createInline(depth + 1)) : ''}b</${name}> and `;
  };
  const createSection = (): string =>
    `<section>${createLeaf('heading')}${repeat(1, 3, () => `<p>Some ${repeat(0, 3, () => createInline(0))}text</p>`)}</section>`;
  const createWidget = (): string => {
    const name = choose(['button', 'label', 'image', 'slider', 'panel', 'toggle']);
    const size = `${sometimes(98, ' width="1"')}${sometimes(98, ' height="1"')}`;
    return `<${name} key="${createWord()}"${size}${sometimes(12, ` ${createWord()}="1"`)}/>`;
  };

  const kinds: Record<string, () => string> = {
    item: createItem,
    device: () => `<device vendor="${createWord()}">${createLeaf('model')}${repeat(2, 5, createSetting)}</device>`,
    form: () => `<form>${repeat(1, 4, createField)}</form>`,
    page: () => `<page>${createLeaf('title')}${repeat(1, 3, createSection)}</page>`,
    screen: () => `<screen>${repeat(3, 6, createWidget)}</screen>`,
  };
  return new Map(
    Object.entries(kinds).flatMap(([kind, create]) =>
      Array.from({ length: 120 }, (_, index): [string, string] => [`${kind}/${index}.xml`, create()]),
    ),
  );
}
