import { type DiscoveryStore, gramsOf, indexTermsOf, type KnownShop, shopNameOf } from '#features/discovery';
import { addressOf } from '#features/watches';
import type { TitleIndex } from '#reading/lookup';
import { batched } from './batch.js';
import type { Collections } from './collections.js';
import { fromStored } from './documents.js';
import { ofLists } from './owners.js';

const KEPT_MS = 90 * 86_400_000;
const MAX_SHOPS = 200;
const MAX_PAGES = 200;
const RARITY_PROBE = 1000;
const PROBED_TERMS = 8;

/** The index by which a question finds a page of the social store: the shops' names, and the pages' titles. */
export function createTitles(
  { titles, shopNames, watches }: Collections,
  now: () => Date,
): DiscoveryStore['titles'] & TitleIndex {
  const nameShop = (shop: string, url: string, siteName: string | null) => {
    const names = [...new Set([shopNameOf(shop), shopNameOf(siteName ?? '')])].filter(Boolean);
    const fields = { names, grams: [...new Set(names.flatMap(gramsOf))], origin: new URL(url).origin };
    return {
      updateOne: {
        filter: { _id: shop },
        update: siteName ? { $set: fields } : { $setOnInsert: fields },
        upsert: true,
      },
    };
  };

  const put = batched(async (pages: readonly { url: string; title: string; siteName: string | null }[]) => {
    const expiresAt = new Date(now().getTime() + KEPT_MS);
    const located = pages.map((page) => ({ ...page, ...addressOf(page.url) }));
    const rows = located.map(({ pageKey: _id, shop, url, title }) => ({
      replaceOne: {
        filter: { _id },
        replacement: { shop, url, title, terms: indexTermsOf(title), length: title.length, expiresAt },
        upsert: true,
      },
    }));
    const shops = new Map(located.map(({ shop, url, siteName }) => [shop, nameShop(shop, url, siteName)]));
    await Promise.all([
      titles.bulkWrite(rows, { ordered: false }),
      shopNames.bulkWrite([...shops.values()], { ordered: false }),
    ]);
    return pages.map(() => undefined);
  });

  return {
    put,

    async remove(url) {
      await titles.deleteOne({ _id: addressOf(url).pageKey });
    },

    async addShop(shop, url) {
      await shopNames.bulkWrite([nameShop(shop, url, null)]);
    },

    async shopsLike(written) {
      const name = shopNameOf(written);
      if (!name) return [];
      const stems = [...name].map((_, at) => name.slice(0, at + 1));
      const starting = [{ names: { $in: stems } }, { names: { $gte: name, $lt: `${name}\uffff` } }].map(
        ({ names }) => shopNames.find({ names: { $elemMatch: names } }, { limit: MAX_SHOPS }).toArray(),
      );
      const grams = gramsOf(name);
      const near = shopNames
        .aggregate<KnownShop & { _id: string }>([
          { $match: { grams: { $in: grams } } },
          { $set: { shared: { $size: { $setIntersection: ['$grams', grams] } } } },
          { $sort: { shared: -1 } },
          { $limit: MAX_SHOPS },
        ])
        .toArray();
      const found = (await Promise.all([...starting, near])).flat().map(fromStored);
      return [...new Map(found.map((shop) => [shop.id, shop])).values()];
    },

    async pagesWith(shop, product, watchlistIds) {
      const terms = indexTermsOf(product);
      const probes = terms.slice(0, PROBED_TERMS).map(async (term) => ({
        term,
        pages: await titles.countDocuments({ shop, terms: term }, { limit: RARITY_PROBE }),
      }));
      // The index serves one word, so it should be the rarest.
      const [rarest] = (await Promise.all(probes)).sort((first, second) => first.pages - second.pages);
      if (!rarest) return [];
      const filter = { shop, terms: rarest.term, $expr: { $setIsSubset: [{ $literal: terms }, '$terms'] } };
      const pages = await titles.find(filter, { sort: { length: 1 }, limit: MAX_PAGES }).toArray();
      if (!watchlistIds) return pages;
      const watched = await watches.distinct('pageKey', {
        ...ofLists(watchlistIds),
        pageKey: { $in: pages.map(({ _id }) => _id) },
      });
      return pages.filter(({ _id }) => watched.includes(_id));
    },
  };
}
