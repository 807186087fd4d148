import type { ElementSignature } from '../../summary/signature.ts';
import type { Name } from '../../xml/names.ts';
import type { CountedDocument, Discriminators, StatisticsTable } from '../statistics-table.ts';

/** Counts the elements that have a discriminator by name and discriminator value, then by signature key. */
export const typedSignatureTable: StatisticsTable<ElementSignature> = {
  forEachEntry(document, visit, discriminators) {
    forEachTypedSignature(document, discriminators, (signature, value, count) =>
      visit(createTypeKey(signature.name, value), signature.key, count, signature),
    );
  },
};

export function createTypeKey(name: Name, value: string): string {
  return `${name} ${value}`;
}

/** Visits each combination of a signature and a discriminator value in `document`. */
export function forEachTypedSignature(
  { summary, attributeTokens }: CountedDocument,
  discriminators: Discriminators,
  visit: (signature: ElementSignature, value: string, count: number) => void,
): void {
  if (!attributeTokens || discriminators.size === 0) return;
  const { signatureIndexes, attributeIndexes, values, counts } = attributeTokens;
  for (let index = 0; index < values.length; index++) {
    const signature = summary.signatures[signatureIndexes[index]];
    const attribute = signature.items[attributeIndexes[index]];
    if (discriminators.get(signature.name)?.attribute === attribute) visit(signature, values[index], counts[index]);
  }
}
