import { SheetError } from '#base/tables';
import { OWN_ACTOR } from '#features/access';
import { sortableTime } from '#features/events';
import { editProduct, type Product } from '#features/products';
import type { Watchlist } from '#features/watches';
import { type PaceFor, type PageFetcher, ShopBusy } from '#reading/fetch';
import { importSheet } from '../import/import-sheet.js';
import { refusalOf } from '../sheet/question.js';
import type { Sheet } from '../sheet/read.js';
import type { SheetReader } from '../sheet/reader.js';
import type { CatalogueStore } from '../store.js';
import { downloadFile } from './download.js';
import { afterRun, type Feed, type FeedRun, type Outcome, siteOf, withoutSecrets } from './feed.js';
import { holdOf } from './hold.js';
import { planOf } from './plan.js';

const PATIENCE_MS = 60_000;
const MAX_REJECTIONS_KEPT = 20;
const WRITES_AT_ONCE = 500;

interface Parts {
  store: CatalogueStore;
  queues: { paceFor: PaceFor };
  sheets: SheetReader;
  fetchFile: PageFetcher['fetchPage'];
  /** Whether an error means that a database is away. */
  outageOf(error: unknown): string | null;
}

/** Runs a feed that is due. Nothing is written before its whole file has been read and judged. */
export function createFeedRun({ store, queues, sheets, fetchFile, outageOf }: Parts) {
  async function read(feed: Feed, { id: watchlistId, currency }: Watchlist): Promise<Sheet> {
    const file = await downloadFile(
      fetchFile,
      queues.paceFor({ urgent: true, patienceMs: PATIENCE_MS }),
      feed,
    );
    const sheet = await sheets.read(file, {
      ...feed.reading,
      watchlistId,
      currency,
      now: store.now(),
      isDownloaded: true,
    });
    const { products, watches } = sheet.wishes;
    const [first] = sheet.rejected;
    if (sheet.obstacle) throw new SheetError(refusalOf(sheet));
    if (products.count + watches.count === 0)
      throw new SheetError(
        first ? `No row can be read. Row ${first.row}: ${first.reason}` : 'The file lists nothing.',
      );
    return sheet;
  }

  /** A product that another feed still lists stays. */
  function release(product: Product, feed: Feed, watchlist: Watchlist): Product {
    const feedIds = (product.feedIds ?? []).filter((id) => id !== feed.id);
    const archived = feedIds.length === 0 && editProduct(product, { archived: true }, watchlist, store.now());
    return archived ? { ...archived, feedIds, isWithdrawn: true } : { ...product, feedIds };
  }

  async function attempt(feed: Feed, watchlist: Watchlist, blank: FeedRun): Promise<Outcome> {
    const sheet = await read(feed, watchlist);
    const { plan, trial, unlisted, withdrawn, hasWork } = await planOf(store, feed, sheet);
    const countsOf = ({ products }: typeof trial) => ({
      created: products.created,
      updated: Math.max(0, products.updated - withdrawn),
      archived: plan.gone.length,
    });
    const { layout, notes, rejected } = trial;
    const run = {
      ...blank,
      layout,
      notes: notes.map((note) => withoutSecrets(note, feed)),
      rejectedCount: rejected.length,
      rejected: rejected
        .slice(0, MAX_REJECTIONS_KEPT)
        .map(({ row, reason }) => ({ row, reason: withoutSecrets(reason, feed) })),
    };
    const hold = holdOf(plan);
    if (hold && hold.key !== feed.approved) {
      const held = { ...countsOf(trial), examples: hold.examples };
      return { run: { ...run, status: 'held', reason: hold.reason, held }, hold: hold.key };
    }

    // A text that breaks off at a line's end looks whole, but will hardly break off there twice.
    if (unlisted.length > 0 && sheet.wishes.endsWhole !== null) {
      const again = await read(feed, watchlist);
      if (again.wishes.products.count > sheet.wishes.products.count)
        throw new SheetError('The download was cut off: a second one lists more products.');
    }

    // It may have been edited or deleted during the download.
    if ((await store.feeds.get(feed.id))?.url !== feed.url)
      throw new SheetError('The feed was changed during its run.');
    const asked = { watchlistId: feed.watchlistId, feedId: feed.id, dryRun: false };
    const done = hasWork ? await importSheet(store, OWN_ACTOR, sheet, asked) : trial;
    while (unlisted.length > 0) {
      const products = await store.products.getMany(unlisted.splice(0, WRITES_AT_ONCE));
      await Promise.all(
        products.map((product) =>
          store.products.modifyLoaded(product, (one) => release(one, feed, watchlist)),
        ),
      );
    }
    const counts = { ...countsOf(done), unchanged: done.products.unchanged };
    return {
      run: { ...run, ...counts, status: 'ok' },
      file: { endsWhole: sheet.wishes.endsWhole, priced: sheet.priced },
    };
  }

  return async function runFeed({ id }: { id: string }): Promise<void> {
    const feed = await store.feeds.get(id);
    if (!feed?.dueAt || feed.dueAt > store.now()) return;
    const watchlist = await store.watchlists.get(feed.watchlistId);
    if (!watchlist) return store.feeds.remove(feed);
    const blank: FeedRun = {
      ...{
        id: `${id}_${sortableTime(store.now())}`,
        startedAt: store.now(),
        status: 'failed',
        reason: null,
        layout: null,
        held: null,
      },
      ...{ created: 0, updated: 0, archived: 0, unchanged: 0, rejectedCount: 0, rejected: [], notes: [] },
    };
    async function record(outcome: Outcome) {
      await store.feeds.keepRun(outcome.run);
      await store.feeds.modify(id, (current) => afterRun(current, feed as Feed, outcome, store.now()));
    }
    try {
      const author = { kind: 'feed', id, name: `Feed from ${new URL(siteOf(feed)).host}` } as const;
      await record(
        await store.audit.during({ author, action: 'applyFeed' }, () => attempt(feed, watchlist, blank)),
      );
    } catch (error) {
      if (outageOf(error)) throw error;
      const isKnown = error instanceof SheetError || error instanceof ShopBusy;
      const reason = isKnown
        ? withoutSecrets(error.message, feed)
        : "Something went wrong, and the run may be partly done. The worker's log has the cause.";
      await record({ run: { ...blank, reason } });
      if (!isKnown) throw error;
    }
  };
}
