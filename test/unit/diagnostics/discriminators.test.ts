import { describe, expect, it } from 'vitest';
import { getElementType } from '../../../server/src/diagnostics/element-type.ts';
import { assertFindings, getExampleLine, getMessages, parseFixture } from './fixture.ts';

const DEVICES = `
      //- /{1..200}.xml
      <device id="d$n"><value sort="byte" unit="s"><help/></value><value sort="byte" unit="s"><help/></value>
      <value sort="enum" unit="s"><help/><item/></value><value sort="enum" unit="s"><help/><item/></value>
      <value sort="list" unit="s"><help/><item/></value></device>`;

describe('a discriminator', () => {
  it('makes an item required for one value, and selects an example with that value', () => {
    const source = `${DEVICES}
      //- /odd.xml
      <device id="d"><value sort="list" unit="s"><help/></value><value sort="byte" unit="s"><help/></value></device>
      //              ^^^^^ missing-element`;
    expect(getMessages(source)).toEqual(['<item> is missing: 200 of 201 <value> with @sort="list" have it.']);
    expect(getExampleLine(source)).toContain('sort="list"');
  });

  it('makes an item unexpected for one value', () => {
    const [message] = getMessages(`${DEVICES}
      //- /odd.xml
      <device id="d"><value sort="byte" unit="s"><help/><item/></value></device>
      //                                                 ^^^^ unexpected-element hint
    `);
    expect(message).toMatch(/^No other <value> with @sort="byte" has <item>\./);
  });

  it('excuses the structure of a type that has few elements', () => {
    assertFindings(`
      //- /{1..200}.xml
      <lens><distortion model="poly3" focal="1" k1="1"/></lens>
      //- /odd{1..2}.xml
      <lens><distortion model="poly5" focal="1" k1="1" quintic="1"/><!-- --></lens>
    `);
  });

  it('gives hover and completion the statistics of the type', () => {
    const { workspace, path } = parseFixture(DEVICES);
    const context = workspace.createContext(path);
    const [device] = context.getDocument().roots;
    const type = getElementType(context, device.children[0])!;
    expect(type.condition).toEqual({ attribute: '@sort', value: 'byte' });
    expect([...type.statistics.items.keys()]).toEqual(['@sort', '@unit', 'help']);
    expect(getElementType(context, device)).toBeUndefined();
  });

  it('is never an attribute with a secret name', () => {
    expect(parseFixture(DEVICES.replaceAll('sort=', 'password=')).workspace.statistics.discriminators.size).toBe(0);
  });
});
