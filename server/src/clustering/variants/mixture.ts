import type { FeatureEncoder, FeatureVector } from './feature-encoder.ts';

/** A component whose log-likelihood is this many nats below the best has responsibility 0. */
const MAX_LOG_LIKELIHOOD_GAP = 5;
/** Keeps the whole sample's rates strictly between 0 and 1. */
const PSEUDOCOUNT = 0.01;

/** The rate at which each element has each item, as counts over the documents, weighted by responsibility. */
export interface Component {
  documentCount: number;
  itemsetCounts: Float64Array;
  elementCounts: Float64Array;
  itemCounts: Float64Array;
}

/** Fits a mixture of components to a sample by expectation-maximization (EM). */
export class Mixture {
  private readonly encoder: FeatureEncoder;
  private readonly sample: FeatureVector[];
  private readonly priorElementCount: number;
  /** The encoder's itemset count after it encoded `sample`. Later documents may add itemsets. */
  private readonly itemsetCount: number;
  private readonly wholeSample: Component;
  /** By item id: its rate in `wholeSample`, which is also its rate in a component that lacks its element. */
  private readonly priorRates: Float64Array;
  private readonly priorLogRates: Float64Array;
  private readonly priorLogAbsenceRates: Float64Array;

  constructor(encoder: FeatureEncoder, sample: FeatureVector[], priorElementCount: number) {
    this.encoder = encoder;
    this.sample = sample;
    this.priorElementCount = priorElementCount;
    this.itemsetCount = encoder.itemsets.length;
    this.wholeSample = this.fitComponent(sample);
    const { itemCounts, elementCounts } = this.wholeSample;
    this.priorRates = itemCounts.map(
      (count, id) => (count + PSEUDOCOUNT) / (elementCounts[encoder.items[id].elementId] + 2 * PSEUDOCOUNT),
    );
    this.priorLogRates = this.priorRates.map(Math.log);
    this.priorLogAbsenceRates = this.priorRates.map((rate) => Math.log(1 - rate));
  }

  fitComponent(documents: FeatureVector[]): Component {
    const itemsetCounts = new Float64Array(this.itemsetCount);
    for (const document of documents) addWeightedVector(itemsetCounts, document, 1);
    return this.createComponent(documents.length, itemsetCounts);
  }

  mergeComponents(a: Component, b: Component): Component {
    const itemsetCounts = a.itemsetCounts.slice();
    for (let id = 0; id < itemsetCounts.length; id++) itemsetCounts[id] += b.itemsetCounts[id];
    return this.createComponent(a.documentCount + b.documentCount, itemsetCounts);
  }

  /** Each iteration drops the components that end it with fewer than `minDocumentCount` documents. */
  runEmIterations(initial: Component[], iterationCount: number, minDocumentCount: number): Component[] {
    let components = initial;
    for (let iteration = 0; iteration < iterationCount && components.length > 1; iteration++) {
      const computeLogLikelihoods = this.createLogLikelihoodFunction(components);
      const sums = components.map(() => ({ documentCount: 0, itemsetCounts: new Float64Array(this.itemsetCount) }));
      for (const document of this.sample) {
        const responsibilities = convertToResponsibilities(computeLogLikelihoods(document));
        for (let index = 0; index < responsibilities.length; index++) {
          if (responsibilities[index] === 0) continue;
          sums[index].documentCount += responsibilities[index];
          addWeightedVector(sums[index].itemsetCounts, document, responsibilities[index]);
        }
      }
      components = sums
        .filter(({ documentCount }) => documentCount >= minDocumentCount)
        .map(({ documentCount, itemsetCounts }) => this.createComponent(documentCount, itemsetCounts));
    }
    return components.length > 1 ? components : [this.wholeSample];
  }

  /** Returns the index of each document's most likely component. */
  classifyDocuments(components: Component[], documents: FeatureVector[]): number[] {
    const computeLogLikelihoods = this.createLogLikelihoodFunction(components);
    return documents.map((document) => {
      const logLikelihoods = computeLogLikelihoods(document);
      return logLikelihoods.indexOf(findMaximum(logLikelihoods));
    });
  }

  /** The result gives a document's log-likelihood under each component, in an array that its next call overwrites. */
  private createLogLikelihoodFunction(components: Component[]): (document: FeatureVector) => Float64Array {
    const itemsetScores = components.map((component) => this.computeItemsetLogLikelihoods(component));
    const logPriors = components.map(({ documentCount }) => Math.log(documentCount));
    const logLikelihoods = new Float64Array(components.length);
    return ({ itemsetIds, weights }) => {
      for (let component = 0; component < itemsetScores.length; component++) {
        const scores = itemsetScores[component];
        let sum = logPriors[component];
        for (let index = 0; index < itemsetIds.length; index++) sum += scores[itemsetIds[index]] * weights[index];
        logLikelihoods[component] = sum;
      }
      return logLikelihoods;
    };
  }

  private computeItemsetLogLikelihoods({ itemCounts, elementCounts }: Component): Float64Array {
    const { priorElementCount, priorRates, priorLogRates, priorLogAbsenceRates } = this;
    const { items, itemsets, elementCount } = this.encoder;
    const emptyLogLikelihoods = new Float64Array(elementCount);
    const logOdds = new Float64Array(items.length);
    for (let id = 0; id < items.length; id++) {
      const { elementId } = items[id];
      const hasElement = elementCounts[elementId] > 0;
      const rate =
        (itemCounts[id] + priorElementCount * priorRates[id]) / (elementCounts[elementId] + priorElementCount);
      const logAbsenceRate = hasElement ? Math.log(1 - rate) : priorLogAbsenceRates[id];
      emptyLogLikelihoods[elementId] += logAbsenceRate;
      logOdds[id] = (hasElement ? Math.log(rate) : priorLogRates[id]) - logAbsenceRate;
    }
    const logLikelihoods = new Float64Array(itemsets.length);
    for (let id = 0; id < itemsets.length; id++) {
      const { elementId, itemIds } = itemsets[id];
      let sum = emptyLogLikelihoods[elementId];
      for (let index = 0; index < itemIds.length; index++) sum += logOdds[itemIds[index]];
      logLikelihoods[id] = sum;
    }
    return logLikelihoods;
  }

  private createComponent(documentCount: number, itemsetCounts: Float64Array): Component {
    const { items, itemsets, elementCount } = this.encoder;
    const elementCounts = new Float64Array(elementCount);
    const itemCounts = new Float64Array(items.length);
    for (let id = 0; id < itemsetCounts.length; id++) {
      const count = itemsetCounts[id];
      if (count === 0) continue;
      const { elementId, itemIds } = itemsets[id];
      elementCounts[elementId] += count;
      for (let index = 0; index < itemIds.length; index++) itemCounts[itemIds[index]] += count;
    }
    return { documentCount, itemsetCounts, elementCounts, itemCounts };
  }
}

function addWeightedVector(counts: Float64Array, { itemsetIds, weights }: FeatureVector, factor: number): void {
  for (let index = 0; index < itemsetIds.length; index++) counts[itemsetIds[index]] += factor * weights[index];
}

function findMaximum(values: Float64Array): number {
  let maximum = -Infinity;
  for (let index = 0; index < values.length; index++) if (values[index] > maximum) maximum = values[index];
  return maximum;
}

/** Applies softmax to `values`, in place. */
function convertToResponsibilities(values: Float64Array): Float64Array {
  const maximum = findMaximum(values);
  let total = 0;
  for (let index = 0; index < values.length; index++) {
    values[index] = values[index] < maximum - MAX_LOG_LIKELIHOOD_GAP ? 0 : Math.exp(values[index] - maximum);
    total += values[index];
  }
  for (let index = 0; index < values.length; index++) values[index] /= total;
  return values;
}
