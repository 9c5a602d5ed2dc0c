import { headingOf, type Message, messageOf, numeral, type Screens, type Tally } from '#features/notify';
import type { Status } from '#features/repricing';

export interface Period {
  listName: string;
  since: Date;
  timezone: string;
  tally: Tally;
  screens: Screens | null;
  /** As of now. */
  products: {
    products: number;
    undercut: number;
    withoutRate: number;
    withoutTerms: number;
    index: number | null;
  };
  suggestions: Record<Status, number>;
  doubtfulWatches: number;
}

export function digestMessage({
  listName,
  since,
  timezone,
  tally,
  screens,
  products,
  suggestions,
  doubtfulWatches,
}: Period): Message {
  const start = since.toLocaleString('en-GB', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone: timezone,
  });
  const standing = `Products undercut now: ${numeral(products.undercut)} of ${numeral(products.products)}.`;
  const counts = {
    'Suggested prices that wait for a decision': suggestions.open,
    'Products whose rule is held': suggestions.held,
    'Approved prices that have not arrived in time': suggestions.overdue,
    'Products with a competitor that lacks an exchange rate': products.withoutRate,
    'Products with a competitor that waits for a VAT rate, shipping or a pack': products.withoutTerms,
    'Prices that need a look now': doubtfulWatches,
  };
  return {
    ...messageOf(listName, tally, screens, `digest, ${headingOf(tally) || 'nothing new'}`),
    notes: [
      `Since ${start} (${timezone}).`,
      ...(products.products > 0 ? [standing] : []),
      ...(products.index === null ? [] : [`Price index now: ${products.index.toFixed(1)}.`]),
      ...Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${what}: ${numeral(count)}.` : [])),
    ],
  };
}
