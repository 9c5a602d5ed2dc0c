import { headingOf, type Message, messageOf, numeral, type Tally } from '#features/notify';

export interface Period {
  listName: string;
  since: Date;
  timezone: string;
  tally: Tally;
  /** As of now. */
  products: { products: number; undercut: number; withoutRate: number; withoutTerms: number };
  doubtfulWatches: number;
}

export function digestMessage({
  listName,
  since,
  timezone,
  tally,
  products,
  doubtfulWatches,
}: Period): Message {
  const start = since.toLocaleString('en-GB', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone: timezone,
  });
  const standing = `Products undercut now: ${numeral(products.undercut)} of ${numeral(products.products)}.`;
  return {
    ...messageOf(listName, tally, `digest, ${headingOf(tally) || 'nothing new'}`),
    notes: [
      `Since ${start} (${timezone}).`,
      ...(products.products > 0 ? [standing] : []),
      ...(products.withoutRate > 0
        ? [`Products with a competitor that lacks an exchange rate: ${numeral(products.withoutRate)}.`]
        : []),
      ...(products.withoutTerms > 0
        ? [
            `Products with a competitor that waits for a VAT rate, shipping or a pack: ${numeral(products.withoutTerms)}.`,
          ]
        : []),
      ...(doubtfulWatches > 0 ? [`Prices that need a look now: ${numeral(doubtfulWatches)}.`] : []),
    ],
  };
}
