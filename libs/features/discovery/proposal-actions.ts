import { z } from 'zod';
import { bestOfEach, PROPOSAL_STATUSES, type Proposal } from '#discoveries';
import { editWatch, type Watchlist } from '#watches';
import { forEditors, type Role } from '../../../apps/api/access.js';
import type { Routes } from '../../../apps/api/parts.js';
import { fieldProblem, found } from '../../../apps/api/problem.js';
import { answers, byId, id, listOf, paging } from '../../base/shapes/fields.js';
import { addWatches } from '../watches/actions/add-watches.js';
import { proposalShape } from './shapes.js';

const tags = ['Discovery'];
const BATCH_SIZE = 1000;
const filters = { productId: id.optional(), minScore: z.coerce.number().min(0).max(1).optional() };

export const proposalRoutes: Routes = async (app, { store, relay }) => {
  const watchlistOf = async (watchlistId: string) =>
    found(await store.watchlists.get(watchlistId), 'watchlist');

  /** False if the page is another product's competitor already. */
  async function accept(
    watchlist: Watchlist,
    { id: proposalId, url, productId }: Proposal,
    role: Role,
  ): Promise<boolean> {
    const [added] = await addWatches(store, watchlist, [{ url, productId }], role);
    const watch = await store.watches.modify(added?.watch.id ?? '', (one, list) =>
      one.productId ? null : editWatch(one, { productId }, list, store.now()),
    );
    if (watch?.productId !== productId) return false;
    await relay(watch);
    await store.proposals.decide(proposalId, { status: 'accepted', watchId: watch.id });
    return true;
  }

  app.get(
    '/watchlists/:id/proposals',
    {
      schema: {
        tags,
        summary: "List proposed matches, each product's together",
        params: byId,
        querystring: paging.extend({ ...filters, status: z.enum(PROPOSAL_STATUSES).default('proposed') }),
        response: answers({ 200: listOf(proposalShape) }),
      },
    },
    async ({ params, query: { limit, cursor, ...filter } }) => {
      const { items, next } = await store.proposals.list(
        { ...filter, watchlistId: (await watchlistOf(params.id)).id },
        { limit, cursor },
      );
      const products = await store.products.getMany(items.map(({ productId }) => productId));
      return {
        items: items.map((item) => ({
          ...item,
          product: products.find((one) => one.id === item.productId) ?? null,
        })),
        next,
      };
    },
  );

  app.post(
    '/watchlists/:id/proposals/decisions',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Accept or reject proposals',
        description:
          'An accepted one becomes a watch of its product. A rejected one is not proposed again, but can still be accepted by its id.',
        params: byId,
        body: z
          .strictObject({
            decision: z.enum(['accept', 'reject']),
            ids: z.array(id).max(BATCH_SIZE).optional(),
            filter: z
              .strictObject(filters)
              .optional()
              .describe(
                'Instead of `ids`: all open ones that match. Of several for one product at one shop, only the best is accepted, and none if the product is watched there.',
              ),
          })
          .refine(({ ids, filter }) => !ids !== !filter, {
            path: ['ids'],
            error: 'give either ids or filter',
          }),
        response: answers({
          200: z.object({
            decided: z.number(),
            conflicts: z
              .array(z.string())
              .describe("Those whose page is another product's watch. They stay open."),
          }),
        }),
      },
    },
    async ({ params, role, body: { decision, ids, filter } }) => {
      const watchlist = await watchlistOf(params.id);
      const which = {
        ...filter,
        ids,
        watchlistId: watchlist.id,
        status: ids ? undefined : ('proposed' as const),
      };
      const listed: Proposal[] = [];
      for (let cursor: string | null = ''; cursor !== null; ) {
        const { items, next } = await store.proposals.list(which, { limit: BATCH_SIZE, cursor });
        listed.push(...items);
        cursor = next;
      }
      const unknown = ids?.find((one) => !listed.some((proposal) => proposal.id === one));
      if (unknown)
        throw fieldProblem(422, { field: 'ids', message: `"${unknown}" is no proposal of this watchlist` });
      const open = listed.filter(({ status }) => status !== 'accepted');
      const chosen =
        decision === 'accept' && filter
          ? bestOfEach(open, await store.watches.ofProducts(open.map(({ productId }) => productId)))
          : open;
      const conflicts: string[] = [];
      for (let from = 0; from < chosen.length; from += BATCH_SIZE / 10) {
        const decisions = chosen.slice(from, from + BATCH_SIZE / 10).map(async (proposal) => {
          if (decision === 'reject')
            await store.proposals.decide(proposal.id, { status: 'rejected', watchId: null });
          else if (!(await accept(watchlist, proposal, role))) conflicts.push(proposal.id);
        });
        await Promise.all(decisions);
      }
      return { decided: chosen.length - conflicts.length, conflicts };
    },
  );
};
