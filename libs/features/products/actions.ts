import { z } from 'zod';
import { editProduct, newProduct, type Product } from '#products';
import { PRODUCT_SORTS, SkuTaken } from '#store';
import { editWatch } from '#watches';
import { forEditors } from '../../../apps/api/access.js';
import type { Routes } from '../../../apps/api/parts.js';
import { found } from '../../../apps/api/problem.js';
import {
  amount,
  answers,
  byId,
  flag,
  listOf,
  nothing,
  paging,
  search,
  sorting,
  text,
} from '../../base/shapes/fields.js';
import { productRequest, productShape, sku } from './shapes.js';
import { withPositions } from './with-positions.js';

const tags = ['Products'];
const MAX_PRICES_IN_ONE_CALL = 10_000;
const MAX_POINTS_OF_A_LINE = 2000;
const DAY_MS = 86_400_000;

const group = z
  .string()
  .max(200)
  .transform((name) => name || null)
  .optional()
  .describe('Empty for none.');
const points = z.array(
  z.object({ price: z.string(), currency: text, availability: text, observedAt: z.date() }),
);

export const productRoutes: Routes = async (app, { store, relay }) => {
  const watchlistOf = async (id: string) => found(await store.watchlists.get(id), 'watchlist');
  const productOf = async (id: string) => found(await store.products.get(id), 'product');
  const watchesOf = async (id: string) => (await store.watches.ofProducts([id])).get(id) ?? [];
  const show = async (product: Product) =>
    found((await withPositions(store, [product], await watchlistOf(product.watchlistId)))[0], 'product');

  app.post(
    '/watchlists/:id/products',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Add a product',
        description: 'Give its id to a watch as `productId`, with `own` if the page is ours.',
        params: byId,
        body: productRequest,
        response: answers({ 201: productShape }),
      },
    },
    async ({ params, body, attempt }, reply) => {
      const [watchlist, now] = [await watchlistOf(params.id), store.now()];
      const blank = newProduct(attempt.nextId(), body.sku, watchlist.id, now);
      const [inserted] = await store.products.insert([editProduct(blank, body, watchlist, now) ?? blank]);
      const product = inserted ?? (await store.products.get(blank.id));
      if (!product) throw new SkuTaken();
      await relay(product);
      return reply.code(201).send(await show(product));
    },
  );

  app.get(
    '/watchlists/:id/products',
    {
      schema: {
        tags,
        summary: 'List products with their positions',
        description: 'Filters and the order follow a change of price within seconds.',
        params: byId,
        querystring: paging.extend({
          q: search,
          brand: group,
          category: group,
          competitor: z.string().max(300).optional().describe('The shop that is cheapest.'),
          undercut: flag,
          mapViolated: flag,
          snoozed: flag,
          sort: sorting(PRODUCT_SORTS),
        }),
        response: answers({ 200: listOf(productShape) }),
      },
    },
    async ({ params, query: { limit, cursor, sort, ...filter } }) => {
      const watchlist = await watchlistOf(params.id);
      const { items, next } = await store.products.list(
        { ...filter, watchlistId: watchlist.id },
        { limit, cursor },
        sort,
      );
      return { items: await withPositions(store, items, watchlist), next };
    },
  );

  app.put(
    '/watchlists/:id/prices',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Set many of our own prices',
        params: byId,
        body: z.strictObject({
          prices: z.array(z.strictObject({ sku, price: amount })).max(MAX_PRICES_IN_ONE_CALL),
        }),
        response: answers({
          200: z.object({ updated: z.number(), unchanged: z.number(), unknownSkus: z.array(z.string()) }),
        }),
      },
    },
    async ({ params, body }) => {
      const watchlist = await watchlistOf(params.id);
      const prices = new Map(body.prices.map(({ sku, price }) => [sku, price]));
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
  );

  app.get(
    '/products/:id',
    {
      schema: {
        tags,
        summary: 'Get a product with its position',
        params: byId,
        response: answers({ 200: productShape }),
      },
    },
    async ({ params }) => show(await productOf(params.id)),
  );

  app.patch(
    '/products/:id',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Change a product',
        params: byId,
        body: productRequest.partial(),
        response: answers({ 200: productShape }),
      },
    },
    async ({ params, body }) => {
      const watchlist = await watchlistOf((await productOf(params.id)).watchlistId);
      const edited = await store.products.modify(params.id, (one) =>
        editProduct(one, body, watchlist, store.now()),
      );
      return show(found(edited, 'product'));
    },
  );

  app.delete(
    '/products/:id',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Delete a product',
        description: 'Its watches stay, without a product.',
        params: byId,
        response: answers({ 204: nothing }),
      },
    },
    async ({ params }, reply) => {
      for (const { id } of await watchesOf(params.id))
        await store.watches.modify(id, (watch, list) =>
          editWatch(watch, { productId: null }, list, store.now()),
        );
      while (!(await store.products.remove(params.id))) await relay(await productOf(params.id));
      return reply.code(204).send(null);
    },
  );

  app.get(
    '/products/:id/history',
    {
      schema: {
        tags,
        summary: "Our prices and each competitor's, oldest first",
        description: `Each line starts with the price that held when the period began, and has its last ${MAX_POINTS_OF_A_LINE} changes at most.`,
        params: byId,
        querystring: z.strictObject({ days: z.coerce.number().int().min(1).max(3660).default(90) }),
        response: answers({
          200: z.object({
            own: points,
            competitors: z.array(z.object({ watchId: z.string(), shop: z.string(), label: text, points })),
          }),
        }),
      },
    },
    async ({ params, query }) => {
      const product = await productOf(params.id);
      const watches = (await watchesOf(product.id)).filter(({ own }) => !own);
      // What they already show must be in their history too.
      await Promise.all([product, ...watches].map(relay));
      const since = new Date(store.now().getTime() - query.days * DAY_MS);
      const lineOf = (id: string) => store.products.historySince(id, since, MAX_POINTS_OF_A_LINE);
      const competitors = watches.map(async ({ id, shop, label }) => ({
        watchId: id,
        shop,
        label,
        points: await lineOf(id),
      }));
      return { competitors: await Promise.all(competitors), own: await lineOf(product.id) };
    },
  );
};
