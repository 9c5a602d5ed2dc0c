import type { Product } from '#features/products';
import type { Advice, Status } from './shapes.js';
import type { Chase, Level } from './spiral.js';

export interface Approval {
  at: Date;
  by: string;
  /** What the rule had suggested, which a person may have edited. */
  suggested: string | null;
  levels: Level[];
  isByRule: boolean;
  /** Those of the margin and the minimum at that time. Only a higher one can stop it. */
  floors: Record<string, string>;
}

/** Where a product stands with the rules. */
export interface Repricing {
  /** Null while there is nothing to decide. */
  status: Status | null;
  advice: (Advice & { direction: 'cut' | 'rise' | null }) | null;
  /** Set while it is `pending` or `overdue`. */
  approval: Approval | null;
  /** The change that a person does not want. It is not suggested again while our price stays. */
  declined: { price: string; suggestedPrice: string } | null;
  /** Our price at the last review. */
  lastPrice: string | null;
  /** The approvals that have arrived or ended in the last 24 hours. */
  steps: { from: string; until: Date }[];
  chase: Chase | null;
}

export const REPRICED_FIELDS = [
  ...['id', 'watchlistId', 'sku', 'name', 'brand', 'category', 'archived'],
  ...[
    'price',
    'priceCurrency',
    'cost',
    'costCurrency',
    'map',
    'mapCurrency',
    'vatPercent',
    'isPagePrice',
    'isPageNet',
  ],
  ...['version', 'reviewAt', 'sequence', 'outbox'],
] as const satisfies (keyof Product)[];

/** What the rules read and write of a product. It is a third of one, and new rules read all. */
export type Repriced = Pick<Product, (typeof REPRICED_FIELDS)[number] | 'listings'> & {
  standing: Pick<Product['standing'], 'quotes'>;
  repricing?: Repricing | null;
  /** The rules have changed since it was decided. */
  awaitsRules?: boolean;
};

export const UNPRICED: Repricing = {
  ...{ status: null, advice: null, approval: null, declined: null },
  ...{ lastPrice: null, steps: [], chase: null },
};
