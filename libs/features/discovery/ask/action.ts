import { z } from 'zod';
import { pagesFitting, parseQuestion, shopsNamed, type Titled } from '#discover';
import { type FoundItem, Unsearchable } from '#discoveries';
import { UnreadablePage } from '#lookup';
import { recipeOf } from '#profiles';
import type { KnownShop } from '#store';
import type { Routes } from '../../../../apps/api/parts.js';
import { fieldProblem } from '../../../../apps/api/problem.js';
import { answers, text, tier } from '../../../base/shapes/fields.js';
import { createOneOff } from '../../shops/one-off.js';
import { openShopSearch } from '../open-search.js';

const MAX_CHOICES = 10;
const MAX_SHOPS = 5;
// Learning the search, and a few submissions of it.
const SEARCH_BUDGET = 6;

const words = z.string().trim().min(1, 'must not be empty').max(300).optional();

const answerShape = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('answered'),
    price: z.string(),
    currency: text,
    availability: text,
    title: text,
    shop: z.string(),
    url: z.string(),
    observedAt: z.date(),
    ageSeconds: z.number(),
    tier,
  }),
  z.object({
    status: z.literal('choices'),
    choices: z.array(z.object({ shop: z.string(), title: z.string(), url: z.string() })),
  }),
  z.object({ status: z.literal('unknown'), reason: z.string() }),
]);

const unknown = (reason: string) => ({ status: 'unknown' as const, reason });

export const askRoutes: Routes = async (app, parts) => {
  const { store, reader } = parts;

  async function searchFor(
    product: string,
    { id: shop, origin }: KnownShop,
    { pace }: ReturnType<typeof createOneOff>,
    keepsLearned: boolean,
  ) {
    let requests = 0;
    const counted = () => {
      if (++requests > SEARCH_BUDGET) throw new Unsearchable('Its search takes too many requests.');
      return pace({ urgent: false });
    };
    const found = new Map<string, FoundItem>();
    const search = await openShopSearch(store, reader, {
      shop,
      address: origin,
      market: null,
      pace: counted,
      keepsLearned,
    });
    const obstacle = await search.search({ keywords: product }, found, { maxPages: 1 }).catch((error) => {
      if (error instanceof Unsearchable || error instanceof UnreadablePage) return error.message;
      throw error;
    });
    return {
      obstacle,
      pages: [...found.values()].map(({ url, title }): Titled => ({ shop, url, title: title ?? '' })),
    };
  }

  async function ask(
    product: string,
    shopName: string,
    mayWrite: boolean,
  ): Promise<z.infer<typeof answerShape>> {
    const oneOff = createOneOff(parts);
    const shops = shopsNamed(shopName, await store.titles.shopsLike(shopName)).slice(0, MAX_SHOPS);
    const [first] = shops;
    if (!first) return unknown(`No page of a shop like "${shopName}" has been read yet.`);

    const indexed = await Promise.all(shops.map(({ id }) => store.titles.pagesWith(id, product)));
    let fitting = pagesFitting(product, indexed.flat());
    if (fitting.length === 0) {
      if (shops.length > 1)
        return unknown(`"${shopName}" may be any of ${shops.map(({ id }) => id).join(', ')}. Name one.`);
      const { pages, obstacle } = await searchFor(product, first, oneOff, mayWrite);
      fitting = pagesFitting(product, pages);
      if (fitting.length === 0)
        return unknown(`No product like "${product}" was found at ${first.id}. ${obstacle ?? ''}`.trim());
    }
    const [page] = fitting;
    if (!page || fitting.length > 1) return { status: 'choices', choices: fitting.slice(0, MAX_CHOICES) };

    const { status, reason, price, tier, ...reading } = await oneOff.read(
      page.url,
      recipeOf(await store.shops.profile(page.shop)),
    );
    if (price === null || tier === null)
      return unknown(`${page.url} gives no price now (${status}). ${reason}`);
    if (
      pagesFitting(product, [{ ...page, title: reading.title ?? '' }]).length === 0 &&
      indexed.flat().includes(page)
    )
      return unknown(`${page.url} now shows another product: ${reading.title}`);
    const ageSeconds = Math.round((store.now().getTime() - reading.observedAt.getTime()) / 1000);
    return { ...reading, status: 'answered', price, tier, shop: page.shop, url: page.url, ageSeconds };
  }

  app.get(
    '/ask',
    {
      schema: {
        tags: ['Prices'],
        summary: "Ask for a product's price at a shop, both loosely named",
        querystring: z.strictObject({
          product: words,
          shop: words,
          q: words.describe('Instead of both: "lemon cake at zingerman\'s".'),
        }),
        response: answers({ 200: answerShape }),
      },
    },
    async ({ query: { q, ...named }, role }) => {
      const { product, shop } = { ...parseQuestion(q ?? ''), ...named };
      if (product && shop) return ask(product, shop, role !== 'read');
      throw fieldProblem(
        400,
        q
          ? { field: 'q', message: 'must name a product and a shop, as in "lemon cake at zingerman\'s"' }
          : { field: product ? 'shop' : 'product', message: 'is required' },
      );
    },
  );
};
