import { conflict, found } from '#base/refusal';
import { byId } from '#base/shapes';
import { action } from '#features/access';
import { requestCheck, watchShape, withoutLastLesson, withRules } from '#features/watches';
import { hasSameRules, revised, rulesOf } from '../profile/profile.js';
import { permitWholeShop } from '../reach.js';
import { createTeaching, type TeachingParts } from './teaching.js';

export function createUndoActions(parts: TeachingParts) {
  const { store } = parts;
  const { load, reread } = createTeaching(parts);
  const conditional = { role: 'editor', of: byId, output: watchShape, isConditional: true } as const;

  /** Puts back the rules from before one version, and leaves the rest of the profile. Said twice, it changes nothing more. */
  async function unteachShop(id: string, version: number): Promise<void> {
    const profileAt = async (at: number) => found(await store.shops.version(id, at), 'version').profile;
    const [before, taught] = await Promise.all([profileAt(version - 1), profileAt(version)]);
    await store.shops.modify(id, (shop) => {
      if (![before, taught].some((profile) => hasSameRules(profile, shop.profile)))
        throw conflict("The shop's rules have changed since. An admin can roll its profile back.");
      return revised(shop, { ...shop.profile, ...rulesOf(before) }, 'rollback', store.now());
    });
  }

  return {
    forgetExamples: action(conditional, async (_, { id }, __, unchanged) => {
      const forgotten = await store.watches.modify(id, (watch, list, now) => {
        unchanged(watch.revision);
        return watch.rules && requestCheck(withRules(watch, null, now), list, now);
      });
      return found(forgotten, 'watch');
    }),

    undoExample: action(conditional, async (actor, { id }, { isRepeat }, unchanged) => {
      const { watch } = await load(id);
      // The try that was cut off may have undone it, and one more would take back the lesson before.
      if (isRepeat)
        throw conflict('The first try was cut off. Look at the watch, and undo again if need be.');
      unchanged(watch.revision);
      const lesson = watch.lessons.at(-1);
      if (!lesson) throw conflict('The watch has no correction to undo.');
      if (lesson.profileVersion !== null) {
        await permitWholeShop(store, actor, watch.shop);
        await unteachShop(watch.shop, lesson.profileVersion);
      }
      const undone = await reread(id, (current) => {
        if (current.lessons.at(-1)?.at.getTime() === lesson.at.getTime()) return withoutLastLesson(current);
        throw conflict("The watch's rules have changed meanwhile. Look at it again.");
      });
      if (lesson.profileVersion !== null) await store.shopWatches.recheck(watch.shop, 'all', store.now(), id);
      return undone;
    }),
  };
}
