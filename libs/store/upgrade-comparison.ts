import type { Collections } from './collections.js';
import { USES_RATES } from './rates.js';

/** Until now, a price was compared as its page showed it. */
const levelOf = (price: string) => ({ price, asked: { amount: price, currency: '$$mark.currency' } });

/** Their `terms` fit no competitor, so a mark stays only if its price is the comparable one too. */
const marksOf = (field: string) => ({
  $map: {
    input: field,
    as: 'mark',
    in: {
      $mergeObjects: [
        '$$mark',
        {
          terms: '',
          seen: levelOf('$$mark.seen'),
          told: { $cond: ['$$mark.told', levelOf('$$mark.told'), null] },
          low: { watchId: '$$mark.low.watchId', ...levelOf('$$mark.low.price') },
        },
      ],
    },
  },
});

/** Gives lists, watches and products what comparing like with like needs, and has every position worked out again. */
export async function upgradeComparison({
  watchlists,
  watches,
  products,
  proposals,
}: Collections): Promise<void> {
  await watchlists.updateMany({ comparison: { $exists: false } }, { $set: { comparison: null } });
  await proposals.updateMany({ isVariant: { $exists: false } }, { $set: { isVariant: false } });
  await watches.updateMany(
    { sibling: { $exists: false } },
    {
      $set: {
        sibling: 0,
        quantity: null,
        excluded: false,
        packGtin: null,
        asides: { areNew: false, streak: { readings: 0, swings: 0, glimpse: null }, from: null },
      },
    },
  );
  await watches.createIndex({ pageKey: 1, watchlistId: 1, sibling: 1 }, { unique: true });
  if (await watches.indexExists('pageKey_1_watchlistId_1'))
    await watches.dropIndex('pageKey_1_watchlistId_1');

  const fields = {
    announced: { undercuts: marksOf('$announced.undercuts'), violations: marksOf('$announced.violations') },
    standing: {
      $mergeObjects: [
        '$standing',
        { cheapestId: null, asked: '$standing.cheapest', lacksRate: false, lacksTerms: false },
      ],
    },
    snooze: { $cond: ['$snooze', { $mergeObjects: ['$snooze', { asked: '$snooze.price' }] }, null] },
    reviewAt: new Date(0),
  };
  await products.updateMany({ 'standing.lacksRate': { $exists: false } }, [{ $set: fields }]);
  await products.createIndex({ 'standing.ratesKey': 1 }, { partialFilterExpression: USES_RATES });
}
