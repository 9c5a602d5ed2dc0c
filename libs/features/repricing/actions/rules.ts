import { z } from 'zod';
import { faultyFields, found } from '#base/refusal';
import { byId, text } from '#base/shapes';
import { action, revision } from '#features/access';
import { watchlistOf } from '#features/watches';
import { faultsOfRules, type Pricing, type Rule, ruleShape, rulesRequest } from '../rules.js';
import { STATUSES } from '../shapes.js';
import type { RepricingStore } from '../store.js';
import { previewShape, tryRules } from '../trial/preview.js';

const pricingShape = z
  .object({
    rules: z.array(ruleShape),
    currency: text.describe('That of their amounts.'),
    suggestions: z.record(z.enum(STATUSES), z.number()),
    reviewing: z.number().describe('Products whose suggestion is still being worked out.'),
    hasFeed: z.boolean(),
    revision,
  })
  .meta({ id: 'Pricing' });

export function createRuleActions({ store }: { store: RepricingStore }) {
  async function show(pricing: Pricing) {
    // In this order, so that no review is missed by both.
    const reviewing = await (pricing.isApplied
      ? store.suggestions.countDue(pricing.id, store.now())
      : store.suggestions.countAll(pricing.id));
    const suggestions = await store.suggestions.counts(pricing.id);
    return { ...pricing, suggestions, reviewing, hasFeed: pricing.feedHash !== null };
  }

  async function listFor(id: string, rules: Rule[]) {
    const watchlist = await watchlistOf(store, id);
    const faults = faultsOfRules(rules, watchlist.currency);
    if (faults.length > 0) throw faultyFields('invalid', faults);
    return watchlist;
  }

  return {
    getPricing: action({ role: 'read', of: byId, output: pricingShape }, async (_, { id }) =>
      show(await store.pricings.of((await watchlistOf(store, id)).id)),
    ),

    replacePricing: action(
      {
        role: 'editor',
        of: byId,
        input: z.strictObject({ rules: rulesRequest }),
        output: pricingShape,
        isConditional: true,
      },
      async (_, { id, rules }, __, unchanged) => {
        const { currency } = await listFor(id, rules);
        const saved = await store.pricings.modify(id, (pricing) => {
          unchanged(pricing.revision);
          return { ...pricing, rules, currency, isApplied: false, revision: pricing.revision + 1 };
        });
        return show(found(saved, 'watchlist'));
      },
    ),

    previewPricing: action(
      {
        role: 'editor',
        of: byId,
        input: z.strictObject({
          rules: rulesRequest,
          days: z.number().int().min(1).max(366).default(90).describe('How far back the replay begins.'),
        }),
        output: previewShape,
      },
      async (_, { id, rules, days }) => tryRules(store, await listFor(id, rules), rules, days),
    ),
  };
}
