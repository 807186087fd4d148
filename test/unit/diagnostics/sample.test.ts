import { expect, test } from 'vitest';
import { computeFindings } from '../../../server/src/diagnostics/compute-findings.ts';
import { deriveEditedContext } from '../../../server/src/diagnostics/document-context.ts';
import { getWorkspaceStatistics } from '../../../server/src/diagnostics/statistics-view.ts';
import type { DocumentContext } from '../../../server/src/diagnostics/types.ts';
import { createFixes } from '../../../server/src/features/fixes/create-fixes.ts';
import { DOCUMENT } from '../../../server/src/summary/signature.ts';
import type { Span } from '../../../server/src/util/positions.ts';
import { applyEdits } from '../../../server/src/xml/text-edits.ts';
import type { XmlElement } from '../../../server/src/xml/tree.ts';
import { readWorkspace } from '../../bench/mistakes/read-workspace.ts';
import { listDescendantsAndSelf } from '../../bench/mistakes/trial.ts';

const workspace = readWorkspace(`${import.meta.dirname}/../../sample`);
const correctContexts = workspace.paths
  .map((path) => workspace.createContext(path))
  .filter((context) => computeFindings(context).length === 0);
/** An element needs this many peers for a child that all of them have to count as required. */
const MIN_PEER_COUNT = 3;

function listElements(context: DocumentContext): XmlElement[] {
  return context.getDocument().roots.flatMap(listDescendantsAndSelf);
}

/** Deletes `spans`, and returns the rules of the findings and the context after the first fix. */
function deleteAndFix(context: DocumentContext, spans: Span[]): { rules: string[]; fixed: DocumentContext } {
  const text = applyEdits(
    context.getDocument().text,
    spans.map(({ start, end }) => ({ start, end, text: '' })),
  );
  const edited = deriveEditedContext(context, text);
  const findings = computeFindings(edited);
  const edits = findings.flatMap((finding) => createFixes(finding, edited)).at(0)?.edits ?? [];
  return { rules: findings.map(({ rule }) => rule), fixed: deriveEditedContext(context, applyEdits(text, edits)) };
}

test('the sample has only its four structural mistakes', () => {
  const findings = workspace.paths.flatMap((path) =>
    computeFindings(workspace.createContext(path)).map(({ rule, confidence }) => `${path} ${rule} ${confidence}`),
  );
  expect(findings).toEqual([
    'creatures/bog-troll.xml missing-element low',
    'creatures/giant-crab.xml misspelt-attribute high',
    'quests/the-old-mine.xml misplaced-element high',
    'weapons/rapier.xml misspelt-element high',
  ]);
});

test.each(['melee', 'ranged', 'spell'])(
  'removing the tags of <%s> gives one finding, whose fix restores the file',
  (name) => {
    const wrappers = correctContexts.flatMap((context) =>
      listElements(context).flatMap((element) => (element.name === name ? { context, element } : [])),
    );
    expect(wrappers.length).toBeGreaterThan(5);
    for (const { context, element } of wrappers) {
      const { rules, fixed } = deleteAndFix(context, [
        { start: element.start, end: element.contentStart },
        { start: element.contentEnd, end: element.end },
      ]);
      // The values of the wrapper's attributes cannot be restored.
      const normalizeText = ({ getDocument }: DocumentContext): string =>
        getDocument()
          .text.replace(new RegExp(`<${name}[^>]*`), `<${name}`)
          .replace(/\s+/g, '');
      expect(rules, context.path).toEqual(['misplaced-element']);
      expect(normalizeText(fixed)).toBe(normalizeText(context));
    }
  },
);

test('deleting a child that all peers have gives one finding, whose fix restores the child at its index', () => {
  const failures: string[] = [];
  let deletionCount = 0;
  for (const context of correctContexts) {
    listElements(context).forEach((child, index) => {
      const { parent, name } = child;
      if (!parent || parent.children.filter((sibling) => sibling.name === name).length > 1) return;
      const peers = getWorkspaceStatistics(context).getElementStatistics(parent.name, parent.parent?.name ?? DOCUMENT)!;
      if (peers.occurrenceCount <= MIN_PEER_COUNT || peers.items.get(name)!.occurrenceCount < peers.occurrenceCount)
        return;
      deletionCount++;
      const { rules, fixed } = deleteAndFix(context, [child]);
      const isRestored = listElements(fixed)[index]?.name === name && computeFindings(fixed).length === 0;
      if (rules.join() !== 'missing-element' || !isRestored)
        failures.push(`${context.path} ${parent.name}/${name}: ${rules.join()} ${isRestored}`);
    });
  }
  expect(failures).toEqual([]);
  expect(deletionCount).toBeGreaterThan(500);
});
