import { z } from 'zod';
import { invalidField } from '#base/refusal';
import { text, words } from '#base/shapes';
import { type Actor, action, holds } from '#features/access';
import { createOneOff, type OneOffParts, recipeOf, shopsReachedBy } from '#features/shops';
import { tier } from '#features/watches';
import { UnreadablePage } from '#reading/lookup';
import { openShopSearch } from '../open-search.js';
import { type FoundItem, Unsearchable } from '../shop-search.js';
import type { DiscoveryStore, KnownShop } from '../store.js';
import { pagesFitting, parseQuestion, shopsNamed, type Titled } from './question.js';

const MAX_CHOICES = 10;
const MAX_SHOPS = 5;
// Learning the search, and a few submissions of it.
const SEARCH_BUDGET = 6;

const named = words(300).optional();

const answerShape = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('answered'),
    price: z.string(),
    currency: text,
    doubts: z.array(z.string()).describe('Why the price is a guess, by name. Empty when it is sure.'),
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

export function createAskActions(parts: OneOffParts & { store: DiscoveryStore }) {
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

  async function ask(product: string, shopName: string, actor: Actor): Promise<z.infer<typeof answerShape>> {
    const oneOff = createOneOff(parts);
    const reached = await shopsReachedBy(store, actor);
    const known = (await store.titles.shopsLike(shopName)).filter(({ id }) => reached?.includes(id) ?? true);
    const shops = shopsNamed(shopName, known).slice(0, MAX_SHOPS);
    const [first] = shops;
    if (!first) return unknown(`No page of a shop like "${shopName}" has been read yet.`);

    const indexed = await Promise.all(
      shops.map(({ id }) => store.titles.pagesWith(id, product, actor.watchlistIds)),
    );
    let fitting = pagesFitting(product, indexed.flat());
    if (fitting.length === 0) {
      if (shops.length > 1)
        return unknown(`"${shopName}" may be any of ${shops.map(({ id }) => id).join(', ')}. Name one.`);
      const { pages, obstacle } = await searchFor(product, first, oneOff, holds(actor, 'editor'));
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

  return {
    ask: action(
      {
        role: 'read',
        input: z.strictObject({
          product: named,
          shop: named,
          q: named.describe('Instead of both: "lemon cake at zingerman\'s".'),
        }),
        output: answerShape,
      },
      async (actor, { q, ...given }) => {
        const { product, shop } = { ...parseQuestion(q ?? ''), ...given };
        if (product && shop) return ask(product, shop, actor);
        throw q
          ? invalidField('q', 'must name a product and a shop, as in "lemon cake at zingerman\'s"')
          : invalidField(product ? 'shop' : 'product', 'is required');
      },
    ),
  };
}
