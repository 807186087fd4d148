import { expect, test } from 'vitest';
import { FindingBaseline } from '../../../server/src/worker/finding-baseline.ts';

function createFinding(start: number, keys = ['book/year'], rule = 'missing-element') {
  return { rule, keys, span: { start, end: start + 4 } };
}

test('of equal findings, the new one is the one at no recorded offset, after edits', () => {
  const baseline = new FindingBaseline([createFinding(10)]);
  baseline.applyEdit({ start: 5, end: 7 }, 22);
  const findings = [createFinding(10), createFinding(30)];
  expect([...baseline.selectNewFindings(findings)]).toEqual([findings[0]]);
});

test('a finding that reformatting moved is not new', () => {
  expect(new FindingBaseline([createFinding(10)]).selectNewFindings([createFinding(99)]).size).toBe(0);
});

test.each([
  ['an additional key', createFinding(10, ['book/year', 'book/title']), 1],
  ['another rule', createFinding(10, ['book/year'], 'unexpected-element'), 1],
  ['fewer keys', createFinding(10, ['book/author']), 0],
])('a finding at a recorded offset with %s', (_, finding, expectedCount) => {
  const baseline = new FindingBaseline([createFinding(10, ['book/year', 'book/author'])]);
  expect(baseline.selectNewFindings([finding]).size).toBe(expectedCount);
});
