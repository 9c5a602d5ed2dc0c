import { z } from 'zod';
import { found, Refusal } from '#base/refusal';
import { byId, listOf, paging, text } from '#base/shapes';
import { action } from '#features/access';
import { loadRates } from '#features/comparison';
import { productSort } from '#features/products';
import { type Watchlist, watchlistOf } from '#features/watches';
import { advise, productIdOf } from '../advise.js';
import { statusOf } from '../review.js';
import { choosingFrom } from '../rules.js';
import { decisionsRequest, REFUSALS, suggestionFilter, suggestionShape } from '../shapes.js';
import { reasonFor, suggestionsOf } from '../show.js';
import type { Repriced } from '../state.js';
import type { RepricingStore } from '../store.js';
import {
  type Asked,
  afresh,
  type Bench,
  DECISIONS,
  type Decide,
  OUTDATED,
  type Refused,
} from '../verdicts.js';

const DECIDED_AT_ONCE = 200;

const COUNTED_AS = {
  approve: 'approved',
  reject: 'rejected',
  withdraw: 'withdrawn',
  reopen: 'reopened',
} as const;

type Declined = Refused & { id: string };

export function createSuggestionActions({ store }: { store: RepricingStore }) {
  /** What products are judged by. It is read after them, so that a change in between fails their write. */
  async function benchFor(products: Repriced[], watchlistId: string) {
    const [watchlist, pricing, watches, rates] = await Promise.all([
      watchlistOf(store, watchlistId),
      store.pricings.of(watchlistId),
      store.watches.ofProducts(products.map(({ id }) => id)),
      loadRates(store.rates, store.now()),
    ]);
    const ruleFor = choosingFrom(pricing.rules);
    return (product: Repriced): Bench => ({
      pricing,
      rule: ruleFor(product),
      watches: watches.get(product.id) ?? [],
      scene: { watchlist, rates, now: store.now() },
    });
  }

  /** One whose product changes meanwhile is judged again, on all that holds then. */
  async function decideAll(all: Asked[], decide: Decide, by: string, { id: watchlistId }: Watchlist) {
    const [refused, written] = [[] as Declined[], new Set<string>()];
    for (const left = [...all]; left.length > 0; ) {
      const batch = left.splice(0, DECIDED_AT_ONCE);
      const loaded = await store.products.getMany(batch.map(({ id }) => productIdOf(id)));
      const products = new Map(
        loaded.filter((one) => one.watchlistId === watchlistId).map((one) => [one.id, one]),
      );
      const benchOf = await benchFor([...products.values()], watchlistId);
      await Promise.all(
        batch.map(async (asked) => {
          const product = products.get(productIdOf(asked.id));
          const verdict = product ? decide(product, asked, by, benchOf(product)) : OUTDATED;
          if (!verdict) return;
          if ('code' in verdict) {
            written.delete(asked.id);
            refused.push({ id: asked.id, ...verdict });
          } else if (product) {
            written.add(asked.id);
            if (!(await store.suggestions.save(product, verdict))) left.push(asked);
          }
        }),
      );
    }
    return { refused, decided: written.size, unchanged: all.length - written.size - refused.length };
  }

  return {
    listSuggestions: action(
      {
        role: 'read',
        of: byId,
        input: paging.extend({ ...suggestionFilter.shape, sort: productSort }),
        output: listOf(suggestionShape),
      },
      async (actor, { id, limit, cursor, count, sort, ...filter }) => {
        const watchlist = await watchlistOf(store, id);
        const listed = await store.suggestions.list(
          { ...filter, watchlistId: id },
          { limit, cursor, count },
          sort,
        );
        return { ...listed, items: await suggestionsOf(store, actor, listed.items, watchlist) };
      },
    ),

    getSuggestion: action(
      {
        role: 'read',
        of: byId,
        output: z.object({
          rule: text.describe('The first that fits.'),
          because: z.string().describe('Why its price is to change, or to stay.'),
          suggestion: suggestionShape.nullable(),
        }),
      },
      async (actor, { id }) => {
        const stored = found(await store.products.get(id), 'product');
        const { pricing, rule, watches, scene } = (await benchFor([stored], stored.watchlistId))(stored);
        const { watchlist } = scene;
        const { product, state } = afresh(stored, { rule, watches, scene });
        const advice = state.approval
          ? state.advice
          : rule && !stored.archived && advise(product, rule, { pricing, watchlist, state });
        const obstacle = stored.archived
          ? 'It is archived.'
          : rule
            ? "It has no price in the market's currency."
            : 'No rule fits it.';
        if (!advice) return { rule: rule?.name ?? null, because: obstacle, suggestion: null };
        const repricing = {
          ...state,
          advice,
          status: state.approval ? state.status : statusOf(advice, state),
        };
        const [suggestion = null] = await suggestionsOf(store, actor, [{ ...product, repricing }], watchlist);
        return { rule: advice.rule, because: reasonFor(actor, advice.because), suggestion };
      },
    ),

    decideSuggestions: action(
      {
        role: 'editor',
        of: byId,
        input: decisionsRequest,
        output: z.object({
          approved: z.number(),
          rejected: z.number(),
          withdrawn: z.number(),
          reopened: z.number(),
          unchanged: z.number().describe('Those that were decided so already.'),
          refused: z
            .array(z.object({ id: z.string(), code: z.enum(REFUSALS), reason: z.string() }))
            .describe('These were left as they are.'),
        }),
      },
      async (actor, input) => {
        const watchlist = await watchlistOf(store, input.id);
        const verbs = Object.keys(DECISIONS) as (keyof typeof DECISIONS)[];
        const askedOf = (verb: (typeof verbs)[number]) =>
          new Map(input[verb].map((one) => (typeof one === 'string' ? [one, { id: one }] : [one.id, one])));
        const ids = verbs.flatMap((verb) => [...askedOf(verb).keys()]);
        if (new Set(ids).size < ids.length)
          throw new Refusal('invalid', 'A suggestion can be given one decision only.');

        const reply = {
          approved: 0,
          rejected: 0,
          withdrawn: 0,
          reopened: 0,
          unchanged: 0,
          refused: [] as Declined[],
        };
        for (const verb of verbs) {
          const outcome = await decideAll(
            [...askedOf(verb).values()],
            DECISIONS[verb],
            actor.name,
            watchlist,
          );
          reply[COUNTED_AS[verb]] = outcome.decided;
          reply.unchanged += outcome.unchanged;
          reply.refused = reply.refused.concat(outcome.refused);
        }
        return reply;
      },
    ),
  };
}
