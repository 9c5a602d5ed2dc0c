import type { Listed as Page, Paging } from '#base/paging';
import type { Trail } from '#features/access';
import type { DiscoveryStore, Proposal } from '#features/discovery';
import type { Product } from '#features/products';
import type { Watch } from '#features/watches';
import type { Assortment, Harvest, Item, Step, StoredStep } from './assortment.js';

export interface ItemFilter {
  q?: string | undefined;
  addedSince?: Date;
  /** Without it, only what the shop still sells. */
  goneSince?: Date;
  isUnmatched?: true;
  /** The round that last saw it. */
  seenIn?: number;
}

export interface AssortmentStore extends DiscoveryStore {
  audit: Trail;
  assortments: {
    insert(assortment: Assortment): Promise<unknown>;
    get(id: string): Promise<Assortment | null>;
    list(watchlistId: string, paging: Paging): Promise<Page<Assortment>>;
    dueIds(now: Date): Promise<string[]>;
    /** Changes it by one version-checked write. Null if it is gone, or `change` gives null. */
    modify(id: string, change: (assortment: Assortment) => Assortment | null): Promise<Assortment | null>;
    /** Its items go too, and its proposals stay. */
    remove(id: string): Promise<void>;
  };
  /** All of these are of the assortment's present `round`. */
  ranges: {
    /** One that the round has already is left as it is. */
    addSteps(assortment: Assortment, steps: Step[]): Promise<void>;
    /** Some that are still to do, lists before pages, and how many there are. */
    nextSteps(assortment: Assortment, limit: number): Promise<{ steps: StoredStep[]; left: number }>;
    /** Stores what a step brought, and ends it. */
    finish(assortment: Assortment, step: StoredStep, harvest: Harvest, now: Date): Promise<void>;
    /** Ends steps without a request. What they brought before counts as still there. */
    passOver(assortment: Assortment, steps: StoredStep[]): Promise<void>;
    countAttempt(step: StoredStep): Promise<void>;
    /** Marks as gone what the round has not seen. */
    sweep(assortment: Assortment, now: Date): Promise<void>;
    /** Forgets all items and steps. */
    clear(id: string): Promise<void>;
    list(id: string, filter: ItemFilter, paging: Paging): Promise<Page<Item>>;
    count(id: string, filter: ItemFilter): Promise<number>;
    /** All that the shop still sells. */
    itemsOf(id: string): AsyncIterable<Item>;
    setProducts(changes: Pick<Item, 'id' | 'productIds'>[]): Promise<void>;
    /** Our products that no item stands for, and that are not watched at the shop. */
    onlyOurs(assortment: Assortment, q: string | undefined, paging: Paging): Promise<Page<Product>>;
    /** A list's watches and proposals at some shops. */
    linksAt(
      watchlistId: string,
      shops: string[],
    ): Promise<{ watches: Pick<Watch, 'id' | 'productId' | 'canonicalUrl'>[]; proposals: Proposal[] }>;
    /** Removes those that are still open. */
    withdraw(proposalIds: string[]): Promise<void>;
  };
}
