import { applyMapChanges, diffMaps, type MapDelta } from './map-delta.ts';

/**
 * Encodes the difference between two versions of an immutable value as data that structured clone can copy.
 * The receiver's unchanged parts keep their identity, so caches that are keyed on them stay valid.
 */
export interface DeltaCodec<T, Delta = unknown> {
  /** With `previous` undefined, the delta holds all of `current`. */
  createDelta(previous: T | undefined, current: T): Delta;
  applyDelta(previous: T | undefined, delta: Delta): T;
}

/** A codec for each field of `T`. */
export type FieldCodecs<T> = { [Field in keyof T]-?: DeltaCodec<T[Field]> };

/** Sends the whole value. Its methods are generic, so it serves as the codec of any type. */
export const VALUE_CODEC = {
  createDelta: <T>(_previous: T | undefined, current: T): unknown => current,
  applyDelta: <T>(_previous: T | undefined, delta: unknown): T => delta as T,
};

/** Returns a codec that sends the entries whose values are not identical, each encoded by `valueCodec`. */
export function createMapCodec<K, V>(valueCodec: DeltaCodec<V>): DeltaCodec<ReadonlyMap<K, V>, MapDelta<K, unknown>> {
  const empty: ReadonlyMap<K, V> = new Map();
  return {
    createDelta: (previous = empty, current) =>
      mapValues(diffMaps(previous, current), (value, key) => valueCodec.createDelta(previous.get(key), value)),
    applyDelta: (previous = empty, delta) =>
      applyMapChanges(
        previous,
        mapValues(delta, (valueDelta, key) => valueCodec.applyDelta(previous.get(key), valueDelta)),
      ),
  };
}

/** Returns a codec that sends the fields whose values are not identical, each encoded by its entry in `fieldCodecs`. */
export function createRecordCodec<T extends object>(fieldCodecs: FieldCodecs<T>): DeltaCodec<T, Map<keyof T, unknown>> {
  const fields = Object.keys(fieldCodecs) as (keyof T)[];
  return {
    createDelta: (previous, current) =>
      new Map(
        fields
          .filter((field) => !previous || previous[field] !== current[field])
          .map((field) => [field, fieldCodecs[field].createDelta(previous?.[field], current[field])]),
      ),
    applyDelta(previous, fieldDeltas) {
      if (previous && fieldDeltas.size === 0) return previous;
      const result = { ...previous } as T;
      for (const [field, delta] of fieldDeltas) result[field] = fieldCodecs[field].applyDelta(previous?.[field], delta);
      return result;
    },
  };
}

function mapValues<K, V, W>(delta: MapDelta<K, V>, convert: (value: V, key: K) => W): MapDelta<K, W> {
  return new Map(delta.entries().map(([key, value]) => [key, value === undefined ? undefined : convert(value, key)]));
}
