/** A posting list up to this length is read whole. */
const MAX_POSTING_COUNT = 32;
/** Of a longer list, this many entries are read from its start and as many from before the query's own entry. */
const SAMPLED_POSTING_COUNT = 4;

/** An inverted index over feature sets, which finds the sets that share the rarest features with a given one. */
export class CandidateIndex {
  /** Set `s` owns the entries from `entryStarts[s]` up to `entryStarts[s + 1]`, one for each of its features. */
  private readonly entryStarts: Int32Array;
  /** By entry: the id of its feature, and its position in `postings`. */
  private readonly entryFeatures: Int32Array;
  private readonly entryPositions: Int32Array;
  /** The sets that have feature `f` are `postings` from `postingStarts[f]` up to `postingStarts[f + 1]`, ascending. */
  private readonly postingStarts: Int32Array;
  private readonly postings: Int32Array;
  /** By set; all 0 between calls. */
  private readonly scores: Float64Array;

  /** The most important of `featureSets` should be first. */
  constructor(featureSets: readonly (readonly number[])[]) {
    this.entryStarts = new Int32Array(featureSets.length + 1);
    featureSets.forEach(({ length }, set) => (this.entryStarts[set + 1] = this.entryStarts[set] + length));
    const entryCount = this.entryStarts[featureSets.length];
    this.entryFeatures = new Int32Array(entryCount);
    this.entryPositions = new Int32Array(entryCount);
    this.postings = new Int32Array(entryCount);
    this.scores = new Float64Array(featureSets.length);

    const idByFeature = new Map<number, number>();
    const postingCounts: number[] = [];
    let entry = 0;
    for (const features of featureSets) {
      for (const feature of features) {
        let id = idByFeature.get(feature);
        if (id === undefined) idByFeature.set(feature, (id = postingCounts.push(0) - 1));
        this.entryFeatures[entry] = id;
        this.entryPositions[entry++] = postingCounts[id]++;
      }
    }
    this.postingStarts = new Int32Array(postingCounts.length + 1);
    postingCounts.forEach((count, id) => (this.postingStarts[id + 1] = this.postingStarts[id] + count));
    for (let set = 0; set < featureSets.length; set++) {
      for (entry = this.entryStarts[set]; entry < this.entryStarts[set + 1]; entry++) {
        this.entryPositions[entry] += this.postingStarts[this.entryFeatures[entry]];
        this.postings[this.entryPositions[entry]] = set;
      }
    }
  }

  /** Returns up to `maxCount` other sets, in descending order of the sum of 1 / frequency over the shared features. */
  findCandidates(set: number, maxCount: number): number[] {
    const { postings, postingStarts, scores } = this;
    const scoredSets: number[] = [];
    const addScores = (start: number, end: number, score: number): void => {
      for (let position = start; position < end; position++) {
        const other = postings[position];
        if (other === set) continue;
        if (scores[other] === 0) scoredSets.push(other);
        scores[other] += score;
      }
    };
    for (let entry = this.entryStarts[set]; entry < this.entryStarts[set + 1]; entry++) {
      const start = postingStarts[this.entryFeatures[entry]];
      const length = postingStarts[this.entryFeatures[entry] + 1] - start;
      const headEnd = start + (length <= MAX_POSTING_COUNT ? length : SAMPLED_POSTING_COUNT);
      const position = this.entryPositions[entry];
      addScores(start, headEnd, 1 / length);
      addScores(Math.max(headEnd, position - SAMPLED_POSTING_COUNT), position, 1 / length);
    }
    const candidates: number[] = [];
    for (const other of scoredSets) {
      let rank = candidates.length;
      while (rank > 0 && scores[candidates[rank - 1]] < scores[other]) rank--;
      if (rank === maxCount) continue;
      candidates.splice(rank, 0, other);
      if (candidates.length > maxCount) candidates.pop();
    }
    for (const other of scoredSets) scores[other] = 0;
    return candidates;
  }
}
