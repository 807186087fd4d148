import type { Features, Weights } from '../../server/src/diagnostics/score.ts';

export interface Sample {
  repository: string;
  features: Features;
  isMistake: boolean;
  /** Multiplies the sample's loss. Defaults to 1. */
  weight?: number;
}

export interface FitOptions {
  /** Coefficient of the L2 penalty on every weight except the bias. */
  regularization?: number;
  /** The required sign of each listed feature's weight. A weight that would cross zero is held at zero. */
  signs?: Readonly<Record<string, number>>;
  /** The penalty pulls a weight towards its sign times this, so that a feature with few samples keeps a plausible weight. */
  priorMagnitude?: number;
}

const MAX_ITERATION_COUNT = 200;
/** Bounds on the largest change of a weight in one iteration. */
const MIN_STEP_SIZE = 1e-4;
const MAX_STEP_SIZE = 1;

/** Fits a logistic model by the projected Newton method. The result is deterministic and rounded to two decimals. */
export function fitWeights(samples: readonly Sample[], options: FitOptions = {}): Weights {
  const { regularization = 1, signs = {}, priorMagnitude = 0 } = options;
  const names = [
    ...new Set(['bias', ...Object.keys(signs), ...samples.flatMap(({ features }) => Object.keys(features))]),
  ];
  const requiredSigns = names.map((name) => signs[name] ?? 0);
  const rows = samples.map(({ features }) => {
    const entries = Object.entries({ ...features, bias: 1 }).filter(([, value]) => value);
    return { indexes: entries.map(([name]) => names.indexOf(name)), values: entries.map(([, value]) => value) };
  });
  let weights = names.map(() => 0);
  for (let iteration = 0; iteration < MAX_ITERATION_COUNT; iteration++) {
    const penalties = names.map((name) => (name === 'bias' ? 1e-6 : regularization));
    const gradient = weights.map(
      (weight, index) => penalties[index] * (weight - priorMagnitude * requiredSigns[index]),
    );
    const hessian = penalties.map((penalty, row) => names.map((_, column) => (row === column ? penalty : 0)));
    rows.forEach(({ indexes, values }, sampleIndex) => {
      const { isMistake, weight = 1 } = samples[sampleIndex];
      const probability =
        1 / (1 + Math.exp(-values.reduce((sum, value, entry) => sum + value * weights[indexes[entry]], 0)));
      for (let row = 0; row < indexes.length; row++) {
        const scale = weight * values[row];
        gradient[indexes[row]] += scale * (probability - Number(isMistake));
        for (let column = 0; column < indexes.length; column++)
          hessian[indexes[row]][indexes[column]] += scale * probability * (1 - probability) * values[column];
      }
    });

    // A weight at zero stays there while its gradient points to the forbidden sign.
    const free = [...names.keys()].filter(
      (index) => weights[index] !== 0 || gradient[index] * requiredSigns[index] <= 0,
    );
    const steps = solveLinearSystem(free.map((row) => [...free.map((column) => hessian[row][column]), -gradient[row]]));
    const damping = Math.min(1, MAX_STEP_SIZE / Math.max(...steps.map(Math.abs)));
    const previous = weights;
    weights = previous.map((weight, index) => {
      const updated = weight + damping * (steps[free.indexOf(index)] ?? 0);
      return updated * requiredSigns[index] < 0 ? 0 : updated;
    });
    if (weights.every((weight, index) => Math.abs(weight - previous[index]) < MIN_STEP_SIZE)) break;
  }
  return Object.fromEntries(names.map((name, index) => [name, Number(weights[index].toFixed(2))])) as Weights;
}

/** Solves a positive definite system by Gauss-Jordan elimination. The last column of `matrix` is the right-hand side. */
function solveLinearSystem(matrix: number[][]): number[] {
  matrix.forEach((pivotRow, pivot) => {
    for (const row of matrix) {
      const factor = row[pivot] / pivotRow[pivot];
      if (row !== pivotRow) pivotRow.forEach((value, column) => (row[column] -= factor * value));
    }
  });
  return matrix.map((row, index) => row.at(-1)! / row[index]);
}

/** Returns, for each repository, the weights fitted to the samples of all other repositories. */
export function fitLeavingOneOut(samples: readonly Sample[], options?: FitOptions): Map<string, Weights> {
  const repositories = new Set(samples.map(({ repository }) => repository));
  const fitWithout = (excluded: string): Weights =>
    fitWeights(
      samples.filter(({ repository }) => repository !== excluded),
      options,
    );
  return new Map(Array.from(repositories, (repository) => [repository, fitWithout(repository)]));
}
