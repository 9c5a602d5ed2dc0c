import { z } from 'zod';
import { Refusal } from '#base/refusal';
import { amount, byId, id, text } from '#base/shapes';
import { action } from '#features/access';
import { marketFor, readingStatus, type Watch, watchShape } from '#features/watches';
import { type Recipe, readingOfResponse } from '#reading/lookup';
import { availabilityShape } from '#reading/rules';
import type { ProfileVersion } from '../profile/profile.js';
import { recipeOf } from '../profile/recipe.js';
import { permitWholeShop } from '../reach.js';
import { pickerDocument } from './picker.js';
import { createTeaching, type TeachingParts } from './teaching.js';

const STYLESHEET_PATIENCE_MS = 6000;

const element = z.number().int().min(1).optional();
const example = z
  .strictObject({
    price: amount.optional().describe('The right price on the page now.'),
    availability: availabilityShape.optional(),
    title: z.string().trim().min(1).max(300).optional(),
    wrongPrice: amount.optional().describe('An amount on the page that is not the price.'),
    snapshot: id.optional().describe('Teaches on that copy of the page, instead of fetching it.'),
    picks: z
      .strictObject({ price: element, availability: element, title: element })
      .optional()
      .describe("The snapshot's elements that hold the values. A value that is left out is read there."),
  })
  .refine(
    ({ price, availability, title, wrongPrice, picks }) =>
      price ?? availability ?? title ?? wrongPrice ?? Object.keys(picks ?? {})[0],
    {
      path: ['price'],
      error: 'give price, availability, title, wrongPrice or picks',
    },
  )
  .refine(({ picks, snapshot }) => !picks || snapshot, {
    path: ['snapshot'],
    error: 'is required with picks',
  });

export const pageAmount = z.object({
  amount: z.string(),
  currency: text,
  text: z.string(),
  element: z.number().nullable(),
});

const outcome = z.object({
  status: readingStatus,
  reason: text,
  price: text,
  currency: text,
  availability: text,
  title: text,
});

export function createTeachingActions(parts: TeachingParts) {
  const { store, reader } = parts;
  const { load, copyOf, download, pace, teach, taughtShop } = createTeaching(parts);

  /** A sheet that cannot be had only makes the view plainer. */
  async function stylesheet(url: string, shop: string, recipe: Recipe): Promise<string> {
    const sheet = await reader.fetchStylesheet(url, { shop, recipe }, pace(STYLESHEET_PATIENCE_MS));
    return sheet instanceof Uint8Array ? Buffer.from(sheet).toString() : '';
  }

  async function beforeAndAfter({ id: watchId, url, label, rules }: Watch, taught: ProfileVersion) {
    const { recipe, page } = await download(await load(watchId));
    const by = async ({ guide }: Recipe) =>
      'bytes' in page
        ? readingOfResponse(200, await reader.run('read', page.bytes, page.options, guide), page.observedAt)
        : page;
    return { watchId, url, label, before: await by(recipe), after: await by(recipeOf(taught, null, rules)) };
  }

  return {
    teachWatch: action(
      {
        role: 'editor',
        of: byId,
        input: example.safeExtend({ scope: z.enum(['watch', 'shop']).default('watch') }),
        output: watchShape,
        isConditional: true,
      },
      async (actor, { id, scope, snapshot, ...said }, _, unchanged) => {
        const onList = await load(id);
        if (scope === 'shop') await permitWholeShop(store, actor, onList.watch.shop);
        unchanged(onList.watch.revision);
        return teach(onList, await copyOf(onList, snapshot), scope, said, unchanged);
      },
    ),

    previewExample: action(
      {
        role: 'editor',
        of: byId,
        input: example.safeExtend({ limit: z.number().int().min(1).max(20).default(5) }),
        output: z.object({
          items: z.array(
            z.object({ watchId: z.string(), url: z.string(), label: text, before: outcome, after: outcome }),
          ),
        }),
      },
      async (actor, { id, limit, snapshot, ...said }) => {
        const onList = await load(id);
        const { shop, pageKey } = onList.watch;
        await permitWholeShop(store, actor, shop);
        const taught = await taughtShop(
          await copyOf(onList, snapshot),
          await store.shops.profile(shop),
          said,
        );
        const others = (await store.shopWatches.sample(shop, limit + 1)).filter(
          (other) => other.pageKey !== pageKey,
        );
        const items = [];
        for (const watch of others.slice(0, limit)) items.push(await beforeAndAfter(watch, taught));
        return { items };
      },
    ),

    takeSnapshot: action(
      {
        role: 'editor',
        of: byId,
        output: z.object({ id: z.string(), viewUrl: z.string(), amounts: z.array(pageAmount) }),
      },
      async (_, { id: watchId }) => {
        const onList = await load(watchId);
        const { shop } = onList.watch;
        const page = await copyOf(onList);
        const recipe = recipeOf(await store.shops.profile(shop), marketFor(onList.watchlist.market, shop));
        const view = await reader.run('viewOf', page.bytes, page.options, recipe.guide);
        const sheets = await Promise.all(view.stylesheetUrls.map((url) => stylesheet(url, shop, recipe)));
        const id = await store.snapshots.put(
          { ...page, watchId, view: pickerDocument(view, sheets) },
          store.now(),
        );
        if (!id)
          throw new Refusal('unusable', 'The page is too large for the picker. Give the price as a value.');
        return { id, viewUrl: `/picker/${id}`, amounts: view.amounts };
      },
    ),
  };
}
