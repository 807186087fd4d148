import type { ConfiguredFinding } from '../config/project.ts';
import type { Example, RelatedLocation } from '../diagnostics/types.ts';
import { findUnambiguousDescriptor } from '../features/fixes/safety.ts';
import type { Range } from '../protocol/index.ts';

export interface Location {
  /** Absolute path. */
  file: string;
  range: Range;
}

/** A finding with a range in place of its offsets, and without its fixes. */
export interface RangedFinding extends Omit<ConfiguredFinding, 'span' | 'fixDescriptors'> {
  range: Range;
  /** Whether it has one unambiguous fix. Only analysing the fixed text shows whether that fix is safe. */
  isFixable: boolean;
}

/** A finding as it is displayed: its example and related locations have ranges too. */
export interface ResolvedFinding extends Omit<RangedFinding, 'example' | 'relatedLocations'> {
  example?: Location;
  relatedLocations?: (Location & { message: string })[];
}

/** A node that a finding links to. `path` is the display path of its file. */
export interface LocationRequest {
  path: string;
  target: Example | RelatedLocation['target'];
}

export function toRangedFinding(finding: ConfiguredFinding, range: Range): RangedFinding {
  const isFixable = findUnambiguousDescriptor(finding) !== undefined;
  const rangedFinding: RangedFinding & Partial<ConfiguredFinding> = { ...finding, range, isFixable };
  delete rangedFinding.span;
  delete rangedFinding.fixDescriptors;
  return rangedFinding;
}

export function listLocationRequests({ example, relatedLocations = [] }: RangedFinding): LocationRequest[] {
  return example ? [toExampleRequest(example), ...relatedLocations] : relatedLocations;
}

/** Returns a string that is equal for requests with the same file and target. */
export function getLocationKey({ path, target }: LocationRequest): string {
  return JSON.stringify([path, target]);
}

/** Omits each link for which `getLocation` returns undefined. */
export function resolveFinding(
  finding: RangedFinding,
  getLocation: (request: LocationRequest) => Location | undefined,
): ResolvedFinding {
  return {
    ...finding,
    example: finding.example && getLocation(toExampleRequest(finding.example)),
    relatedLocations: finding.relatedLocations?.flatMap((request) => {
      const location = getLocation(request);
      return location ? { ...location, message: request.message } : [];
    }),
  };
}

function toExampleRequest(example: Example): LocationRequest {
  return { path: example.path, target: example };
}
