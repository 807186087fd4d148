import { locateExamples } from '../diagnostics/locate-examples.ts';
import type { IndexEntry } from '../indexing/index-entry.ts';
import type { Range } from '../protocol/index.ts';
import { getOrInsertComputed } from '../util/collections.ts';
import { toRanges } from '../util/positions.ts';
import { getLocationKey, type Location, type LocationRequest } from './resolved-finding.ts';

/** Converts offsets and examples in saved files to ranges. It reads a file at most once a batch, and caches by entry. */
export class LocationResolver {
  private readonly rangesByEntry = new WeakMap<IndexEntry, Map<string, Range>>();

  /** Returns a range for each of `targets` in the file of `entry`. Calls `readText` only if one is not cached. */
  resolveTargets(entry: IndexEntry, targets: LocationRequest['target'][], readText: () => string): Range[] {
    const ranges = getOrInsertComputed(this.rangesByEntry, entry, () => new Map<string, Range>());
    const keys = targets.map((target) => JSON.stringify(target));
    const missingTargets = new Map(keys.flatMap((key, index) => (ranges.has(key) ? [] : [[key, targets[index]]])));
    if (missingTargets.size > 0) {
      const missingRanges = locateTargets(readText(), [...missingTargets.values()]);
      missingTargets.keys().forEach((key, index) => ranges.set(key, missingRanges[index]));
    }
    return keys.map((key) => ranges.get(key)!);
  }

  /** Returns the location of each request whose file is indexed, by `getLocationKey`. */
  resolveRequests(requests: Iterable<LocationRequest>, files: IndexedFiles): Map<string, Location> {
    const locations = new Map<string, Location>();
    for (const [path, group] of Map.groupBy(requests, ({ path }) => path)) {
      const entry = files.model.findEntry(path);
      if (!entry) continue;
      const targets = group.map(({ target }) => target);
      this.resolveTargets(entry, targets, () => files.readText(entry.file)).forEach((range, index) =>
        locations.set(getLocationKey(group[index]), { file: entry.file, range }),
      );
    }
    return locations;
  }
}

interface IndexedFiles {
  model: { findEntry(path: string): IndexEntry | undefined };
  readText(file: string): string;
}

/** Returns a range in `text` for each of `targets`, in one scan. A target that is not found is at the start of `text`. */
export function locateTargets(text: string, targets: LocationRequest['target'][]): Range[] {
  const locators = targets.filter((target) => 'names' in target);
  const locatedSpans = (locators.length > 0 ? locateExamples(text, locators) : []).values();
  const spans = targets.map((target) => ('names' in target ? locatedSpans.next().value : target));
  return toRanges(
    text,
    spans.map((span) => span ?? { start: 0, end: 0 }),
  );
}
