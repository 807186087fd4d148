import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { mergeOptions, OPTION_NAMES } from '../../server/src/config/options.ts';
import { RULES } from '../../server/src/diagnostics/registry.ts';

const { commands, configuration, menus } = manifest.contributes;

test.each(OPTION_NAMES)('the setting xrep.%s has the default of the option', (name) => {
  expect(configuration.properties[`xrep.${name}`].default).toEqual(mergeOptions()[name]);
});

test('xrep.rules lists the ids of the registry, as `npm run build` writes them', () => {
  expect(configuration.properties['xrep.rules'].propertyNames.enum).toEqual(Object.keys(RULES));
});

test('every menu item refers to a contributed command', () => {
  const menuCommands = new Set(Object.values(menus).flatMap((items) => items.map(({ command }) => command)));
  expect([...menuCommands.difference(new Set(commands.map(({ command }) => command)))]).toEqual([]);
});
