import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMapCodec, createRecordCodec, VALUE_CODEC } from '../../../server/src/util/delta-codec.ts';

const codec = createRecordCodec({ label: VALUE_CODEC, rows: createMapCodec(VALUE_CODEC) });

test('a receiver that applies every delta has the state of the sender', async () => {
  const stateArbitrary = fc.record({
    label: fc.option(fc.string(), { nil: undefined }),
    rows: fc.array(fc.tuple(fc.nat(5), fc.nat(2))).map((entries) => new Map(entries)),
  });
  const property = fc.property(fc.array(stateArbitrary), (states) => {
    let received;
    for (const [index, state] of states.entries()) {
      received = codec.applyDelta(received, structuredClone(codec.createDelta(states[index - 1], state)));
      expect(received).toEqual(state);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test('an unchanged entry is not sent, and keeps its identity in the receiver', () => {
  const before = { label: 'a', rows: new Map([[1, { text: 'unchanged' }]]) };
  const after = { label: 'a', rows: new Map([...before.rows, [2, { text: 'added' }]]) };
  const received = structuredClone(before);
  const delta = codec.createDelta(before, after);
  expect(delta).toEqual(new Map([['rows', new Map([[2, { text: 'added' }]])]]));
  expect(codec.applyDelta(received, structuredClone(delta)).rows.get(1)).toBe(received.rows.get(1));
});
