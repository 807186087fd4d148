/** Runs the value rules on a workspace without their score thresholds. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { duplicateKeyRule } from '../../../server/src/diagnostics/rules/duplicate-key.ts';
import { malformedValueRule } from '../../../server/src/diagnostics/rules/malformed-value.ts';
import { misspeltValueRule } from '../../../server/src/diagnostics/rules/misspelt-value.ts';
import { unresolvedReferenceRule } from '../../../server/src/diagnostics/rules/unresolved-reference.ts';
import type { Features } from '../../../server/src/diagnostics/score.ts';
import { getDocumentValues } from '../../../server/src/diagnostics/values/document-values.ts';
import { createValueFindingKey } from '../../../server/src/diagnostics/values/value-rule.ts';
import { decodeText } from '../../../server/src/indexing/decoding.ts';
import { ValueIndex } from '../../../server/src/statistics/values/value-index.ts';
import { Summarizer } from '../../../server/src/summary/summarize.ts';
import { createLineIndex } from '../../../server/src/util/positions.ts';

export interface Candidate {
  rule: string;
  key: string;
  path: string;
  /** The 1-based line of each occurrence. */
  lines: number[];
  text: string;
  features: Features;
  isInconclusive?: boolean;
  getMessage(): string;
}

export const VALUE_RULES = [misspeltValueRule, malformedValueRule, duplicateKeyRule, unresolvedReferenceRule];

/** Returns the text of every file under `directory`, by its relative path. */
export function readFiles(directory: string): Record<string, string> {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.map((path) => [relative(directory, path).replaceAll(sep, '/'), decodeText(readFileSync(path))]),
  );
}

export function findCandidates(files: Record<string, string>): Candidate[] {
  const summarizer = new Summarizer();
  const sources = Object.entries(files)
    .map(([path, text]) => ({ path, ...summarizer.summarizeText(text) }))
    .filter(({ parseError }) => !parseError);
  const index = new ValueIndex();
  index.update(sources);
  return sources.flatMap(({ path, summary, values }) => {
    const documentValues = getDocumentValues(index.createContext(path, values));
    const lineIndex = createLineIndex(files[path]);
    return VALUE_RULES.flatMap((rule) =>
      Array.from(
        rule.findCandidates(documentValues, { path, root: summary.names[0], isReported: () => true }),
        ({ field, text, spans, features, isInconclusive, describe }) => ({
          rule: rule.id,
          key: createValueFindingKey(field, text),
          path,
          lines: spans.map(({ start }) => lineIndex.positionAt(start).line + 1),
          text,
          features,
          isInconclusive,
          getMessage: () => describe().message,
        }),
      ),
    );
  });
}
