import { setImmediate } from 'node:timers/promises';
import { shopOf } from '#base/urls';
import { OWN_ACTOR } from '#features/access';
import { type Proposal, proposalId, watchFor } from '#features/discovery';
import type { Watchlist } from '#features/watches';
import type { Assortment, Item } from './assortment.js';
import { type Found, matchesOf, settled } from './match/match.js';
import { createRange } from './match/range.js';
import type { AssortmentStore } from './store.js';

const PRODUCTS_AT_ONCE = 1000;
const ACCEPTED_AT_ONCE = 100;

type Matched = Found<Item> & { productId: string };
type Links = Awaited<ReturnType<AssortmentStore['ranges']['linksAt']>>;

/** By item, our products that it stands for: those that it is watched for, and its matches that nobody has rejected. */
function productsByItem(items: Item[], matches: Matched[], { watches }: Links): Map<string, string[]> {
  const watched = new Map<string, string[]>();
  for (const { canonicalUrl, productId } of watches)
    if (productId) watched.set(canonicalUrl, [...(watched.get(canonicalUrl) ?? []), productId]);
  const byItem = new Map<string, string[]>();
  for (const { item, productId } of matches) byItem.set(item.id, [...(byItem.get(item.id) ?? []), productId]);
  const matched = new Set(matches.map(({ productId }) => productId));
  for (const { id, url, sharesPage } of items) {
    // A watch of a page with variants is that of the matched one, and without a match could be any.
    const ofPage = (watched.get(url.split('?', 1)[0] ?? '') ?? []).filter((one) => !matched.has(one));
    const ofItem = sharesPage ? [] : (watched.get(url) ?? []);
    byItem.set(id, [...new Set([...(byItem.get(id) ?? []), ...ofItem, ...ofPage])].sort());
  }
  return byItem;
}

/** Matches a list's products against a range. A product that is watched at the shop, or has an open proposal there, gets no new one. */
export async function proposeMatches(store: AssortmentStore, assortment: Assortment, watchlist: Watchlist) {
  const [range, items, shops] = [createRange<Item>(), [] as Item[], new Map<string, number>()];
  for await (const item of store.ranges.itemsOf(assortment.id)) {
    const shop = shopOf(item.url);
    shops.set(shop, (shops.get(shop) ?? 0) + 1);
    range.add(item);
    items.push(item);
  }
  const links = await store.ranges.linksAt(watchlist.id, [...shops.keys()]);
  const earlier = new Map(links.proposals.map((proposal) => [proposal.id, proposal]));
  const idOf = ({ productId, item }: Matched) => proposalId(productId, item.url);

  const found: Matched[] = [];
  for (let cursor: string | null = null, isLast = false; !isLast; ) {
    const products = await store.products.after(watchlist.id, null, cursor, PRODUCTS_AT_ONCE);
    for (const product of products) {
      const isRejected = (item: Item) => earlier.get(proposalId(product.id, item.url))?.status === 'rejected';
      for (const match of matchesOf(product, range, isRejected))
        found.push({ ...match, productId: product.id });
      // Checks in this process go on meanwhile.
      await setImmediate();
    }
    [cursor, isLast] = [products.at(-1)?.id ?? null, products.length < PRODUCTS_AT_ONCE];
  }
  const matches = settled(found);
  const byItem = productsByItem(items, matches, links);
  await store.ranges.setProducts(
    items.flatMap(({ id, productIds }) =>
      `${byItem.get(id)}` === `${productIds}` ? [] : { id, productIds: byItem.get(id) ?? [] },
    ),
  );

  const current = new Set(matches.map(idOf));
  const open = links.proposals.filter(({ status }) => status === 'proposed');
  const outdated = new Set(
    open.filter(({ id, discoveryId }) => discoveryId === assortment.id && !current.has(id)),
  );
  await store.ranges.withdraw([...outdated].map(({ id }) => id));
  const served = new Set(
    [...links.watches, ...open.filter((one) => !outdated.has(one))].map(({ productId }) => productId),
  );
  const proposals = matches
    .filter(({ productId }) => !served.has(productId))
    .map((match): Proposal => {
      const { item, productId, score, basis, reason, isUnsure, otherColour = false } = match;
      const { price, currency, url, image, sharesPage: isVariant = false } = item;
      return {
        ...{ productId, score, basis, reason, isUnsure, otherColour, price, currency, url, image, isVariant },
        id: idOf(match),
        title:
          item.variant && !item.title.includes(item.variant) ? `${item.title} - ${item.variant}` : item.title,
        shop: shopOf(url),
        watchlistId: watchlist.id,
        discoveryId: assortment.id,
        itemId: item.id,
        status: 'proposed',
        watchId: null,
        createdAt: store.now(),
      };
    });
  // Someone has deleted the watch of these, so they are asked again, and not accepted by themselves.
  const lapsed = proposals.filter(({ id }) => earlier.get(id)?.status === 'accepted');
  for (const { id } of lapsed)
    await store.proposals.decide(id, { status: 'proposed', watchId: null, discoveryId: assortment.id });
  const added = await store.proposals.add(proposals);

  let accepted = 0;
  const sure = assortment.autoAccept
    ? added.filter(({ basis, isUnsure }) => basis === 'gtin' && !isUnsure)
    : [];
  async function accept(proposal: Proposal) {
    const watched = await watchFor(store, OWN_ACTOR, watchlist, proposal);
    if (!watched) return;
    await store.proposals.decide(proposal.id, { status: 'accepted', ...watched });
    accepted += 1;
  }
  const author = { kind: 'range', id: assortment.id, name: `Range of ${assortment.shop}` } as const;
  await store.audit.during({ author, action: 'acceptMatches' }, async () => {
    while (sure.length > 0) await Promise.all(sure.splice(0, ACCEPTED_AT_ONCE).map(accept));
  });
  const [shop = assortment.shop] = [...shops].sort((a, b) => b[1] - a[1])[0] ?? [];
  return { shop, proposed: added.length + lapsed.length - accepted, accepted };
}
