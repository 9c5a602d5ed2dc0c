import { z } from 'zod';
import { found, Refusal } from '#base/refusal';
import { amount, byId, id, listOf, paging } from '#base/shapes';
import { action } from '#features/access';
import { editing, watchlistOf } from '#features/watches';
import { editProduct, newProduct } from './edit.js';
import type { Product } from './product.js';
import { seenBy } from './seen.js';
import { productFilter, productRequest, productShape, productSort, sku } from './shapes.js';
import { type ProductStore, skuTaken } from './store.js';
import { withPositions } from './with-positions.js';

const MAX_PRICES_IN_ONE_CALL = 10_000;

const group = z.string().max(300).nullable().optional();

export function createProductActions({ store }: { store: ProductStore }) {
  const productOf = async (id: string) => found(await store.products.get(id), 'product');
  const watchesOf = async (id: string) => (await store.watches.ofProducts([id])).get(id) ?? [];
  const show = async (product: Product) =>
    found(
      (await withPositions(store, [product], await watchlistOf(store, product.watchlistId)))[0],
      'product',
    );

  return {
    addProduct: action(
      { role: 'editor', of: byId, input: productRequest, output: productShape },
      async (_, { id, ...request }, once) => {
        const [watchlist, now] = [await watchlistOf(store, id), store.now()];
        const blank = newProduct(once.nextId(), request.sku, id, now);
        const [inserted] = await store.products.insert([
          editProduct(blank, request, watchlist, now) ?? blank,
        ]);
        const product = inserted ?? (await store.products.get(blank.id));
        if (!product) throw skuTaken();
        return show(product);
      },
    ),

    listProducts: action(
      {
        role: 'read',
        of: byId,
        input: paging.extend({ ...productFilter.shape, sort: productSort }),
        output: listOf(productShape),
      },
      async (actor, { id, limit, cursor, count, sort, ...filter }) => {
        const watchlist = await watchlistOf(store, id);
        const listed = await store.products.list(
          { ...filter, watchlistId: id },
          { limit, cursor, count },
          sort,
        );
        const items = await withPositions(store, listed.items, watchlist);
        return { ...listed, items: items.map((product) => seenBy(actor, product)) };
      },
    ),

    setPrices: action(
      {
        role: 'editor',
        of: byId,
        input: z.strictObject({
          prices: z.array(z.strictObject({ sku, price: amount })).max(MAX_PRICES_IN_ONE_CALL),
        }),
        output: z.object({ updated: z.number(), unchanged: z.number(), unknownSkus: z.array(z.string()) }),
      },
      async (_, input) => {
        const watchlist = await watchlistOf(store, input.id);
        const prices = new Map(input.prices.map(({ sku, price }) => [sku, price]));
        const products = await store.products.withSkus(watchlist.id, [...prices.keys()]);
        const results = await Promise.all(
          products.map(async (product) => {
            const edit = { price: prices.get(product.sku) };
            const after = await store.products.modifyLoaded(product, (one) =>
              editProduct(one, edit, watchlist, store.now()),
            );
            return after?.price !== product.price || after.priceCurrency !== product.priceCurrency;
          }),
        );
        const updated = results.filter(Boolean).length;
        const known = new Set(products.map((product) => product.sku));
        return {
          updated,
          unchanged: products.length - updated,
          unknownSkus: [...prices.keys()].filter((one) => !known.has(one)),
        };
      },
    ),

    getProduct: action({ role: 'read', of: byId, output: productShape }, async (actor, { id }) =>
      seenBy(actor, await show(await productOf(id))),
    ),

    editProduct: action(
      {
        role: 'editor',
        of: byId,
        input: productRequest.partial(),
        output: productShape,
        isConditional: true,
      },
      async (_, { id, ...edit }, __, unchanged) => {
        const watchlist = await watchlistOf(store, (await productOf(id)).watchlistId);
        const edited = await store.products.modify(id, (one) => {
          unchanged(one.revision);
          return editProduct(one, edit, watchlist, store.now());
        });
        return show(found(edited, 'product'));
      },
    ),

    deleteProduct: action(
      { role: 'editor', of: byId, isConditional: true },
      async (_, { id }, __, unchanged) => {
        unchanged((await productOf(id)).revision);
        for (const watch of await watchesOf(id))
          await store.watches.modify(watch.id, editing({ productId: null }));
        if (!(await store.products.remove(id))) throw new Refusal('not-found', 'There is no such product.');
      },
    ),

    snoozeProducts: action(
      {
        role: 'editor',
        of: byId,
        input: z.strictObject({
          brand: group,
          category: group,
          competitor: z.string().max(300).optional(),
          productId: id.optional(),
          snoozed: z.boolean().default(true),
        }),
        output: z.object({ changed: z.number() }),
      },
      async (_, { id, snoozed, productId, ...filter }) => {
        const which = { ...filter, watchlistId: (await watchlistOf(store, id)).id, id: productId };
        return { changed: await store.products.snooze(which, snoozed ? store.now() : null) };
      },
    ),
  };
}
