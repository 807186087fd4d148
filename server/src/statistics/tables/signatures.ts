import { createDocumentSignature, DOCUMENT, type ElementSignature } from '../../summary/signature.ts';
import type { StatisticsTable } from '../statistics-table.ts';

/** Counts elements by name, then by signature key. The document node counts as an element named `DOCUMENT`. */
export const signatureTable: StatisticsTable<ElementSignature> = {
  forEachEntry({ summary: { signatures, signatureCounts } }, visit) {
    for (let index = 0; index < signatures.length; index++) {
      const signature = signatures[index];
      visit(signature.name, signature.key, signatureCounts[index], signature);
      if (signature.parent !== DOCUMENT) continue;
      const documentSignature = createDocumentSignature(signature.name);
      visit(DOCUMENT, documentSignature.key, signatureCounts[index], documentSignature);
    }
  },
};
