import type { z } from 'zod';
import type { Listed, Paging } from '#base/paging';
import { takenField } from '#base/refusal';
import type { RateStore } from '#features/comparison';
import type { HistoryRow, OutboxHolder } from '#features/events';
import type { WatchStore } from '#features/watches';
import type { Product } from './product.js';
import type { productFilter, productSort } from './shapes.js';

/** A null `brand` or `category` matches the products that have none. */
export type ProductFilter = Partial<z.output<typeof productFilter>> & {
  watchlistId: string;
  id?: string;
  withArchived?: boolean;
};

/** The product as it should be, or null to leave it as it is. */
export type ProductChange = (product: Product) => Product | null;

export interface ProductStore extends Pick<WatchStore, 'watchlists' | 'watches' | 'now'> {
  rates: Pick<RateStore['rates'], 'between' | 'areNeeded'>;
  /** Each write relays the product's outbox. */
  products: {
    get(id: string): Promise<Product | null>;
    getMany(ids: string[]): Promise<Product[]>;
    withSkus(watchlistId: string, skus: string[]): Promise<Product[]>;
    list(
      filter: ProductFilter,
      paging: Paging,
      sort?: z.output<typeof productSort>,
    ): Promise<Listed<Product>>;
    /** Stores those whose SKU is free in their watchlist, and returns them. */
    insert(products: Product[]): Promise<Product[]>;
    /** Changes a product by one version-checked write. Null if it is gone. */
    modify(id: string, change: ProductChange): Promise<Product | null>;
    /** As `modify`, but batched with other writes. `change` may be run again on its own result. */
    modifyLoaded(product: Product, change: ProductChange): Promise<Product | null>;
    /** In slices, the longest overdue first. */
    dueForReview(at: Date, size: number): AsyncGenerator<Product[]>;
    /** In slices, those whose standing was worked out with other daily rates than these. */
    withOtherRates(key: string, size: number): AsyncGenerator<Product[]>;
    /** Stores a reviewed product, unless it has changed meanwhile: then it is still due. */
    saveReviewed(before: Product, reviewed: Product): Promise<unknown>;
    /** Snoozes the undercut products that match as of a time, or with null wakes them. Returns how many. */
    snooze(filter: ProductFilter, at: Date | null): Promise<number>;
    /** The rows of a product or a watch since a time, oldest first, after the one that held at that time. */
    historySince(
      owner: OutboxHolder,
      since: Date,
      limit: number,
      rows?: 'prices' | 'all',
    ): Promise<HistoryRow[]>;
    /** Its history goes too, and its events stay. False if there was none. */
    remove(id: string): Promise<boolean>;
  };
}

export const skuTaken = () => takenField('sku', 'another product of this watchlist has it');
