import { type Download, isSteepFall, readingOfResponse } from '#lookup';
import { recipeOf, revised, type ShopProfile } from '#profiles';
import type { Listing } from '#store';
import type { Field, Rules, Taught, Teaching } from '#teach';
import { applyReading, requestCheck, withRules } from '#watches';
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

  async function download({ watch, watchlist }: Listing) {
    const recipe = recipeOf(await store.shops.profile(watch.shop), watchlist.market, watch.rules);
    return { recipe, page: await reader.download(watch.canonicalUrl, recipe, pace()) };
  }

  /** The watch's page: as the picker showed it, or else as it is now. */
  async function pageOf(listing: Listing, snapshotId?: string): Promise<Download> {
    if (snapshotId) {
      const snapshot = await store.snapshots.get(snapshotId, new Date());
      if (snapshot?.watchId === listing.watch.id) return snapshot;
      throw fieldProblem(422, {
        field: 'snapshot',
        message: 'has expired, or is of another watch; load the page again',
      });
    }
    const { page } = await download(listing);
    if ('bytes' in page) return page;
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

  /** Takes the example's own bytes as a check, so that the correction shows at once. */
  async function reread(id: string, { bytes, options, observedAt }: Download, isVouchedFor: boolean) {
    const listing = found(await store.watches.load(id), 'watch');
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
    return found(
      await store.watches.modify(id, (watch, list) => applyReading(watch, list, answer, new Date())),
      'watch',
    );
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

    async teach({ watch }: Listing, page: Download, scope: 'watch' | 'shop', teaching: Teaching) {
      let own = watch.rules;
      if (scope === 'watch') {
        own = (await learn(page, await store.shops.profile(watch.shop), own, 'own', teaching)).rules;
      } else {
        await store.shops.modify(watch.shop, async (shop) => {
          const { rules, fields } = await learn(page, shop, null, 'shop', teaching);
          own = handedOver(watch.rules, fields);
          return revised(shop, { ...shop.profile, ...rules }, 'example', new Date());
        });
      }
      await store.watches.modify(watch.id, (one, list) =>
        requestCheck(withRules(one, own, list, new Date()), list, new Date()),
      );
      const after = await reread(watch.id, page, (teaching.price ?? teaching.picks?.price) !== undefined);
      await relay(after);
      return after;
    },
  };
}
