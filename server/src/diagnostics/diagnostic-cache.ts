import { getOrInsertComputed } from '../util/collections.ts';
import { DIAGNOSTIC_PARAMETERS, type DiagnosticParameters } from './parameters.ts';

/** Owns the parameters of `computeFindings` and everything that is memoized under them. A host keeps one instance. */
export class DiagnosticCache {
  readonly parameters: DiagnosticParameters;
  private readonly components = new Map<unknown, unknown>();

  constructor(parameters: Partial<DiagnosticParameters> = {}) {
    this.parameters = { ...DIAGNOSTIC_PARAMETERS, ...parameters };
  }

  /** Returns this cache's only instance of `Component`. */
  getComponent<Instance>(Component: new (parameters: DiagnosticParameters) => Instance): Instance {
    return getOrInsertComputed(this.components, Component, () => new Component(this.parameters)) as Instance;
  }
}
