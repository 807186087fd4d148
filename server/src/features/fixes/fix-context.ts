import type { NameFormatter } from '../../diagnostics/name-formatter.ts';
import type { StatisticsView } from '../../statistics/statistics-view.ts';
import type { Span } from '../../util/positions.ts';
import type { XmlNode } from '../../xml/spans.ts';
import type { TextEdit } from '../../xml/text-edits.ts';
import type { XmlElement } from '../../xml/tree.ts';
import type { ContentIndex } from './content-index.ts';
import type { Layout } from './layout.ts';
import type { FixParameters } from './parameters.ts';

/** The input of a fix action. */
export interface FixContext {
  text: string;
  /** The finding's span. */
  span: Span;
  /** The attribute or innermost element at `span.start`. */
  node: XmlNode;
  /** `node`, or the element that has it as an attribute. */
  element: XmlElement;
  layout: Layout;
  content: ContentIndex;
  formatter: NameFormatter;
  statistics: StatisticsView;
  preferredPrefixes: ReadonlyMap<string, string>;
  parameters: FixParameters;
}

/** The output of a fix action. */
export interface FixPlan {
  title: string;
  edits: TextEdit[];
  /** False if the edits delete or invent content, may change what the text means, or lack support in the workspace. */
  canBeSafe: boolean;
  /** If the plan depends on the text between its edits: the span that no other fix may edit at the same time. */
  reservedSpan?: Span;
}
