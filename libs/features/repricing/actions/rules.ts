import { z } from 'zod';
import { faultyFields, found } from '#base/refusal';
import { byId, text } from '#base/shapes';
import { type Actor, action, revision } from '#features/access';
import { watchlistOf } from '#features/watches';
import { faultsOfRules, newSalt, type Pricing, type Rule, ruleShape, rulesRequest } from '../rules.js';
import { STATUSES } from '../shapes.js';
import { rulesFor } from '../show.js';
import type { RepricingStore } from '../store.js';
import { previewShape, tryRules } from '../trial/preview.js';

const pricingShape = z
  .object({
    rules: z
      .array(ruleShape)
      .describe('The role `read` sees them without what they say of margins and cost.'),
    currency: text.describe('That of their amounts.'),
    suggestions: z.record(z.enum(STATUSES), z.number()),
    reviewing: z.number().describe('Products whose suggestion is still being worked out.'),
    hasFeed: z.boolean(),
    revision,
  })
  .meta({ id: 'Pricing' });

export function createRuleActions({ store }: { store: RepricingStore }) {
  async function show(actor: Actor, pricing: Pricing) {
    // In this order, so that no review is missed by both.
    const reviewing = await (pricing.isApplied
      ? store.suggestions.countDue(pricing.id, store.now())
      : store.suggestions.countAll(pricing.id));
    const suggestions = await store.suggestions.counts(pricing.id);
    return {
      ...pricing,
      rules: rulesFor(actor, pricing.rules),
      suggestions,
      reviewing,
      hasFeed: pricing.feedHash !== null,
    };
  }

  async function listFor(id: string, rules: Rule[]) {
    const watchlist = await watchlistOf(store, id);
    const faults = faultsOfRules(rules, watchlist.currency);
    if (faults.length > 0) throw faultyFields('invalid', faults);
    return watchlist;
  }

  return {
    getPricing: action({ role: 'read', of: byId, output: pricingShape }, async (actor, { id }) =>
      show(actor, await store.pricings.of((await watchlistOf(store, id)).id)),
    ),

    replacePricing: action(
      {
        role: 'editor',
        of: byId,
        input: z.strictObject({ rules: rulesRequest }),
        output: pricingShape,
        isConditional: true,
      },
      async (actor, { id, rules }, _, unchanged) => {
        const { currency } = await listFor(id, rules);
        const saved = await store.pricings.modify(id, (pricing) => {
          unchanged(pricing.revision);
          const salt = pricing.salt || newSalt();
          return { ...pricing, rules, currency, salt, isApplied: false, revision: pricing.revision + 1 };
        });
        return show(actor, found(saved, 'watchlist'));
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
      async (actor, { id, rules, days }) => tryRules(store, actor, await listFor(id, rules), rules, days),
    ),
  };
}
