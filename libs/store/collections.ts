import type { Binary, Db } from 'mongodb';
import type { Person, StoredSession, Token } from '#features/access';
import type { Assortment, Item, StoredStep } from '#features/assortments';
import type { Feed, FeedRun } from '#features/catalogue';
import type { RateDay } from '#features/comparison';
import type { Discovery, Finding, Proposal, Titled } from '#features/discovery';
import type { HistoryRow, StoredEvent } from '#features/events';
import type { Delivery, Webhook } from '#features/notify';
import type { Product } from '#features/products';
import type { CutMark, Digest, GroupDay, MoveDay, StoredViolation } from '#features/reports';
import type { Pricing } from '#features/repricing';
import type { ProfileVersion, Shop, ShopLoad } from '#features/shops';
import type { Mark, Sweep } from '#features/signs';
import type { LoggedCheck, Market, Watch, Watchlist } from '#features/watches';
import type { Download, Lessons, PageRecord } from '#reading/lookup';
import type { Explanation } from '#reading/model';
import type { Part, StoredEntry } from './audit/parts.js';
import { EXPENDABLE, type Stored } from './documents.js';
import type { KeyedRequest } from './keyed-requests.js';
import type { Keyed } from './search.js';
import type { JournalEntry } from './watch-journal.js';

/** `replan` is set from an edit until every watch of the list has been planned by it. */
type StoredWatchlist = Stored<Watchlist> & { replan?: string };

type StoredSnapshot = Omit<Download, 'bytes'> & {
  _id: string;
  watchId: string;
  source: string;
  bytes: Binary;
  view: Binary;
  expiresAt: Date;
};

/** `seenIn` is the last round that listed it, by the step `stepId`. */
type StoredItem = Stored<Item & Keyed> & {
  assortmentId: string;
  stepId: string;
  seenIn: number;
  expiresAt?: Date;
};

/** It is still to do while `doneIn` is before the round that listed it. */
type RangeStep = Stored<StoredStep> & {
  assortmentId: string;
  round: number;
  doneIn: number;
  isPage: boolean;
};

type OfList<Value> = Value & { _id: string; watchlistId: string };

/** How far a watchlist's daily record is. `requests` counts those for a rebuild. */
type RecordState = { _id: string; lastDay?: string; rebuildSince?: Date; requests?: number };

export function collectionsOf(db: Db) {
  return {
    watchlists: db.collection<StoredWatchlist>('watchlists'),
    watches: db.collection<Stored<Watch & Keyed>>('watches'),
    watchJournal: db.collection<JournalEntry>('watchJournal'),
    products: db.collection<Stored<Product & Keyed>>('products'),
    shops: db.collection<Stored<Shop>>('shops'),
    profileVersions: db.collection<ProfileVersion & { _id: string }>('profileVersions'),
    markets: db.collection<{ _id: string; market: Market }>('markets'),
    requestCounts: db.collection<{ _id: string; count: number; expiresAt: Date }>('requestCounts'),
    snapshots: db.collection<StoredSnapshot>('snapshots', EXPENDABLE),
    discoveries: db.collection<Stored<Discovery>>('discoveries'),
    findings: db.collection<Stored<Finding>>('findings'),
    proposals: db.collection<Stored<Proposal>>('proposals'),
    feeds: db.collection<Stored<Feed>>('feeds'),
    feedRuns: db.collection<Stored<FeedRun> & { expiresAt: Date }>('feedRuns'),
    assortments: db.collection<Stored<Assortment>>('assortments'),
    rangeItems: db.collection<StoredItem>('rangeItems'),
    rangeSteps: db.collection<RangeStep>('rangeSteps'),
    sweeps: db.collection<Stored<Sweep>>('sweeps'),
    marks: db.collection<Stored<Mark>>('marks'),
    titles: db.collection<Titled & { _id: string; terms: string[]; length: number; expiresAt: Date }>(
      'titles',
      EXPENDABLE,
    ),
    shopNames: db.collection<{ _id: string; names: string[]; grams: string[]; origin: string }>(
      'shopNames',
      EXPENDABLE,
    ),
    /** By day. */
    rates: db.collection<{ _id: string; perEuro: RateDay['perEuro'] }>('rates'),
    pricings: db.collection<Stored<Pricing>>('pricings'),
    records: db.collection<RecordState>('records'),
    /** One that `isRebuilt` comes from the history, by some `run`, and the others were noted on their day. */
    groupDays: db.collection<OfList<GroupDay & { isRebuilt?: true; run?: string }>>('groupDays'),
    moveDays: db.collection<OfList<MoveDay>>('moveDays'),
    cuts: db.collection<OfList<CutMark>>('cuts'),
    violations: db.collection<Stored<StoredViolation> & { correctedAt?: Date }>('violations'),
    evidence: db.collection<{ _id: string; productId: string; page: Binary; expiresAt: Date }>('evidence'),
    audit: db.collection<StoredEntry>('audit'),
    auditParts: db.collection<Part>('auditParts'),
    history: db.collection<Stored<HistoryRow>>('history'),
    events: db.collection<Stored<StoredEvent>>('events'),
    webhooks: db.collection<Stored<Webhook>>('webhooks'),
    deliveries: db.collection<Stored<Delivery>>('deliveries'),
    digests: db.collection<Stored<Digest>>('digests'),
    people: db.collection<Stored<Person>>('people'),
    tokens: db.collection<Stored<Token>>('tokens'),
    sessions: db.collection<Stored<StoredSession>>('sessions'),
    keyedRequests: db.collection<Stored<KeyedRequest>>('keyedRequests'),
    pages: db.collection<PageRecord & { _id: string; expiresAt: Date }>('pages', EXPENDABLE),
    explanations: db.collection<Explanation & { _id: string; observedAt: Date; expiresAt: Date }>(
      'explanations',
      EXPENDABLE,
    ),
    shopLessons: db.collection<Lessons & { _id: string; expiresAt: Date }>('shopLessons', EXPENDABLE),
    stylesheets: db.collection<{ _id: string; rules: string; expiresAt: Date }>('stylesheets', EXPENDABLE),
    checks: db.collection<Stored<LoggedCheck>>('checks', EXPENDABLE),
    shopLoads: db.collection<Stored<ShopLoad>>('shopLoads', EXPENDABLE),
  };
}

export type Collections = ReturnType<typeof collectionsOf>;
