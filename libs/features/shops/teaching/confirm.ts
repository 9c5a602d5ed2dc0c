import { z } from 'zod';
import { batchesOf } from '#base/paging';
import { found } from '#base/refusal';
import { amount, byId } from '#base/shapes';
import { action } from '#features/access';
import { confirming, confirmingAlike, questionsOf, watchShape } from '#features/watches';
import { isOfPage } from '#reading/model';
import { revised } from '../profile/profile.js';
import { MAX_SETTLED } from '../profile/shapes.js';
import { permitWholeShop } from '../reach.js';
import { createTeaching, type TeachingParts } from './teaching.js';

export function createConfirmActions(parts: TeachingParts) {
  const { store } = parts;
  const { checkNow, load } = createTeaching(parts);

  /** For the pages that the shop will show, and for those that wait already. */
  async function settleAtShop(id: string, settled: string[]): Promise<void> {
    await store.shops.modify(id, (shop) => {
      const all = [...new Set([...shop.profile.settled, ...settled.filter(isOfPage)])];
      return revised(
        shop,
        { ...shop.profile, settled: all.slice(-MAX_SETTLED) },
        'confirmation',
        store.now(),
      );
    });
    for await (const batch of batchesOf((paging) => store.shopWatches.doubtful(id, paging)))
      await Promise.all(batch.map((other) => store.watches.modify(other.id, confirmingAlike(settled))));
  }

  return {
    confirmWatch: action(
      {
        role: 'editor',
        of: byId,
        input: z.strictObject({
          price: amount
            .optional()
            .describe('The price that you have looked at. 409 if the watch has another by now.'),
          scope: z
            .enum(['watch', 'shop'])
            .default('watch')
            .describe("`shop` also settles the shop's pages of the same form."),
        }),
        output: watchShape,
        isConditional: true,
      },
      async (actor, { id, price, scope }, _, unchanged) => {
        if (scope === 'shop') await permitWholeShop(store, actor, (await load(id)).watch.shop);
        let answered: string[] = [];
        const change = await store.watches.modify(id, (watch, ...rest) => {
          unchanged(watch.revision);
          // That a strange price was right some time ago says nothing of another watch's.
          answered = watch.review ? questionsOf(watch) : watch.settled.filter(isOfPage);
          return confirming(price)(watch, ...rest);
        });
        const watch = found(change, 'watch');
        if (scope === 'shop') await settleAtShop(watch.shop, answered);
        // Like any new price, it takes a second request.
        return watch.unconfirmed ? checkNow(id) : watch;
      },
    ),
  };
}
