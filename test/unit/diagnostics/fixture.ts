import { expect } from 'vitest';
import { computeFindings } from '../../../server/src/diagnostics/compute-findings.ts';
import { locateExamples } from '../../../server/src/diagnostics/locate-examples.ts';
import type { DocumentContext, Finding } from '../../../server/src/diagnostics/types.ts';
import { createFixes } from '../../../server/src/features/fixes/create-fixes.ts';
import { applyEdits } from '../../../server/src/xml/text-edits.ts';
import { Workspace, type ContextOverrides } from './workspace.ts';

const MARKER_LINE = /^\/\/( *)(\^+) (.*)$/;
const FILE_HEADER = /^([^{]*)(?:\{(\d+)\.\.(\d+)\}(.*))?$/;

export interface Fixture {
  workspace: Workspace;
  /** The path of the last file, which is the one under test. */
  path: string;
  markers: string[];
}

/**
 * Parses files from one string. `//- /a{1..9}.xml` starts nine files, in which `$n` is the file's number.
 * `//  ^^^ rule` under a line marks a finding with high confidence, and `//  ^^^ rule hint` one with low confidence.
 */
export function parseFixture(source: string): Fixture {
  const files = new Map<string, string>();
  const markers: string[] = [];
  let path = '';
  const indent = /^ *(?=\/\/- )/m.exec(source)![0];
  for (const section of source.replaceAll(`\n${indent}`, '\n').split('\n//- /').slice(1)) {
    const [header, ...lines] = section.trimEnd().split('\n');
    const [, head, first = '1', last = '1', tail = ''] = FILE_HEADER.exec(header)!;
    for (let number = Number(first); number <= Number(last); number++) {
      path = head === header ? head : head + number + tail;
      const textLines: string[] = [];
      for (const line of lines) {
        const marker = MARKER_LINE.exec(line);
        if (marker)
          markers.push(`${path}:${textLines.length}:${marker[1].length + 2}+${marker[2].length} ${marker[3]}`);
        else textLines.push(line.replaceAll('$n', String(number)));
      }
      files.set(path, textLines.join('\n'));
    }
  }
  return { workspace: new Workspace(files), path, markers };
}

function formatMarker({ rule, span, confidence }: Finding, context: DocumentContext): string {
  const lines = context.getDocument().text.slice(0, span.start).split('\n');
  return `${context.path}:${lines.length}:${lines.at(-1)!.length}+${span.end - span.start} ${rule}${confidence === 'low' ? ' hint' : ''}`;
}

/** Asserts that the workspace has exactly the marked findings, also if the last file is an unsaved buffer. Returns that file's findings. */
export function assertFindings(source: string, overrides?: ContextOverrides): Finding[] {
  const { workspace, path, markers } = parseFixture(source);
  const contexts = Array.from(workspace.files.keys(), (other) => workspace.createContext(other, undefined, overrides));
  expect(
    contexts.flatMap((context) => computeFindings(context).map((finding) => formatMarker(finding, context))),
  ).toEqual(markers);
  const findings = computeFindings(workspace.createContext(path, undefined, overrides));
  expect(computeFindings(workspace.createContext(path, workspace.files.get(path), overrides))).toEqual(findings);
  return findings;
}

/** Calls `assertFindings`, and returns the messages of the last file. */
export function getMessages(source: string, overrides?: ContextOverrides): string[] {
  return assertFindings(source, overrides).map(({ message }) => message);
}

/** Asserts that no file has a finding with high confidence. */
export function assertNoListedFindings(source: string): void {
  const { workspace } = parseFixture(source);
  const findings = [...workspace.files.keys()].flatMap((path) => computeFindings(workspace.createContext(path)));
  expect(findings.filter(({ confidence }) => confidence === 'high').map(({ message }) => message)).toEqual([]);
}

/** Returns the text after the first fix of the last file's first finding, and whether that fix is safe. */
export function applyFirstFix(source: string): { text: string; isSafe: boolean } {
  const { workspace, path } = parseFixture(source);
  const context = workspace.createContext(path);
  const [{ edits, isSafe }] = createFixes(computeFindings(context)[0], context);
  return { text: applyEdits(context.getDocument().text, edits), isSafe };
}

/** Returns the line on which the example of the last file's first finding is located. */
export function getExampleLine(source: string): string {
  const { workspace, path } = parseFixture(source);
  const { example } = computeFindings(workspace.createContext(path))[0];
  const text = workspace.files.get(example!.path)!;
  const [span] = locateExamples(text, [example!]);
  return text.split('\n')[text.slice(0, span!.start).split('\n').length - 1];
}
