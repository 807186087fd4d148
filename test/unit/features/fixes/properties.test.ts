import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFixes } from '../../../../server/src/features/fixes/create-fixes.ts';
import { computeSafeEdits } from '../../../../server/src/features/fixes/fix-all.ts';
import type { FixDescriptor } from '../../../../server/src/xml/fix-descriptor.ts';
import { applyEdits } from '../../../../server/src/xml/text-edits.ts';
import { walkElements, type XmlElement } from '../../../../server/src/xml/tree.ts';
import { findDamage } from '../../../support/fix-oracle.ts';
import { createFinding, repeatText, TestWorkspace } from './fixture.ts';

const PARAGRAPH = '<p>a <b>b</b> c <i>d</i></p>';
const workspace = await TestWorkspace.create(
  repeatText(`<doc id="1"><title>t</title><steps><step>1</step><step>2</step></steps><note>${PARAGRAPH}</note></doc>`),
);

/** Each `#` becomes a distinct word, so that any reordering is visible. */
const leaf = fc.constantFrom(
  ...['<b>#</b>', '<i>#</i>', '<step>#</step>', '<step n="#"/>', '<title>#</title>', '<titel>#</titel>', '<steps/>'],
  ...['<p>#</p>', '<x:b xmlns:x="urn:x" x:id="#" id="#"/>', '<!-- comment -->'],
);
const prose = fc.constantFrom('#', '# &amp; #', '<![CDATA[#]]>', '{{ # }}');
const conditional = fc.constantFrom(['{% if # %}', '{% endif %}'], ['<?if #?>', '<?endif?>']);
const container = fc.constantFrom('steps', 'note', 'p', 'steps id="#"');

/** Arbitrary lines of content: prose, data and conditional regions, nested up to three levels. */
const { lines } = fc.letrec<{ lines: string[]; item: string[] }>((tie) => ({
  lines: fc.array(tie('item'), { minLength: 1, maxLength: 4 }).map((items) => items.flat()),
  item: fc.oneof(
    { maxDepth: 3 },
    { weight: 8, arbitrary: leaf.map((line) => [line]) },
    { weight: 1, arbitrary: prose.map((line) => [line]) },
    {
      weight: 1,
      arbitrary: fc.tuple(conditional, tie('lines')).map(([[open, close], inner]) => [open, ...inner, close]),
    },
    { weight: 4, arbitrary: fc.tuple(container, tie('lines')).map(([tag, inner]) => encloseLines(tag, inner)) },
  ),
}));
const documentText = fc.tuple(lines, fc.constantFrom('\n', '\r\n', ' ', '')).map(([content, separator]) => {
  let wordCount = 0;
  const documentLines = encloseLines('doc id="1"', content);
  const text = (separator.includes('\n') ? documentLines : documentLines.map((line) => line.trim())).join(separator);
  return text.replaceAll('#', () => `w${wordCount++}`);
});

function encloseLines(tag: string, content: string[]): string[] {
  return [`<${tag}>`, ...content.map((line) => `  ${line}`), `</${tag.split(' ')[0]}>`];
}

/** Returns descriptors for every action on `element`, whether or not a rule would propose them. */
function* listDescriptors(element: XmlElement): Generator<[offset: number, FixDescriptor]> {
  const { parent, name, start, attributes, children } = element;
  const getTargets = (source: XmlElement, others: XmlElement[]): number[] =>
    [...(source.parent ? [source.parent] : []), ...others].map((target) => target.start);
  for (const attribute of attributes) {
    yield [attribute.start, { action: 'remove' }];
    yield [attribute.start, { action: 'rename', to: '@id' }];
    for (const namespace of ['', 'urn:x', 'urn:y']) yield [attribute.start, { action: 'set-namespace', namespace }];
    for (const into of getTargets(element, children))
      yield [attribute.start, { action: 'move', names: [attribute.name], into }];
  }
  yield [start + 1, { action: 'remove' }];
  yield [start + 1, { action: 'insert', names: ['note', 'title'] }];
  yield [start + 1, { action: 'rename', to: 'title' }];
  for (const namespace of ['', 'urn:y']) yield [start + 1, { action: 'set-namespace', namespace }];
  if (!parent) return;
  for (const names of [[name], [name, 'b', 'i', 'step']]) {
    for (const wrapper of ['p', 'steps']) yield [start + 1, { action: 'wrap', names, wrapper }];
    for (const into of getTargets(parent, [...parent.children, ...(parent.parent?.children ?? [])]))
      yield [start + 1, { action: 'move', names, into }];
  }
}

test('no fix for any descriptor damages mixed content or a template', async () => {
  const offeredActions = new Set<string>();
  await fc.assert(
    fc.property(documentText, (text) => {
      const { context } = workspace.analyzeText(text);
      const open = (element: XmlElement): void => {
        for (const [offset, descriptor] of listDescriptors(element)) {
          for (const fix of createFixes(createFinding(offset, offset, descriptor), context)) {
            offeredActions.add(descriptor.action);
            expect(findDamage(text, fix), `${fix.title}\n${applyEdits(text, fix.edits)}`).toEqual([]);
          }
        }
      };
      walkElements(context.getDocument().roots, { open, close() {} });
    }),
    { seed: 10, numRuns: 120 },
  );
  expect([...offeredActions].sort()).toEqual(['insert', 'move', 'remove', 'rename', 'set-namespace', 'wrap']);
});

test("the rules' fixes do no damage, and the safe ones reduce the findings, singly and in bulk", async () => {
  const countKeys = (text: string): number => workspace.analyzeText(text).findings.flatMap(({ keys }) => keys).length;
  let safeFixCount = 0;
  await fc.assert(
    fc.property(documentText, (text) => {
      const { context, findings } = workspace.analyzeText(text);
      const fixes = findings.flatMap((finding) => createFixes(finding, context));
      const { edits } = computeSafeEdits(context, findings);
      if (edits.length > 0) fixes.push({ title: 'All safe fixes', edits, isSafe: true });
      for (const fix of fixes) {
        expect(findDamage(text, fix), fix.title).toEqual([]);
        if (!fix.isSafe) continue;
        safeFixCount++;
        expect(countKeys(applyEdits(text, fix.edits)), fix.title).toBeLessThan(countKeys(text));
      }
    }),
    { seed: 10, numRuns: 300 },
  );
  expect(safeFixCount).toBeGreaterThan(20);
});
