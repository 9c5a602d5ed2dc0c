import type { z } from 'zod';
import type { Listed, Paging } from '#base/paging';
import type { productSort, TimelineStore } from '#features/products';
import type { Classed, Pricing } from './rules.js';
import type { Status, SuggestionFilter } from './shapes.js';
import type { Repriced } from './state.js';

export interface RepricingStore extends TimelineStore {
  pricings: {
    /** A watchlist without any has no rules. */
    of(watchlistId: string): Promise<Pricing>;
    unapplied(): Promise<Pricing[]>;
    withFeed(feedHash: string): Promise<Pricing | null>;
    /** Changes them by one version-checked write. */
    modify(watchlistId: string, change: (pricing: Pricing) => Pricing): Promise<Pricing | null>;
  };
  suggestions: {
    list(
      filter: SuggestionFilter,
      paging: Paging,
      sort?: z.output<typeof productSort>,
    ): Promise<Listed<Repriced>>;
    /** Marks all of a watchlist's products as awaiting its rules. A write that rests on the former ones then fails. */
    requestAll(watchlistId: string): Promise<void>;
    /** In slices, those that are so marked, but for those whose review is due and will see to it. */
    awaitingRules(now: Date, size: number): AsyncGenerator<Repriced[]>;
    /** False if the product may have changed meanwhile, so that nothing was stored. */
    save(before: Repriced, after: Repriced): Promise<boolean>;
    counts(watchlistId: string): Promise<Record<Status, number>>;
    countAll(watchlistId: string): Promise<number>;
    /** How many products wait for new rules, or for their review. */
    countDue(watchlistId: string, now: Date): Promise<number>;
    /** The products on sale, in order of SKU, and whether each has a price and a competitor that counts. */
    classes(watchlistId: string): AsyncIterable<Classed & { id: string; isCompared: boolean }>;
    /** All variants of these Shopify products, archived or not. */
    withHandles(watchlistId: string, handles: string[]): Promise<Repriced[]>;
  };
}
