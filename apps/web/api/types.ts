import type { z } from 'zod';
import type { Market } from '#profiles';
import type { discoveryShape, findingShape, proposalShape } from '../../../libs/features/discovery/shapes.js';
import type { answeredDeliveryShape, webhookShape } from '../../../libs/features/notify/shapes.js';
import type { productShape } from '../../../libs/features/products/shapes.js';
import type { shopHealthShape, shopShape } from '../../../libs/features/shops/health/shapes.js';
import type { versionShape } from '../../../libs/features/shops/profile/shapes.js';
import type { watchShape } from '../../../libs/features/watches/shapes.js';

/** A reply as it arrives: its dates are text. */
type Wire<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: Wire<T[Key]> } : T;
type Reply<Shape> = Wire<z.output<Shape>>;

export type Product = Reply<typeof productShape>;
export type Competitor = Product['position']['competitors'][number];
export type Watch = Reply<typeof watchShape>;
export type Alert = NonNullable<Watch['alert']>;
export type Tier = NonNullable<Watch['latest']>['tier'];
export type Webhook = Reply<typeof webhookShape>;
export type Delivery = Reply<typeof answeredDeliveryShape>;
export type Discovery = Reply<typeof discoveryShape>;
export type Finding = Reply<typeof findingShape>;
export type Proposal = Reply<typeof proposalShape>;
export type Shop = Reply<typeof shopShape>;
export type ShopHealth = Reply<typeof shopHealthShape>;
export type ProfileVersion = Reply<typeof versionShape>;

export interface Listed<Item> {
  items: Item[];
  next: string | null;
}

export interface Watchlist {
  id: string;
  name: string;
  every: string | null;
  cron: string | null;
  timezone: string | null;
  currency: string | null;
  market: Market | null;
  shopsWithoutSecrets: string[];
  alert: Alert | null;
  events: string[];
  paused: boolean;
  webhooks: Webhook[];
}

export interface Summary {
  products: number;
  compared: number;
  undercut: number;
  snoozed: number;
  mapViolated: number;
  priceIndex: number | null;
  watches: number;
  failingWatches: number;
}

export interface PricePoint {
  price: string;
  currency: string | null;
  availability: string | null;
  observedAt: string;
  misread?: true;
}

export interface ProductHistory {
  own: PricePoint[];
  competitors: { watchId: string; shop: string; label: string | null; points: PricePoint[] }[];
}

export interface PriceEvent {
  id: string;
  type: string;
  timestamp: string;
  data: Partial<
    Record<
      | 'watchId'
      | 'url'
      | 'label'
      | 'title'
      | 'name'
      | 'sku'
      | 'price'
      | 'previousPrice'
      | 'currency'
      | 'observedAt',
      string | null
    >
  >;
}

export interface Digest {
  id: string;
  cron: string;
  timezone: string;
  webhookId: string | null;
  emails: string[];
  paused: boolean;
  nextAt: string | null;
  lastSentAt: string | null;
  lastError: string | null;
}
