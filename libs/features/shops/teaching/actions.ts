import { z } from 'zod';
import { currentRecipe } from '#checks';
import { readingOfResponse } from '#lookup';
import { type Recipe, recipeOf } from '#profiles';
import { ShopBusy } from '#queue';
import { shopOf } from '#urls';
import { type Watch, withRules } from '#watches';
import { forEditors } from '../../../../apps/api/access.js';
import type { Routes } from '../../../../apps/api/parts.js';
import { found, Problem, pageAmount } from '../../../../apps/api/problem.js';
import { amount, answers, byId, id, status, text } from '../../../base/shapes/fields.js';
import { availability } from '../../watches/rule-shapes.js';
import { watchShape } from '../../watches/shapes.js';
import { pickerDocument } from './picker.js';
import { createTeaching } from './teaching.js';

const tags = ['Teaching'];
const STYLESHEET_PATIENCE_MS = 6000;

const element = z.number().int().min(1).optional();
const example = z
  .strictObject({
    price: amount.optional().describe('The right price on the page now.'),
    availability: availability.optional(),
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

const outcome = z.object({
  status,
  reason: text,
  price: text,
  currency: text,
  availability: text,
  title: text,
});

export const exampleRoutes: Routes = async (app, parts) => {
  const { store, reader } = parts;
  const teaching = createTeaching(parts);
  const { listingOf } = teaching;

  app.put(
    '/watches/:id/example',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Teach the right price, availability or title, or mark a price as wrong',
        description: "A value that is nowhere on the page gets a 422, with the page's `amounts`.",
        params: byId,
        body: example.safeExtend({ scope: z.enum(['watch', 'shop']).default('watch') }),
        response: answers({ 200: watchShape }),
      },
    },
    async ({ params, body: { scope, snapshot, ...said } }) => {
      const listing = await listingOf(params.id);
      return teaching.teach(listing, await teaching.pageOf(listing, snapshot), scope, said);
    },
  );

  app.delete(
    '/watches/:id/example',
    {
      config: forEditors,
      schema: {
        tags,
        summary: "Forget a watch's own examples and selector",
        params: byId,
        response: answers({ 200: watchShape }),
      },
    },
    async ({ params }) =>
      found(
        await store.watches.modify(params.id, (watch, list) => withRules(watch, null, list, store.now())),
        'watch',
      ),
  );

  app.post(
    '/watches/:id/example/preview',
    {
      config: forEditors,
      schema: {
        tags,
        summary: "Read some of the shop's other watches as they would be read after an example",
        description: "Nothing is saved. Each page takes one of the shop's turns.",
        params: byId,
        body: example.safeExtend({ limit: z.number().int().min(1).max(20).default(5) }),
        response: answers({
          200: z.object({
            items: z.array(
              z.object({
                watchId: z.string(),
                url: z.string(),
                label: text,
                before: outcome,
                after: outcome,
              }),
            ),
          }),
        }),
      },
    },
    async ({ params, body: { limit, snapshot, ...said } }) => {
      const listing = await listingOf(params.id);
      const { shop, pageKey } = listing.watch;
      const taught = await teaching.taughtShop(
        await teaching.pageOf(listing, snapshot),
        await store.shops.profile(shop),
        said,
      );

      async function bothWays(watch: Watch) {
        const { recipe, page } = await teaching.download(await listingOf(watch.id));
        if (!('bytes' in page)) return { before: page, after: page };
        const by = async ({ guide }: Recipe) =>
          readingOfResponse(200, await reader.run('read', page.bytes, page.options, guide), page.observedAt);
        return { before: await by(recipe), after: await by(recipeOf(taught, null, watch.rules)) };
      }
      const others = (await store.shopWatches.sample(shop, limit + 1)).filter(
        (other) => other.pageKey !== pageKey,
      );
      const items = [];
      for (const watch of others.slice(0, limit))
        items.push({ watchId: watch.id, url: watch.url, label: watch.label, ...(await bothWays(watch)) });
      return { items };
    },
  );

  app.post(
    '/watches/:id/snapshots',
    {
      config: forEditors,
      schema: {
        tags,
        summary: "Fetch a watch's page for the picker",
        description: 'The copy is kept for 30 minutes. `viewUrl` shows it in a sandbox, and needs no token.',
        params: byId,
        response: answers({
          201: z.object({ id: z.string(), viewUrl: z.string(), amounts: z.array(pageAmount) }),
        }),
      },
    },
    async ({ params }, reply) => {
      const listing = await listingOf(params.id);
      const { watch } = listing;
      const page = await teaching.pageOf(listing);
      const { recipe } = currentRecipe(
        { ...listing, watch: { ...watch, rules: null } },
        await store.shops.profile(watch.shop),
      );
      const view = await reader.run('viewOf', page.bytes, page.options, recipe.guide);

      // A sheet that cannot be had only makes the view plainer.
      async function stylesheet(url: string): Promise<string> {
        const { proxy, ignoreRobots = false } = recipe.request;
        const request = { proxy, ignoreRobots: ignoreRobots && shopOf(url) === watch.shop };
        const sheet = await reader
          .download(url, { ...recipe, request }, teaching.pace(STYLESHEET_PATIENCE_MS))
          .catch((error) => {
            if (error instanceof ShopBusy) return null;
            throw error;
          });
        return sheet && 'bytes' in sheet && sheet.options.contentType?.includes('css')
          ? Buffer.from(sheet.bytes).toString()
          : '';
      }
      const document = pickerDocument(view, await Promise.all(view.stylesheetUrls.map(stylesheet)));
      const id = await store.snapshots.put({ ...page, watchId: watch.id, view: document }, store.now());
      if (!id) throw new Problem(422, 'The page is too large for the picker. Give the price as a value.');
      return reply.code(201).send({ id, viewUrl: `/picker/${id}`, amounts: view.amounts });
    },
  );
};
