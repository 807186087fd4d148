import { describe, expect, test } from 'vitest';
import { BASE, BOOK, createIdenticalFiles, TYPO } from '../../support/temp-directory.ts';
import { TestWorkspace } from '../../support/workspace.ts';

const QUEST = '<quest><title/><giver/><reward/></quest>';
/** Among so few files, the missing child is a low-confidence finding. */
const UNTITLED_QUEST = '<quest><giver/><reward/></quest>';
const QUESTS = createIdenticalFiles(20, QUEST, 'quests');

function listSeverities({ findings }) {
  return findings.map(({ rule, severity }) => `${rule} ${severity}`);
}

describe('a low-confidence finding', () => {
  test('is a hint in the opened text, also after an unrelated edit', async () => {
    const workspace = await TestWorkspace.create({ ...QUESTS, 'odd.xml': UNTITLED_QUEST });
    expect(listSeverities(workspace.openDocument('odd.xml'))).toEqual(['missing-element hint']);
    expect(listSeverities(workspace.editDocument('odd.xml', `\n${UNTITLED_QUEST}`))).toEqual(['missing-element hint']);
  });

  test('is information if it appeared since opening, also after a save, until the document is closed', async () => {
    const workspace = await TestWorkspace.create(QUESTS);
    const path = 'quests/0.xml';
    workspace.openDocument(path);
    expect(listSeverities(workspace.editDocument(path, UNTITLED_QUEST))).toEqual(['missing-element information']);
    await workspace.saveFiles({ [path]: UNTITLED_QUEST });
    expect(listSeverities(workspace.getReport(path))).toEqual(['missing-element information']);
    workspace.service.closeDocument(workspace.toKey(path));
    expect(listSeverities(workspace.openDocument(path))).toEqual(['missing-element hint']);
  });

  test('is information if the edit came before the first analysis', async () => {
    const workspace = await TestWorkspace.create(QUESTS);
    workspace.openDocument('quests/0.xml');
    workspace.service.openDocument(workspace.toKey('quests/0.xml'), QUEST, 0);
    expect(listSeverities(workspace.editDocument('quests/0.xml', UNTITLED_QUEST))).toEqual([
      'missing-element information',
    ]);
  });

  test('is not raised above the severity of its rule', async () => {
    const workspace = await TestWorkspace.create({
      ...QUESTS,
      '.xrep.json': '{ "rules": { "missing-element": "hint" } }',
    });
    workspace.openDocument('quests/0.xml');
    expect(listSeverities(workspace.editDocument('quests/0.xml', UNTITLED_QUEST))).toEqual(['missing-element hint']);
  });
});

describe('text that is not well-formed', () => {
  const PATH = 'books/0.xml';
  const BROKEN_BOOK = '<book><title><author/></book>';

  test.each([
    '<book><',
    '<book><tit<author/></book>',
    BROKEN_BOOK,
    '<book><title a="/><author/></book>',
    '<book><!-- <title/></book>',
    '',
  ])('keeps its placement and summary, and has no finding, while unsaved: %j', async (text) => {
    const workspace = await TestWorkspace.create(createIdenticalFiles(50, BOOK));
    const { placement } = workspace.openDocument(PATH);
    const summary = workspace.service.getSummary(workspace.toKey(PATH));
    expect(workspace.editDocument(PATH, text)).toMatchObject({ placement, findings: [] });
    expect(workspace.service.getSummary(workspace.toKey(PATH))).toEqual(summary);
  });

  test.each([
    [BROKEN_BOOK, ['syntax-error warning']],
    ['', []],
  ])('is skipped once the file on disk has it, even without didSave: %j', async (text, expectedFindings) => {
    const workspace = await TestWorkspace.create(BASE);
    workspace.openDocument(PATH);
    workspace.editDocument(PATH, text);
    await workspace.saveFiles({ [PATH]: text });
    const report = workspace.getReport(PATH);
    expect([report.placement.state, listSeverities(report)]).toEqual(['skipped', expectedFindings]);
    expect(workspace.service.getSummary(workspace.toKey(PATH))).toBeUndefined();
  });

  test('is reported when the editor normalized the line ends of the saved file', async () => {
    const workspace = await TestWorkspace.create({ ...BASE, 'odd.xml': `\r\n\n${BROKEN_BOOK}` });
    expect(listSeverities(workspace.openDocument('odd.xml', `\n\n${BROKEN_BOOK}`))).toEqual(['syntax-error warning']);
  });
});

test('an excluded document is skipped', async () => {
  const workspace = await TestWorkspace.create({
    ...BASE,
    'odd.xml': TYPO,
    '.xrep.json': '{ "exclude": ["odd.xml"] }',
  });
  expect(workspace.openDocument('odd.xml')).toMatchObject({ placement: { state: 'skipped' }, findings: [] });
});
