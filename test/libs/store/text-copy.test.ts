import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textBlockOf } from '../../../libs/store/text-block.js';
import { textCopyOf } from '../../../libs/store/text-copy.js';

const lettersOf = (...letters) =>
  fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 12 });
const text = lettersOf('a', 'b', '/', 'я', 'ю', '🍋', ' ', ' ', '\n');
const word = fc.string({ unit: fc.constantFrom('a', 'b', '/', 'я', '🍋'), minLength: 1, maxLength: 3 });
const id = fc.integer({ min: 10, max: 40 }).map(String);
const blockOf = (rows) => textBlockOf({ ids: rows.map(([one]) => one), texts: rows.map(([, one]) => one) });

test('a copy finds, counts and pages as a look at every text does, whatever has changed since it was packed', () => {
  const scene = fc.record({
    packed: fc.dictionary(id, text, { minKeys: 8 }),
    changes: fc.array(fc.tuple(id, fc.option(text, { nil: undefined }))),
    words: fc.array(word, { minLength: 1, maxLength: 2 }),
    cursor: fc.option(id, { nil: undefined }),
    descending: fc.boolean(),
    limit: fc.integer({ min: 1, max: 8 }),
  });
  fc.assert(
    fc.property(scene, ({ packed, changes, words, cursor, descending, limit }) => {
      const rows = Object.entries(packed);
      const copy = textCopyOf([rows.slice(0, 1), rows.slice(1, 5), rows.slice(5)].map(blockOf));
      for (const [one, changed] of changes) copy.set(one, changed);

      const all = Object.entries({ ...packed, ...Object.fromEntries(changes) })
        .filter(([, one]) => words.every((part) => one?.includes(part)))
        .map(([one]) => one);
      const beyond = descending
        ? all.filter((one) => one < (cursor ?? 'z')).reverse()
        : all.filter((one) => one > (cursor ?? ''));
      const found = copy.find(words);
      expect([found.total, found.ids(limit, cursor, descending)]).toEqual([
        all.length,
        beyond.slice(0, limit),
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
