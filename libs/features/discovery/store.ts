import type { Listed, Paging } from '#base/paging';
import type { Product, ProductStore } from '#features/products';
import type { ShopStore } from '#features/shops';
import type { NamedShop, Titled } from './ask/question.js';
import type { Discovery, Finding, Lane, Proposal } from './discovery.js';

export interface ProposalFilter {
  watchlistId: string;
  ids?: string[];
  status?: Proposal['status'];
  productId?: string;
  discoveryId?: string;
  minScore?: number;
}

export interface KnownShop extends NamedShop {
  origin: string;
}

export interface LaneJob {
  id: string;
  index: number;
}

export interface ClaimedLane {
  discovery: Discovery;
  lane: Lane;
  /** False if the lane is no longer this runner's. */
  update(fields: Partial<Lane>): Promise<boolean>;
  /** Adds to what an earlier run found. A lane that was cancelled meanwhile keeps its findings too. */
  keep(items: Omit<Finding, 'id' | 'shop' | 'expiresAt'>[], unsaid: string[]): Promise<void>;
}

export interface DiscoveryStore extends Pick<ShopStore, 'watchlists' | 'watches' | 'shops' | 'now'> {
  products: Pick<ProductStore['products'], 'getMany'> & {
    /** With `ids`, only those. */
    countOf(watchlistId: string, ids: string[] | null): Promise<number>;
    /** A watchlist's products after one, in order of id. */
    after(
      watchlistId: string,
      ids: string[] | null,
      cursor: string | null,
      limit: number,
    ): Promise<Product[]>;
  };
  shopWatches: {
    /** One address of each shop at which a watchlist has competitors. */
    competitorsOf(watchlistId: string, limit: number): Promise<string[]>;
  };
  discoveries: {
    insert(discovery: Discovery): Promise<unknown>;
    get(id: string): Promise<Discovery | null>;
    list(watchlistId: string, paging: Paging): Promise<Listed<Discovery>>;
    cancel(id: string, now: Date): Promise<void>;
    unfinishedLanes(): Promise<LaneJob[]>;
    /** Takes a lane from whoever ran it. Null if it has ended. */
    claim(id: string, index: number): Promise<ClaimedLane | null>;
    /** How many products have a watch or an open proposal at a shop, and so are not searched for there. */
    settledAt(watchlistId: string, shop: string, productIds: string[] | null): Promise<number>;
    /** Shop by shop, each in the order of its own list. */
    findings(id: string, paging: Paging, ids?: string[]): Promise<Listed<Finding>>;
  };
  proposals: {
    /** Returns those that are new. One that was made before keeps its status. */
    add(proposals: Proposal[]): Promise<Proposal[]>;
    ofProduct(productId: string): Promise<Proposal[]>;
    /** Each product's together. */
    list(filter: ProposalFilter, paging: Paging): Promise<Listed<Proposal>>;
    decide(id: string, decision: Pick<Proposal, 'status' | 'watchId'> & Partial<Proposal>): Promise<void>;
  };
  titles: {
    addShop(shop: string, url: string): Promise<void>;
    /** The shops whose names are this one, start like it, or share the most triples of letters with it. */
    shopsLike(written: string): Promise<KnownShop[]>;
    /** A shop's pages whose titles have all of a product's words, the shortest titles first. */
    /** With `watchlistIds`, only those that these watch. */
    pagesWith(shop: string, product: string, watchlistIds: readonly string[] | null): Promise<Titled[]>;
  };
}
