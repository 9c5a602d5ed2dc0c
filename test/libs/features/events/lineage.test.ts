import { expect, test } from 'vitest';
import { lineageAt, stemOf } from '#features/events';
import { at } from '../watches/examples.js';

const TRACES = { collection: 'c', server: 's', record: '1', folder: null };
const begun = (traces) => lineageAt(null, { ...TRACES, ...traces }, at(0)).lineage;

test.each([
  ['nothing', {}, {}, 5, false, false],
  ['a dump', {}, { collection: 'd' }, 5, true, true],
  ['documents put back', {}, { record: '2' }, 5, true, true],
  ['a restart or a failover, which may be a copy', {}, { server: 't', record: '2' }, 5, false, true],
  ['a restart on old data', {}, { server: 't' }, 90, true, true],
  ['a restart in the same folder', { folder: 'f' }, { server: 't', folder: 'f' }, 5, false, false],
  ['a copy of the folder', { folder: 'f' }, { server: 't', folder: 'g' }, 5, true, true],
  ['a process that cannot see the folder', { folder: 'f' }, {}, 5, false, false],
])(
  '%s (%j, %j, after %d minutes): restored %s, sequences skip %s',
  (_, was, is, minutes, isRestored, skips) => {
    const { lineage } = lineageAt(begun(was), { ...TRACES, ...is }, at(minutes));
    expect([lineage.restoredAt.length > 0, lineage.sequenceOffset > 0]).toEqual([isRestored, skips]);
    expect(lineageAt(lineage, { ...TRACES, ...is }, at(minutes)).isChanged).toBe(false);
  },
);

test('a clock that is set back is noticed once', () => {
  const { lineage, isSetBack } = lineageAt(begun({}), TRACES, at(-60));
  expect([isSetBack, lineageAt(lineage, TRACES, at(-59)).isSetBack]).toEqual([true, false]);
});

test('after a restore, a drop keeps its id only if it falls from a price that was last seen before', () => {
  const restored = { ...begun({}), restoredAt: [at(10)] };
  const drop = (since) => ({
    type: 'price.dropped',
    watchId: 'w',
    timestamp: at(20),
    since,
    data: { price: '80' },
  });
  const first = stemOf(drop(at(1)), begun({}));
  expect([at(1), at(11)].map((since) => stemOf(drop(since), restored) === first)).toEqual([true, false]);
});
