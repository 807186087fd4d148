import { describe, expect, test, vi } from 'vitest';
import type { Finding } from '../../../../server/src/diagnostics/types.ts';
import { createFixes } from '../../../../server/src/features/fixes/create-fixes.ts';
import { computeSafeEdits } from '../../../../server/src/features/fixes/fix-all.ts';
import { FixPlanner } from '../../../../server/src/features/fixes/fix-planner.ts';
import { FIX_PARAMETERS } from '../../../../server/src/features/fixes/parameters.ts';
import { FixVerifier } from '../../../../server/src/features/fixes/safety.ts';
import type { FixDescriptor } from '../../../../server/src/xml/fix-descriptor.ts';
import { applyEdits } from '../../../../server/src/xml/text-edits.ts';
import { createFinding, listFixes, repeatText, TestWorkspace } from './fixture.ts';

const AUTHOR = '<author><name>B</name></author>';
const PEERS = repeatText(`<book><title>A</title>${AUTHOR}<cover/></book>`);
const MISSPELT_TEXT = `<book><titel>A</titel>${AUTHOR}<cover/></book>`;
const RENAME: FixDescriptor = { action: 'rename', to: 'title' };

describe('a single fix', async () => {
  const { context, findings } = (await TestWorkspace.create(PEERS, MISSPELT_TEXT)).analyzeText();

  test.each<[string, Partial<Finding>, boolean]>([
    ['the only reading', {}, true],
    ['the only reading besides a removal', { fixDescriptors: [RENAME, { action: 'remove' }] }, true],
    ['low confidence', { confidence: 'low' }, false],
    ['a speculative descriptor', { fixDescriptors: [{ ...RENAME, isSpeculative: true }] }, false],
    ['a second reading', { fixDescriptors: [RENAME, { action: 'rename', to: 'cover' }] }, false],
    ['a result that still has the finding', { fixDescriptors: [{ action: 'rename', to: 'titel' }] }, false],
    ['a result with another finding', { fixDescriptors: [{ action: 'rename', to: 'cover' }] }, false],
  ])('%s', (_, changes, isSafe) => {
    expect(createFixes({ ...findings[0], ...changes }, context)[0]).toMatchObject({ isSafe });
  });

  test('is not safe in a text that is too long to analyze', () => {
    const parameters = { ...FIX_PARAMETERS, maxAnalyzedLength: MISSPELT_TEXT.length - 1 };
    expect(createFixes(findings[0], context, parameters)).toMatchObject([{ isSafe: false }]);
  });

  test.each([
    [`<book>${AUTHOR}<cover/></book>`, 'Add <title>', false],
    [`<book><title>A</title>${AUTHOR}<cover/><cover/></book>`, 'Remove this copy of <cover>', true],
    [`<book><title>A</title><title>A</title>${AUTHOR}<cover/></book>`, 'Remove this copy of <title>', false],
    [`<book><titel>A</titel>${AUTHOR}<cover/><cover/></book>`, 'Rename to <title>', true],
    [`<book><title>A</title><author></author><name>B</name><cover/></book>`, 'Move <name> into <author>', true],
  ])('in %s, %s: safe is %s', async (text, title, isSafe) => {
    expect(await listFixes(PEERS, text)).toContainEqual(expect.objectContaining({ title, isSafe }));
  });
});

describe('support in the workspace', async () => {
  const workspace = await TestWorkspace.create([
    ...repeatText('<r xmlns:x="urn:x:1"><a x:id=""><own/><any/></a><b><any/></b><c><any/></c></r>'),
    ...repeatText('<r><a><own/></a></r>'),
    ...repeatText('<r><c><rare/></c></r>', 3),
    ...repeatText('<r><a><own/><optional/></a></r>', 10),
  ]);

  test.each<[string, string, FixDescriptor, boolean]>([
    ['a name with one parent', '<r><a/><«own/></r>', { action: 'move', names: ['own'], into: 3 }, true],
    ['a name with many parents', '<r><a/><«any/></r>', { action: 'move', names: ['any'], into: 3 }, false],
    ['a name that the target lacks', '<r><b/><«any/></r>', { action: 'move', names: ['any'], into: 3 }, true],
    ['a name that the target has', '<r><b><any/></b><«any/></r>', { action: 'move', names: ['any'], into: 3 }, false],
    ['a name that is seldom seen', '<r><c/><«rare/></r>', { action: 'move', names: ['rare'], into: 3 }, false],
    ['an optional child', '<r><a/><«optional/></r>', { action: 'move', names: ['optional'], into: 3 }, false],
    ['an item of a list', '<r><a><own/></a><«own/></r>', { action: 'move', names: ['own'], into: 3 }, true],
    ['a missing child, moved outward', '<a><b><«own/></b></a>', { action: 'move', names: ['own'], into: 0 }, true],
    [
      'a further child, moved outward',
      '<a><own/><b><«own/></b></a>',
      { action: 'move', names: ['own'], into: 0 },
      false,
    ],
    ['the wrapper of a list', '<r><«own/></r>', { action: 'wrap', names: ['own'], wrapper: 'a' }, true],
    ['a wrapper of any name', '<r><«any/></r>', { action: 'wrap', names: ['any'], wrapper: 'a' }, false],
    ['a new name that the parent never has', '<b><«onw/></b>', { action: 'rename', to: 'own' }, false],
    ['a forgotten prefix', '<a «id=""/>', { action: 'set-namespace', namespace: 'urn:x:1' }, true],
    ['a prefix on another element', '<b «id=""/>', { action: 'set-namespace', namespace: 'urn:x:1' }, false],
    ['a misspelt namespace', '<a xmlns:x="urnx:1" «x:id=""/>', { action: 'set-namespace', namespace: 'urn:x:1' }, true],
    ['another version', '<a xmlns:x="urn:x:2" «x:id=""/>', { action: 'set-namespace', namespace: 'urn:x:1' }, false],
    ['an explicit namespace', '<«r xmlns="urn:r"/>', { action: 'set-namespace', namespace: '' }, false],
  ])('%s', (_, markedText, descriptor, canBeSafe) => {
    const offset = markedText.indexOf('«');
    const planner = new FixPlanner(workspace.analyzeText(markedText.replace('«', '')).context, FIX_PARAMETERS);
    expect(planner.planFix(descriptor, createFinding(offset, offset, descriptor))).toMatchObject({ canBeSafe });
  });
});

describe('bulk edits', () => {
  const createItem = (name: string, content = '<name>B</name>'): string => `<item><${name}>${content}</${name}></item>`;
  const createList = (items: string[]): string => `<list>\n${items.join('\n')}\n</list>`;

  /** Analyzes `text`, and adds a finding with a rename to `author` for each `<autor>`, however frequent that name is. */
  async function applySafeEdits(text: string): Promise<{ result: string; analysisCount: number }> {
    const workspace = await TestWorkspace.create(repeatText(createList(repeatText(createItem('author'), 100))));
    const { context } = workspace.analyzeText(text);
    const [finding] = workspace.analyzeText(createList([createItem('autor'), createItem('author')])).findings;
    const findings = Array.from(text.matchAll(/(?<=<)autor/g), ({ index }) => ({
      ...finding,
      span: { start: index, end: index + 'autor'.length },
    }));
    using findRegressions = vi.spyOn(FixVerifier.prototype, 'findRegressions');
    const { edits } = computeSafeEdits(context, findings);
    return { result: applyEdits(text, edits), analysisCount: findRegressions.mock.calls.length };
  }

  test('verify 5,000 fixes with one analysis', async () => {
    expect(await applySafeEdits(createList(repeatText(createItem('autor'), 5000)))).toEqual({
      result: createList(repeatText(createItem('author'), 5000)),
      analysisCount: 1,
    });
  });

  test('omit the fix that raises a finding, and keep the others', async () => {
    const createText = (name: string): string =>
      createList(repeatText(createItem(name), 2000).toSpliced(700, 0, createItem('autor', '')));
    expect(await applySafeEdits(createText('autor'))).toEqual({ result: createText('author'), analysisCount: 3 });
  });

  test('omit a fix that overlaps an earlier one', async () => {
    const { context, findings } = (await TestWorkspace.create(PEERS, MISSPELT_TEXT)).analyzeText();
    const { edits, fixedFindings } = computeSafeEdits(context, [findings[0], { ...findings[0] }]);
    expect([applyEdits(MISSPELT_TEXT, edits), fixedFindings.length]).toEqual([PEERS[0], 1]);
  });

  test('apply only one of two fixes that are safe singly but not together', async () => {
    const text = `<book><titel>A</titel><ttile>A</ttile>${AUTHOR}<cover/></book>`;
    const { context, findings } = (await TestWorkspace.create(PEERS, text)).analyzeText();
    const renames = findings.map((finding): Finding => ({ ...finding, confidence: 'high', fixDescriptors: [RENAME] }));
    expect(renames).toHaveLength(2);
    expect(applyEdits(text, computeSafeEdits(context, renames).edits).split('<title>').length).toBeLessThan(3);
  });
});

test('a weak finding that the element already has does not make its fix unsafe', async () => {
  const peers = repeatText('<book title="A" year="1"/>', 12);
  const [fix] = await listFixes(peers, '<book titel="A" year="1" note="B"/>');
  expect(fix).toMatchObject({ isSafe: true, result: '<book title="A" year="1" note="B"/>' });
});

test.each([
  ['data/tested.xml', true],
  ['test/tested.xml', false],
])('the fix of a typo in %s is safe: %s', async (path, isSafe) => {
  const workspace = await TestWorkspace.create(repeatText(PEERS[0], 400), MISSPELT_TEXT, path);
  const { context, findings } = workspace.analyzeText();
  expect(findings).toMatchObject([{ confidence: 'high' }]);
  expect(createFixes(findings[0], context)).toMatchObject([{ isSafe }]);
});

test.each([
  ['swapped letters in an enumeration', ['contains', 'excludes', 'begins'], 'contians', true],
  ['a short word that lacks a doubled letter', ['ssh', 'telnet', 'rlogin'], 'sh', false],
  ['the padding of a known value', ['contains', 'excludes', 'begins'], 'contains\t', true],
  ['the padding of another value', ['contains', 'excludes', 'begins'], '\t-- ', false],
])('the safety of the fix of %s', async (_, values, value, isSafe) => {
  const peers = values.flatMap((usual) => repeatText(`<rule mode="${usual}"/>`, 60));
  expect((await listFixes(peers, `<rule mode="${value}"/>`))[0]).toMatchObject({ isSafe });
});
