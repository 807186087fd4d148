/** Lets the rules check a document whose namespace is wrong as if it were right. */
import { SummaryBuilder } from '../../summary/document-summary.ts';
import { SignatureInterner } from '../../summary/interner.ts';
import { DOCUMENT } from '../../summary/signature.ts';
import { getOrInsertComputed } from '../../util/collections.ts';
import { areNamespacesSimilar } from '../../vocabulary/name-similarity.ts';
import type { FixDescriptor } from '../../xml/fix-descriptor.ts';
import { getLocalName, getNamespace, isAttribute, type Name } from '../../xml/names.ts';
import type { ResolvedName } from '../../xml/scope.ts';
import { walkElements, XmlAttribute, XmlElement } from '../../xml/tree.ts';
import { MIN_HIGH_CONFIDENCE_SCORE } from '../score.ts';
import { getWorkspaceStatistics } from '../statistics-view.ts';
import type { DocumentContext } from '../types.ts';
import { findOccurrences, type ScoredOccurrence } from './find-occurrences.ts';

/** Maps a namespace to its replacement. */
type NamespaceMap = ReadonlyMap<string, string>;

/**
 * If `occurrences` show that a namespace declaration is wrong, returns the first occurrence for each such namespace,
 * and the occurrences that the document has once they are corrected. Otherwise returns `occurrences`.
 */
export function recheckWithCorrectNamespaces(
  occurrences: ScoredOccurrence[],
  context: DocumentContext,
): ScoredOccurrence[] {
  const corrections = new Map<string, string>();
  const declarationErrors: ScoredOccurrence[] = [];
  for (const occurrence of occurrences.toSorted((a, b) => a.span.start - b.span.start)) {
    const { candidate, fixDescriptors, score } = occurrence;
    const fix = fixDescriptors.at(0);
    if (fix?.action !== 'set-namespace' || score < MIN_HIGH_CONFIDENCE_SCORE) continue;
    const namespace = getNamespace(candidate.violation.names[0]);
    const isDeclarationWrong = candidate.signature.name === DOCUMENT || areNamespacesSimilar(namespace, fix.namespace);
    if (!isDeclarationWrong || corrections.has(namespace)) continue;
    corrections.set(namespace, fix.namespace);
    declarationErrors.push(occurrence);
  }
  if (corrections.size === 0) return occurrences;

  const inverse = new Map(Array.from(corrections, ([actual, usual]) => [usual, actual]));
  // Only this document is corrected, so the others with its declaration would not count as exceptions to an absence.
  const isShared = declarationErrors.some(({ allFeatures }) => allFeatures.spellingDocuments);
  const remaining = findOccurrences(createCorrectedContext(context, corrections))
    .filter(({ candidate }) => !(isShared && candidate.violation.isAbsence))
    .map((occurrence) => ({
      ...occurrence,
      fixDescriptors: occurrence.fixDescriptors.map((fix) => mapFixNames(fix, inverse)),
    }));
  return [...declarationErrors, ...remaining];
}

function createCorrectedContext(context: DocumentContext, corrections: NamespaceMap): DocumentContext {
  const view = getWorkspaceStatistics(context);
  const countDocuments = (name: Name): number => view.getNameStatistics(name)?.documentCount ?? 0;
  const correctedNames = new Map<ResolvedName, ResolvedName>();
  const correctName = (resolvedName: ResolvedName): ResolvedName =>
    getOrInsertComputed(correctedNames, resolvedName, () => {
      const name = mapNamespace(resolvedName.name, corrections);
      const isUsual =
        countDocuments(resolvedName.name) >
        Math.max(countDocuments(name), context.cache.parameters.maxMinorityDocumentCount);
      return isUsual ? resolvedName : { ...resolvedName, name };
    });
  const copyElement = (element: XmlElement, parent: XmlElement | undefined): XmlElement => {
    const copy = new XmlElement(correctName(element.resolvedName), parent, element.start, element.contentStart);
    copy.attributes = element.attributes.map(
      ({ resolvedName, start, valueStart, end }) => new XmlAttribute(correctName(resolvedName), start, valueStart, end),
    );
    copy.children = element.children.map((child) => copyElement(child, copy));
    return Object.assign(copy, { contentEnd: element.contentEnd, end: element.end, flags: element.flags });
  };

  const original = context.getDocument();
  const document = { ...original, roots: original.roots.map((root) => copyElement(root, undefined)) };
  const builder = new SummaryBuilder(new SignatureInterner(), false, document.text);
  walkElements(document.roots, builder);
  return {
    ...context,
    summary: builder.finish(),
    attributeTokens: builder.getAttributeTokens(),
    getDocument: () => document,
    textIdentity: undefined,
    // Every corrected signature would count as edited.
    openedSummary: undefined,
    isSaved: true,
    minConfidence: undefined,
  };
}

function mapNamespace(name: Name, namespaces: NamespaceMap): Name {
  const namespace = getNamespace(name);
  const replacement = namespaces.get(namespace);
  // An attribute without a prefix is in no namespace, whatever the default namespace is.
  if (replacement === undefined || (isAttribute(name) && !(namespace && replacement))) return name;
  return `${isAttribute(name) ? '@' : ''}${replacement && `{${replacement}}`}${getLocalName(name)}`;
}

function mapFixNames(fix: FixDescriptor, namespaces: NamespaceMap): FixDescriptor {
  const mapName = (name: Name): Name => mapNamespace(name, namespaces);
  if (fix.action === 'rename') return { ...fix, to: mapName(fix.to) };
  if (fix.action === 'wrap') return { ...fix, names: fix.names.map(mapName), wrapper: mapName(fix.wrapper) };
  return 'names' in fix ? { ...fix, names: fix.names.map(mapName) } : fix;
}
