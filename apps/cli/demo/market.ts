import { DAY_MS, parseSchedule } from '#base/schedule';
import type { Client } from '#client';
import { ratesOf } from '#features/comparison';
import { newId } from '#features/events';
import { newWebhook } from '#features/notify';
import { editProduct, newProduct, reviewProduct, type Scene } from '#features/products';
import { NO_PROFILE, recipesOf } from '#features/shops';
import {
  applyReading,
  currentRecipe,
  newWatch,
  readingFor,
  type Watch,
  type Watchlist,
} from '#features/watches';
import { type Answer, failedReading } from '#reading/model';
import type { Store } from '#store';
import { rateDaysUntil } from './bank.js';
import { CATALOGUE, DAYS, type Good, SHOPS } from './catalogue.js';
import { serveOnLoopback } from './loopback.js';
import { OUR_HOST, RANGE_HOST } from './published.js';
import { type DemoMarket, openOurShop } from './repricing.js';
import { pathOf, serveToday } from './storefront.js';
import { TERMS } from './twists.js';

const TROUBLED_DAYS = 3;
const REVIEW_AFTER_MS = 300_000;

function readingOf(good: Good, shelf: Good['shelves'][number], day: number, at: Date): Answer {
  const { price, isInStock } = shelf.on(day);
  const offer = {
    price,
    currency: shelf.currency,
    title: shelf.twist?.title ?? good.fields.name,
    ...shelf.twist?.facts?.(price),
  };
  const availability = isInStock ? 'InStock' : 'OutOfStock';
  return { ...failedReading('ok', '', at), ...offer, availability, reason: null, tier: 'scratch' };
}

/** The watch after a reading, and after the rechecks that this asks for. */
function checked(before: Watch, watchlist: Watchlist, reading: Answer): Watch {
  const { way } = currentRecipe({ watch: before, watchlist }, recipesOf(NO_PROFILE));
  const watch = applyReading(before, watchlist, { ...reading, way }, reading.observedAt) ?? before;
  return watch.recheckAt && watch !== before
    ? checked(watch, watchlist, { ...reading, observedAt: watch.recheckAt })
    : watch;
}

/** A product and its watches after a reading each day, made by the same decisions as real ones are. */
function relive(good: Good, index: number, { watchlist, rates }: Omit<Scene, 'now'>, port: string) {
  const start = watchlist.createdAt;
  let product = newProduct(newId(), good.sku, watchlist.id, start);
  const lines = good.shelves.map((shelf) => {
    const request = { url: `http://${shelf.host}:${port}${pathOf(good)}`, productId: product.id };
    return { shelf, watch: newWatch(newId(), request, watchlist, start) };
  });
  for (let day = 0; day < DAYS; day++) {
    const at = new Date(start.getTime() + day * DAY_MS + (index * DAY_MS) / CATALOGUE.length);
    product = editProduct(product, { ...good.fields, price: good.ourPriceOn(day) }, watchlist, at) ?? product;
    for (const line of lines.filter(({ shelf }) => !shelf.trouble || day < DAYS - TROUBLED_DAYS)) {
      const reading = readingFor(line.watch, readingOf(good, line.shelf, day, at), product);
      line.watch = checked(line.watch, watchlist, reading);
    }
    const watches = lines.map(({ watch }) => watch);
    product = reviewProduct({ ...product, version: day }, watches, {
      watchlist,
      rates,
      now: new Date(at.getTime() + REVIEW_AFTER_MS),
    });
  }
  return { product, watches: lines.map(({ watch }) => watch) };
}

/** Stores a made-up market with its past, and serves its shops as they are today. */
export async function openMarket(store: Store, api: Client): Promise<DemoMarket> {
  const shop = await openOurShop();
  const { port } = new URL(await serveOnLoopback(serveToday(shop.prices)));
  const now = new Date();
  const watchlist: Watchlist = {
    id: newId(),
    name: 'Kitchen, euro area',
    ...parseSchedule({ every: '5m' }, 0, now),
    currency: 'EUR',
    market: null,
    comparison: TERMS,
    alert: { dropPercent: 5 },
    events: ['product.undercut', 'product.map_violated'],
    paused: false,
    revision: 0,
    createdAt: new Date(now.getTime() - DAYS * DAY_MS),
  };
  const rateDays = rateDaysUntil(now);
  const lives = CATALOGUE.map((good, index) =>
    relive(good, index, { watchlist, rates: ratesOf(rateDays) }, port),
  );
  const [products, watches] = [lives.map(({ product }) => product), lives.flatMap((life) => life.watches)];

  await store.rates.put(rateDays);
  await store.watchlists.insert(watchlist);
  await store.watches.add(watches);
  await store.products.insert(products);
  await Promise.all(SHOPS.map(({ host }) => store.titles.addShop(host, `http://${host}:${port}`)));
  // Only now, so that it gets today's events and not the past's.
  const webhook = newWebhook(newId(), watchlist.id, shop.url, now, { name: 'Our shop' });
  shop.secret = webhook.secret;
  await store.webhooks.insert([webhook]);
  await store.records.requestRebuild(watchlist.id, watchlist.createdAt);
  const feed = await api.addFeed(watchlist.id, { url: `http://${OUR_HOST}:${port}/feed.tsv`, every: '1h' });
  await api.addAssortment(watchlist.id, { url: `http://${RANGE_HOST}:${port}`, every: '1d' });
  return { watchlistId: watchlist.id, feedId: feed.id, shop };
}
