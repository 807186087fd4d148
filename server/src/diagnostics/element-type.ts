import type { ElementStatistics } from '../statistics/element-statistics.ts';
import type { Name } from '../xml/names.ts';
import type { XmlElement } from '../xml/tree.ts';
import { getWorkspaceStatistics } from './statistics-view.ts';
import { readDiscriminatorValue } from './structure/locate-candidates.ts';
import { SignatureChecker } from './structure/signature-checker.ts';
import { isMinority, type Condition } from './structure/signature-context.ts';
import type { DocumentContext } from './types.ts';

export interface ElementType {
  condition: Condition;
  statistics: ElementStatistics;
}

/** `isReportedName` checks at most this many of the most frequent signatures that have the name. */
const MAX_SIGNATURE_COUNT = 5;

/** Returns the statistics of the elements that share the discriminator value of `element`, if it has one. */
export function getElementType(context: DocumentContext, element: XmlElement): ElementType | undefined {
  const view = getWorkspaceStatistics(context);
  const value = readDiscriminatorValue(element, context.getDocument().text, view);
  const statistics = value === undefined ? undefined : view.getTypeStatistics(element.name, value);
  return (
    statistics && {
      condition: { attribute: view.getDiscriminator(element.name)!.attribute, value: value! },
      statistics,
    }
  );
}

/** Returns whether a rule objects to `name` as a child or attribute of `parent`, rather than to its count or its siblings. */
export function isReportedName(context: DocumentContext, parent: Name, name: Name): boolean {
  const { cache } = context;
  const view = getWorkspaceStatistics(context);
  const element = view.getElementStatistics(parent);
  const item = element?.items.get(name);
  if (!item || !isMinority(item, element!, cache.parameters)) return false;
  const checkSignature = cache.getComponent(SignatureChecker).bindView(view);
  return item.rows
    .slice(0, MAX_SIGNATURE_COUNT)
    .some(({ payload }) =>
      checkSignature(payload).some(
        ({ rule, violation, score }) =>
          score >= cache.parameters.minScore &&
          violation.names.includes(name) &&
          !violation.isCountExceeded &&
          context.isRuleEnabled(rule.id),
      ),
    );
}
