import { isDeepStrictEqual } from 'node:util';
import { type Download, isSteepFall, readingOfResponse } from '#lookup';
import { type Recipe, recipeOf, revised, type ShopProfile } from '#profiles';
import { ShopBusy } from '#queue';
import type { Listing } from '#store';
import type { Field, Rules, Taught, Teaching } from '#teach';
import { applyReading, requestCheck, type Watch, withRules } from '#watches';
import { recipesOf } from '../worker/recipes.js';
import type { ApiParts } from './parts.js';
import { fieldProblem, found, Problem } from './problem.js';

const PATIENCE_MS = 30_000;

const REFUSALS = {
  nowhere: 'is nowhere on the page',
  'crossed-out': 'is crossed out on the page, so it is a former price',
  'no-locator': 'stands where no locator can tell it from its neighbours; write a selector',
  'unreadable-pick': 'cannot be read from the element that was picked; give it as a value too',
};

/** A watch's page, and how it was asked for: an edit of the URL or the market makes it another page. */
type Copy = Download & { source: string };
const sourceOf = ({ pageKey }: Watch, { requestKey }: Recipe) => `${pageKey} ${requestKey}`;

function accepted(taught: Taught) {
  if ('rules' in taught) return taught;
  const { field, refusal, amounts } = taught;
  const listed = amounts
    .map(({ amount, currency }) => [amount, currency].filter(Boolean).join(' '))
    .join(', ');
  const others = /price/i.test(field)
    ? `. The page has ${listed ? `these amounts: ${listed}` : 'no amounts; it may need a renderer'}.`
    : '';
  const { message, extra } = fieldProblem(422, { field, message: `${REFUSALS[refusal]}${others}` });
  throw new Problem(422, message, { ...extra, amounts });
}

/** A watch's own rules, without what its shop has just been taught. */
function handedOver(own: Rules | null, fields: Field[]): Rules | null {
  const without = <T extends object>(all: T) =>
    Object.fromEntries(Object.entries(all).filter(([field]) => !fields.includes(field as Field)));
  return (
    own && {
      selectors: without(own.selectors),
      taught: without(own.taught),
      avoid: fields.includes('price') ? [] : own.avoid,
    }
  );
}

export function createTeaching({
  store,
  queues,
  reader,
  relay,
}: Pick<ApiParts, 'store' | 'queues' | 'reader' | 'relay'>) {
  const pace = (patienceMs = PATIENCE_MS) =>
    queues.paceFor({ urgent: true, patienceMs, deadlineMs: Date.now() + patienceMs });

  const recipeFor = async ({ watch, watchlist }: Listing) =>
    recipeOf(await store.shops.profile(watch.shop), watchlist.market, watch.rules);

  async function download(listing: Listing) {
    const recipe = await recipeFor(listing);
    return { recipe, page: await reader.download(listing.watch.canonicalUrl, recipe, pace()) };
  }

  /** The watch's page: as the picker showed it, or else as it is now. */
  async function pageOf(listing: Listing, snapshotId?: string): Promise<Copy> {
    if (snapshotId) {
      const snapshot = await store.snapshots.get(snapshotId, new Date());
      const source = sourceOf(listing.watch, await recipeFor(listing));
      if (snapshot?.watchId === listing.watch.id && snapshot.source === source) return snapshot;
      throw fieldProblem(422, {
        field: 'snapshot',
        message: 'has expired, or is of another watch, URL or market; load the page again',
      });
    }
    const { recipe, page } = await download(listing);
    if ('bytes' in page) return { ...page, source: sourceOf(listing.watch, recipe) };
    throw new Problem(422, `The page cannot be had (${page.status}). ${page.reason}`);
  }

  const learn = async (
    { bytes, options }: Download,
    shop: ShopProfile,
    own: Rules | null,
    scope: 'own' | 'shop',
    teaching: Teaching,
  ) =>
    accepted(
      await reader.run('teach', bytes, options, { guide: recipeOf(shop, null, own).guide, scope, teaching }),
    );

  /** Like `teachShop`, it returns what gives the watch's own rules, from the watch as it is by then. */
  async function teachWatch(watch: Watch, page: Download, teaching: Teaching) {
    const { rules } = await learn(page, await store.shops.profile(watch.shop), watch.rules, 'own', teaching);
    return (current: Watch) => {
      if (current.pageKey === watch.pageKey && isDeepStrictEqual(current.rules, watch.rules)) return rules;
      throw new Problem(409, "The watch's URL or rules have changed meanwhile. Give the example again.");
    };
  }

  async function teachShop(watch: Watch, page: Download, teaching: Teaching) {
    let fields: Field[] = [];
    await store.shops.modify(watch.shop, async (shop) => {
      const learned = await learn(page, shop, null, 'shop', teaching);
      fields = learned.fields;
      return revised(shop, { ...shop.profile, ...learned.rules }, 'example', new Date());
    });
    return ({ shop, rules }: Watch) => (shop === watch.shop ? handedOver(rules, fields) : rules);
  }

  /** A watch takes no reading that is older than its own, such as a second one of the picker's copy. */
  async function newerCopy(listing: Listing, copy: Copy): Promise<Copy | null> {
    if (copy.observedAt > (listing.watch.observedAt ?? 0)) return copy;
    // The example is saved by now, and the check that is requested will show it.
    return pageOf(listing).catch((error) => {
      if (error instanceof Problem || error instanceof ShopBusy) return null;
      throw error;
    });
  }

  /** Takes the example's own bytes as a check, so that the correction shows at once. */
  async function reread(id: string, copy: Copy, namesPrice: boolean) {
    const listing = found(await store.watches.load(id), 'watch');
    const page = await newerCopy(listing, copy);
    if (!page) return listing.watch;
    const { bytes, options, observedAt, source } = page;
    const isVouchedFor = namesPrice && page === copy;
    const { recipe, formerGuide } = await recipesOf(
      store.shops,
      listing,
      await store.shops.profile(listing.watch.shop),
    );
    const result = await reader.run('read', bytes, options, recipe.guide, formerGuide);
    const reading = readingOfResponse(200, result, observedAt);
    const { latest } = listing.watch;
    const isCorrection = result.former && result.former.price !== reading.price;
    // A steep fall at the shop waits for the check that fetches it twice.
    if (
      !isVouchedFor &&
      !isCorrection &&
      latest &&
      isSteepFall(reading, [{ amount: latest.price, currency: latest.currency }])
    )
      return listing.watch;
    const answer = { ...reading, tier: 'scratch' as const, former: result.former, recipe };
    const applied = await store.watches.modify(id, (watch, list) =>
      sourceOf(watch, recipe) === source ? applyReading(watch, list, answer, new Date()) : null,
    );
    return found(applied, 'watch');
  }

  return {
    pace,
    download,
    pageOf,

    /** The shop as it would be after the example. */
    async taughtShop(page: Download, shop: ShopProfile, teaching: Teaching): Promise<ShopProfile> {
      const { rules } = await learn(page, shop, null, 'shop', teaching);
      return revised(shop, { ...shop.profile, ...rules }, 'example', new Date()) ?? shop;
    },

    async teach({ watch }: Listing, page: Copy, scope: 'watch' | 'shop', teaching: Teaching) {
      const ownAfter = await (scope === 'watch' ? teachWatch : teachShop)(watch, page, teaching);
      await store.watches.modify(watch.id, (current, list) =>
        requestCheck(withRules(current, ownAfter(current), list, new Date()), list, new Date()),
      );
      const after = await reread(watch.id, page, (teaching.price ?? teaching.picks?.price) !== undefined);
      await relay(after);
      return after;
    },
  };
}
