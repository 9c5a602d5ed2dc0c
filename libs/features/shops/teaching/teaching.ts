import { isDeepStrictEqual } from 'node:util';
import { compareAmounts } from '#base/money';
import { conflict, faultyFields, found, Refusal, unusableField } from '#base/refusal';
import type { Unchanged } from '#features/access';
import {
  type CheckWatches,
  confirming,
  currentRecipe,
  disowned,
  LEASE_MS,
  planned,
  type Recipes,
  requestCheck,
  type Watch,
  type Watchlist,
  type WatchOnList,
  withRules,
} from '#features/watches';
import { type PaceFor, ShopBusy } from '#reading/fetch';
import type { Taught, Teaching } from '#reading/locators';
import type { Download, PageReader } from '#reading/lookup';
import type { Field, Rules } from '#reading/rules';
import { type ProfileVersion, revised } from '../profile/profile.js';
import { recipeOf, recipesOf } from '../profile/recipe.js';
import type { ShopStore } from '../store.js';

const PATIENCE_MS = 30_000;

const REFUSALS = {
  nowhere: 'is nowhere on the page',
  'crossed-out': 'is crossed out on the page, so it is a former price',
  'no-locator': 'stands where no locator can tell it from its neighbours; write a selector',
  'unreadable-pick': 'cannot be read from what was picked; say what it means too',
};

/** A watch's page, and how it was asked for: an edit of the URL or the market makes it another page. */
type Copy = Download & { source: string };
const sourceOf = ({ way, recipe }: Recipes) => `${way.url} ${recipe.requestKey}`;

function accepted(taught: Taught) {
  if ('rules' in taught) return taught;
  const { field, refusal, amounts } = taught;
  const listed = amounts
    .map(({ amount, currency }) => [amount, currency].filter(Boolean).join(' '))
    .join(', ');
  const others = /price/i.test(field)
    ? `. The page has ${listed ? `these amounts: ${listed}` : 'no amounts; it may need a browser'}.`
    : '';
  throw faultyFields('unusable', [{ field, message: `${REFUSALS[refusal]}${others}` }], { amounts });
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

/** Whether the price under review is the one that a person has just given, however strange it is. */
const isTaught = ({ review, latest, status }: Watch, { price, picks }: Teaching) =>
  review && latest && status === 'ok' && (price ? compareAmounts(price, latest.price) === 0 : picks?.price);

export interface TeachingParts {
  store: ShopStore;
  queues: { paceFor: PaceFor };
  reader: PageReader;
  checkWatches: CheckWatches;
}

export function createTeaching({ store, queues, reader, checkWatches }: TeachingParts) {
  const pace = (patienceMs = PATIENCE_MS) =>
    queues.paceFor({ urgent: true, patienceMs, deadlineMs: Date.now() + patienceMs });

  const load = async (id: string) => found(await store.watches.load(id), 'watch');
  const recipeFor = async (onList: WatchOnList) =>
    currentRecipe(onList, recipesOf(await store.shops.profile(onList.watch.shop)));

  async function download(onList: WatchOnList) {
    const recipes = await recipeFor(onList);
    return { ...recipes, page: await reader.downloadShown(recipes.way.url, recipes.recipe, pace()) };
  }

  /** The watch's page: as the picker showed it, or else as it is now. */
  async function copyOf(onList: WatchOnList, snapshotId?: string): Promise<Copy> {
    if (snapshotId) {
      const snapshot = await store.snapshots.get(snapshotId, store.now());
      const source = sourceOf(await recipeFor(onList));
      if (snapshot?.watchId === onList.watch.id && snapshot.source === source) return snapshot;
      throw unusableField(
        'snapshot',
        'has expired, or is of another watch, URL or market; load the page again',
      );
    }
    const { page, ...recipes } = await download(onList);
    if ('bytes' in page) return { ...page, source: sourceOf(recipes) };
    throw new Refusal('unusable', `The page cannot be had (${page.status}). ${page.reason}`);
  }

  const learn = async (
    { bytes, options }: Download,
    shop: ProfileVersion,
    own: Rules | null,
    scope: 'own' | 'shop',
    teaching: Teaching,
  ) =>
    accepted(
      await reader.run('teach', bytes, options, { guide: recipeOf(shop, null, own).guide, scope, teaching }),
    );

  /** Like `teachShop`, it returns what gives the taught watch, from the watch as it is by then. */
  async function teachWatch(watch: Watch, page: Download, teaching: Teaching) {
    const { rules } = await learn(page, await store.shops.profile(watch.shop), watch.rules, 'own', teaching);
    return (current: Watch) => {
      if (current.pageKey === watch.pageKey && isDeepStrictEqual(current.rules, watch.rules))
        return withRules(current, rules, store.now());
      throw conflict("The watch's URL or rules have changed meanwhile. Give the example again.");
    };
  }

  async function teachShop(watch: Watch, page: Download, teaching: Teaching) {
    let fields: Field[] = [];
    let version: number | null = null;
    await store.shops.modify(watch.shop, async (shop) => {
      const learned = await learn(page, shop, null, 'shop', teaching);
      fields = learned.fields;
      const taught = revised(shop, { ...shop.profile, ...learned.rules }, 'example', store.now());
      version = taught?.version ?? null;
      return taught;
    });
    return (current: Watch) =>
      current.shop === watch.shop
        ? withRules(current, handedOver(current.rules, fields), store.now(), version)
        : current;
  }

  /** Checks the watch without waiting for a worker, so that a correction shows at once. */
  async function checkNow(id: string, edit = (watch: Watch, _: Watchlist) => watch): Promise<Watch> {
    // Leased from the start: a worker's reading beside this one would pass for the later one that news waits for.
    const wakeAt = new Date(store.now().getTime() + LEASE_MS);
    await store.watches.modify(id, (watch, list) => ({
      ...requestCheck(edit(watch, list), list, store.now()),
      wakeAt,
    }));
    const onList = await load(id);
    // What the check finds is not the person's doing.
    await store.audit
      .during(null, () => checkWatches([onList], () => pace()))
      .catch((error) => {
        if (!(error instanceof ShopBusy)) throw error;
        // The request stands, and a worker will see to it.
        return store.watches.modify(id, planned);
      });
    return (await load(id)).watch;
  }

  /** Where the shop has changed its price too, that takes a second request. */
  async function reread(id: string, edit: Parameters<typeof checkNow>[1]): Promise<Watch> {
    const after = await checkNow(id, edit);
    return after.unconfirmed ? checkNow(id) : after;
  }

  return {
    pace,
    reread,
    load,
    download,
    copyOf,
    checkNow,

    /** The shop as it would be after the example. */
    async taughtShop(page: Download, shop: ProfileVersion, teaching: Teaching): Promise<ProfileVersion> {
      const { rules } = await learn(page, shop, null, 'shop', teaching);
      return revised(shop, { ...shop.profile, ...rules }, 'example', store.now()) ?? shop;
    },

    async teach(
      { watch }: WatchOnList,
      page: Download,
      scope: 'watch' | 'shop',
      teaching: Teaching,
      unchanged: Unchanged,
    ) {
      const { wrongPrice } = teaching;
      const taught = await (scope === 'watch' ? teachWatch : teachShop)(watch, page, teaching);
      const checked = await reread(watch.id, (current, list) => {
        // By now the shop has been taught, which a refusal would deny.
        if (scope === 'watch') unchanged(current.revision);
        return wrongPrice ? disowned(taught(current), wrongPrice, list, store.now()) : taught(current);
      });
      if (scope === 'shop') await store.shopWatches.recheck(watch.shop, 'all', store.now(), watch.id);
      return isTaught(checked, teaching)
        ? found(await store.watches.modify(watch.id, confirming(checked.latest?.price)), 'watch')
        : checked;
    },
  };
}
