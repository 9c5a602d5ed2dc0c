import { createHash } from 'node:crypto';
import type { z } from 'zod';
import type { Profile } from '#features/shops';
import { rewrite, wishesOf } from '#reading/listing';
import type { SearchQuery } from '#reading/rules';
import type { discoveryShape, findingShape, proposalShape } from './shapes.js';

export const UNFINISHED: Lane['status'][] = ['queued', 'running'];

export type Errand =
  | { kind: 'search'; query: SearchQuery }
  /** Null stands for all products of the watchlist. */
  | { kind: 'match'; productIds: string[] | null }
  | { kind: 'category' };

type ShownLane = z.output<typeof discoveryShape>['shops'][number];

/** One shop's part of a discovery. Lanes run side by side, so that a slow shop delays no other. */
export interface Lane extends ShownLane {
  /** The last product that was searched for. */
  cursor: string | null;
  /** Whoever took the lane last. The writes of an earlier one fail. */
  runner: string | null;
}

export interface Discovery {
  id: string;
  watchlistId: string;
  errand: Errand;
  productId: string | null;
  /** The most requests to each shop. */
  budget: number;
  lanes: Lane[];
  createdAt: Date;
  cancelledAt?: Date;
  expiresAt: Date;
}

/** A result of a search, or a product of a category. */
export type Finding = z.output<typeof findingShape> & { expiresAt: Date };

export type Proposal = Omit<z.output<typeof proposalShape>, 'product'> & {
  watchlistId: string;
  /** The item of an assortment that it is. */
  itemId?: string;
  /** What accepting it took, and so what reopening it gives up. Null if the product had the page already. */
  took?: 'new-watch' | 'link' | null;
};

/** One page is proposed for one product once, which is why a rejected proposal does not return. */
export const proposalId = (productId: string, canonicalUrl: string) =>
  `${productId}_${createHash('sha256').update(canonicalUrl).digest('hex').slice(0, 24)}`;

export function statusOfLanes({ lanes }: Pick<Discovery, 'lanes'>): Lane['status'] {
  const has = (status: Lane['status']) => lanes.some((lane) => lane.status === status);
  if (has('queued') || has('running'))
    return lanes.every(({ status }) => status === 'queued') ? 'queued' : 'running';
  return (['cancelled', 'over-budget', 'done'] as const).find(has) ?? 'failed';
}

/** The profile's search, unless the address names another page or host, such as another country's. */
export function searchAt({ search }: Pick<Profile, 'search'>, address: string) {
  const hostOf = (url: string) => new URL(url).host.replace(/^www\./, '');
  const isHome = new URL(address).pathname === '/' && !new URL(address).search;
  return search && (search.pageUrl === address || (isHome && hostOf(address) === hostOf(search.pageUrl)))
    ? search
    : null;
}

/** The searches that a lane starts with, and the fewest requests that they take. An unknown form counts as simple. */
export function estimateOf(
  errand: Errand,
  profile: Profile,
  address: string,
  { products, settled }: { products: number; settled: number },
): Pick<Lane, 'total' | 'estimate'> {
  const search = searchAt(profile, address);
  if (errand.kind === 'category') return { total: 1, estimate: 1 };
  const query = errand.kind === 'search' ? errand.query : { keywords: '' };
  const submissions = search
    ? rewrite(search, query.keywords, wishesOf(query, profile.attributes), 0).count
    : 1;
  const visits = !search || search.needsVisit ? 1 : 0;
  return errand.kind === 'match'
    ? { total: products, estimate: products > settled ? visits + (products - settled) * submissions : 0 }
    : { total: submissions, estimate: visits + submissions };
}

export function newLane(shop: string, url: string, estimate: Pick<Lane, 'total' | 'estimate'>): Lane {
  return {
    shop,
    url,
    status: 'queued',
    ...estimate,
    requests: 0,
    done: 0,
    found: 0,
    unsaid: [],
    reason: null,
    cursor: null,
    runner: null,
  };
}
