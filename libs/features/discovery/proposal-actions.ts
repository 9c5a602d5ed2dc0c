import { z } from 'zod';
import { allOf, MAX_LIMIT, mapListed } from '#base/paging';
import { unusableField } from '#base/refusal';
import { byId, id, listOf, paging } from '#base/shapes';
import { type Actor, action } from '#features/access';
import { addWatches, editWatch, type Watchlist, watchlistOf } from '#features/watches';
import { bestOfEach, type Proposal } from './discovery.js';
import { proposalShape } from './shapes.js';
import type { DiscoveryStore } from './store.js';

const DECIDED_AT_ONCE = 100;

const filters = { productId: id.optional(), minScore: z.coerce.number().min(0).max(1).optional() };

const decisionRequest = z
  .strictObject({
    decision: z.enum(['accept', 'reject']),
    ids: z.array(id).max(MAX_LIMIT).optional(),
    filter: z
      .strictObject(filters)
      .optional()
      .describe(
        'Instead of `ids`: all open ones that match. Of several for one product at one shop, only the best is accepted, and none if the product is watched there.',
      ),
  })
  .refine(({ ids, filter }) => !ids !== !filter, { path: ['ids'], error: 'give either ids or filter' });

export function createProposalActions({ store }: { store: DiscoveryStore }) {
  /** False if the page is another product's competitor already. */
  async function accept(
    actor: Actor,
    watchlist: Watchlist,
    { id, url, productId }: Proposal,
  ): Promise<boolean> {
    const [added] = await addWatches(store, actor, watchlist, [{ url, productId }]);
    const watch = await store.watches.modify(added?.watch.id ?? '', (one, list) =>
      one.productId ? null : editWatch(one, { productId }, list, store.now()),
    );
    if (watch?.productId !== productId) return false;
    await store.proposals.decide(id, { status: 'accepted', watchId: watch.id });
    return true;
  }

  return {
    listProposals: action(
      {
        role: 'read',
        of: byId,
        input: paging.extend({ ...filters, status: proposalShape.shape.status.default('proposed') }),
        output: listOf(proposalShape),
      },
      async (_, { id, limit, cursor, ...filter }) => {
        const which = { ...filter, watchlistId: (await watchlistOf(store, id)).id };
        const listed = await store.proposals.list(which, { limit, cursor });
        const products = await store.products.getMany(listed.items.map(({ productId }) => productId));
        return mapListed(listed, (item) => ({
          ...item,
          product: products.find((one) => one.id === item.productId) ?? null,
        }));
      },
    ),

    decideProposals: action(
      {
        role: 'editor',
        of: byId,
        input: decisionRequest,
        output: z.object({
          decided: z.number(),
          conflicts: z
            .array(z.string())
            .describe("Those whose page is another product's watch. They stay open."),
        }),
      },
      async (actor, { id, decision, ids, filter }) => {
        const watchlist = await watchlistOf(store, id);
        const which = { ...filter, ids, watchlistId: id, status: ids ? undefined : ('proposed' as const) };
        const listed = await allOf((paging) => store.proposals.list(which, paging));
        const unknown = ids?.find((one) => !listed.some((proposal) => proposal.id === one));
        if (unknown) throw unusableField('ids', `"${unknown}" is no proposal of this watchlist`);

        const open = listed.filter(({ status }) => status !== 'accepted');
        const chosen =
          decision === 'accept' && filter
            ? bestOfEach(open, await store.watches.ofProducts(open.map(({ productId }) => productId)))
            : open;
        const conflicts: string[] = [];
        for (let from = 0; from < chosen.length; from += DECIDED_AT_ONCE) {
          const decisions = chosen.slice(from, from + DECIDED_AT_ONCE).map(async (proposal) => {
            if (decision === 'reject')
              await store.proposals.decide(proposal.id, { status: 'rejected', watchId: null });
            else if (!(await accept(actor, watchlist, proposal))) conflicts.push(proposal.id);
          });
          await Promise.all(decisions);
        }
        return { decided: chosen.length - conflicts.length, conflicts };
      },
    ),
  };
}
