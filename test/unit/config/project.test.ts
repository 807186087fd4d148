import { join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { mergeOptions, type Config } from '../../../server/src/config/options.ts';
import { findProjectRoot } from '../../../server/src/config/project-root.ts';
import { Project } from '../../../server/src/config/project.ts';
import type { Finding } from '../../../server/src/diagnostics/types.ts';
import { MemoryFileSystem } from '../../support/memory-file-system.ts';

const ROOT = resolve('/project');
const RULE = 'missing-element';

/** Returns the severity of a finding in `a.xml`, or undefined if it is not reported. */
function getSeverity(config: Config, finding: Partial<Finding> = {}) {
  const project = new Project({ root: ROOT, label: '', options: mergeOptions(config) });
  const findings = [{ rule: RULE, confidence: 'high', keys: ['book/year'], ...finding } as Finding];
  return project.applyRuleConfiguration(join(ROOT, 'a.xml'), findings).at(0)?.severity;
}

test('a low-confidence finding is a hint, whatever the severity of its rule', () => {
  expect(getSeverity({ rules: { [RULE]: 'error' } })).toBe('error');
  expect(getSeverity({ rules: { [RULE]: 'error' } }, { confidence: 'low' })).toBe('hint');
  expect(getSeverity({ rules: { [RULE]: 'off' } }, { confidence: 'low' })).toBeUndefined();
});

test.each([
  [['*.xml'], 'error'],
  [['*.xml', '!a.xml'], 'warning'],
  [['!b.xml'], 'error'],
  [['!a.xml'], 'warning'],
  [[], 'warning'],
])('an override for %j gives a.xml the severity %s', (files, severity) => {
  expect(getSeverity({ overrides: [{ files, rules: { [RULE]: 'error' } }] })).toBe(severity);
});

test.each([
  [{ path: 'a.xml', key: 'book/year' }, ['book/year'], true],
  [{ path: 'b.xml', key: 'book/year' }, ['book/year'], false],
  [{ key: 'book/year' }, ['book/year'], true],
  [{ key: 'book/year', rule: 'repeated-element' }, ['book/year'], false],
  [{ key: 'book/year' }, ['book/author', 'book/year'], false],
  [{ key: 'book/author,year' }, ['book/author', 'book/year'], true],
  [{ key: 'book/author,year' }, ['book/year'], true],
  [{ key: 'book/@id,@lang' }, ['book/@lang'], true],
  [{ key: 'book/@size=1,year' }, ['book/year'], false],
])('the entry %j suppresses the keys %j: %s', (entry, keys, isSuppressed) => {
  expect(getSeverity({ accepted: [{ rule: RULE, ...entry }] }, { keys }) === undefined).toBe(isSuppressed);
});

test.each([
  [['p/.xrep.json', 'p/q/.git/HEAD'], ['p/q/x'], 'p'],
  [['p/.xrep.json', 'p/q/.xrep.json'], ['p/q/x/a.xml'], 'p/q'],
  [['p/.xrep.json', 'p/q/.xrep.json'], ['p/q/x/a.xml', 'p/qq/b.xml'], 'p'],
  [['p/.git/HEAD', 'p/q/.git'], ['p/q/x'], 'p/q'],
  [[], ['p/q/x/a.xml'], 'p/q/x'],
  [[], ['p/q/x', 'p/qq/b.xml'], 'p'],
])('with %j, the project root of %j is %s', (markers, paths, expectedRoot) => {
  const fileSystem = new MemoryFileSystem(
    Object.fromEntries([...markers, 'p/q/x/a.xml', 'p/qq/b.xml'].map((path) => [path, ''])),
  );
  const root = findProjectRoot(
    fileSystem,
    paths.map((path) => join(fileSystem.root, path)),
  );
  expect(relative(fileSystem.root, root)).toBe(join(expectedRoot));
});
