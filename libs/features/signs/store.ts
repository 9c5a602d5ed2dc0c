import type { Standing } from '#features/products';
import type { ShopStore } from '#features/shops';
import type { Latest, Watch } from '#features/watches';
import type { Mark } from './changes.js';
import type { Sweep } from './sweep.js';

/** What a sweep needs of a watch. */
export interface Watched
  extends Pick<
    Watch,
    'id' | 'watchlistId' | 'url' | 'pageKey' | 'rules' | 'dueAt' | 'productId' | 'isContender'
  > {
  gapMs: number;
  latest?: Pick<Latest, 'sku' | 'gtin'> | null;
}

export type Rivalry = Pick<Standing, 'cheapestId' | 'against'>;

export interface SignStore
  extends Pick<ShopStore, 'shops' | 'watchlists' | 'watches' | 'census' | 'loadOf' | 'now'> {
  sweeps: {
    /** The addresses of the unpaused ranges, by shop. */
    ranges(shop?: string): Promise<Map<string, string[]>>;
    /** The `grounds` of all, by shop. */
    grounds(): Promise<Map<string, string>>;
    /** Makes a shop's sweep due on new grounds, and stores it if it is new. */
    wake(sweep: Sweep): Promise<void>;
    dueIds(now: Date): Promise<string[]>;
    /** Takes it over if it is due. */
    claim(shop: string, runner: string, now: Date): Promise<Sweep | null>;
    /** False if it has been taken over. `dueAt` stays if the grounds have changed since the claim. */
    save(claimed: Sweep, fields: Partial<Omit<Sweep, 'id'>>): Promise<boolean>;
    remove(shop: string): Promise<void>;
    /** A shop's unpaused watches. */
    watched(shop: string): Promise<Watched[]>;
    /** Where the requests for these page records ended. */
    landings(recordKeys: string[]): Promise<Map<string, string>>;
    rivalries(productIds: string[]): Promise<Map<string, Rivalry>>;
  };
  /** Their ids start with their owner's, which is a catalogue's id. That starts with its shop. */
  marks: {
    of(owner: string): Promise<Mark[]>;
    put(marks: Mark[]): Promise<void>;
    remove(ids: string[]): Promise<void>;
    clear(owner: string): Promise<void>;
  };
}
