import { quoted } from '#base/tables';
import { newId } from '#features/events';
import { newProduct, ownPageOf, type Product } from '#features/products';
import type { Watchlist } from '#features/watches';
import { type ProductWish, rowOf } from '../sheet/wishes.js';
import { identityOf, skusOf } from '../shop-key.js';
import { isSameValue, valuesOfProduct } from '../values.js';
import { wishedProduct } from './edits.js';
import { importPast } from './past.js';
import { passOverDeleted, type Run, unlessTaken } from './run.js';
import { wishing } from './wishing.js';

type Found = { wish: ProductWish; product: Product };
type Ids = Map<ProductWish, string>;

/** Our own page would put its price back at once. */
async function leavePagePrices({ store, tally }: Run, found: Found[], watchlist: Watchlist): Promise<void> {
  const contested = found.filter(
    ({ product, wish: { values } }) =>
      product.isPagePrice && values.price !== undefined && !isSameValue('price', product.price, values.price),
  );
  const watches = await store.watches.ofProducts(contested.map(({ product }) => product.id));
  for (const { product, wish } of contested) {
    if (ownPageOf(product, watches.get(product.id) ?? [], watchlist, store.now())?.lapse !== null) continue;
    const { price, priceCurrency, ...values } = wish.values;
    wish.values = values;
    tally.note('Our price was not taken, since our own page is watched and shows another', wish.row);
  }
}

async function update(run: Run, { product, wish }: Found, watchlist: Watchlist): Promise<void> {
  const { store, tally, source } = run;
  const wishFor = (one: Product) => wishedProduct(one, wish, source, watchlist, store.now());
  const { isNeeded, change, outcome } = wishing(product, wishFor, valuesOfProduct);
  if (isNeeded && !run.dryRun) {
    const write =
      outcome().after.sku === product.sku
        ? store.products.modifyLoaded(product, change)
        : store.products.modify(product.id, change);
    if (!(await unlessTaken(write)))
      return tally.reject(wish.row, `Another product has the SKU ${quoted(wish.sku)}.`);
  }
  const { before, after, contested, changes } = outcome();
  run.onProduct?.(before, after);
  for (const reason of contested) tally.reject(wish.row, reason);
  tally.counts.products[changes.length > 0 ? 'updated' : 'unchanged'] += 1;
  for (const change of changes) {
    // An amount brings its currency along.
    if (change.field.endsWith('Currency') && !(change.from && change.to)) continue;
    tally.edit({ row: rowOf(wish, change.field), sku: before.sku, url: null, ...change });
  }
}

async function create(run: Run, wishes: ProductWish[], watchlist: Watchlist, ids: Ids): Promise<void> {
  const { store, tally, source } = run;
  const now = store.now();
  const fresh = wishes.map((wish) => {
    const blank = newProduct(newId(), wish.sku, watchlist.id, now);
    const whole = wish.defaults ? { ...wish, values: { ...wish.defaults, ...wish.values } } : wish;
    return wishedProduct(blank, whole, source, watchlist, now).after;
  });
  const created = new Map(
    (run.dryRun ? fresh : await store.products.insert(fresh)).map(({ sku, id }) => [sku, id]),
  );
  for (const wish of wishes) {
    const { sku, row } = wish;
    const id = created.get(sku);
    if (!id) continue;
    ids.set(wish, id);
    tally.add({ row, sku });
  }
  // Someone else has made these meanwhile.
  const refused = wishes.filter(({ sku }) => !created.has(sku));
  if (refused.length > 0) await findOrCreate(run, refused, watchlist, ids);
}

async function findOrCreate(run: Run, wishes: ProductWish[], watchlist: Watchlist, ids: Ids): Promise<void> {
  const { store, tally } = run;
  const [named, listed] = await Promise.all([
    store.products.getMany(wishes.flatMap(({ id }) => id ?? [])),
    store.products.withSkus(
      watchlist.id,
      wishes.flatMap(({ id, was, sku, shopKey }) => (shopKey ? skusOf(shopKey) : !id || was?.sku ? sku : [])),
    ),
  ]);
  const byId = new Map(named.filter((one) => one.watchlistId === watchlist.id).map((one) => [one.id, one]));
  const bySku = new Map(listed.map((product) => [product.sku, product]));
  const [found, missing] = [[] as Found[], [] as ProductWish[]];
  for (const wish of wishes) {
    const { shopKey, sku, values } = wish;
    const known = shopKey && identityOf({ shopKey, sku, name: values.name }, bySku);
    wish.sku = known?.sku ?? sku;
    const holder = bySku.get(wish.sku);
    const product = wish.id ? byId.get(wish.id) : (known?.product ?? holder);
    if (product && holder && holder.id !== product.id)
      tally.reject(
        wish.row,
        `Another product has the SKU ${quoted(wish.sku)}, so ${quoted(product.sku)} stays as it is.`,
      );
    else if (product) found.push({ wish, product });
    else if (wish.id) passOverDeleted(run, wish, 'product');
    else missing.push(wish);
    if (product) ids.set(wish, product.id);
  }
  await leavePagePrices(run, found, watchlist);
  await Promise.all([
    ...found.map((one) => update(run, one, watchlist)),
    create(run, missing, watchlist, ids),
  ]);
}

export async function importProducts(run: Run, wishes: ProductWish[], watchlist: Watchlist): Promise<void> {
  // A wish's SKU may give way to the one that its product has.
  const [skusInFile, ids] = [new Map(wishes.map((wish) => [wish, wish.sku])), new Map() as Ids];
  await findOrCreate(run, wishes, watchlist, ids);
  for (const [wish, id] of ids) run.productIds.set(skusInFile.get(wish) ?? '', id);
  await importPast(
    run,
    wishes.map((wish) => ({ ...wish, ownerId: ids.get(wish) })),
    watchlist.id,
  );
}
