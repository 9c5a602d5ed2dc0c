import { z } from 'zod';
import { mapListed } from '#base/paging';
import { conflict, found } from '#base/refusal';
import { listOf, paging } from '#base/shapes';
import { action, revision, type Unchanged } from '#features/access';
import { masked, refuseGuardedRoute, unmasked } from '#features/watches';
import type { AddressGuard } from '#reading/fetch';
import type { ShopStore } from '../store.js';
import { exported, hasSameRules, imported, type Profile, type ProfileVersion, revised } from './profile.js';
import { asFile, byShop, exportShape, importShape, profileRequest, versionShape } from './shapes.js';

const shownShape = versionShape.extend({ revision });
const shown = (held: ProfileVersion) => ({ ...held, revision: held.version, profile: masked(held.profile) });

export function createProfileActions({
  store,
  guard,
}: {
  store: Pick<ShopStore, 'shops' | 'shopWatches' | 'now'>;
  guard: AddressGuard;
}) {
  async function save(
    id: string,
    cause: ProfileVersion['cause'],
    unchanged: Unchanged,
    next: (current: ProfileVersion) => Profile,
  ) {
    let isReadOtherwise = false;
    const saved = await store.shops.modify(id, async (shop) => {
      unchanged(shop.version);
      const profile = next(shop);
      await refuseGuardedRoute(guard, profile);
      isReadOtherwise = !hasSameRules(profile, shop.profile);
      return revised(shop, profile, cause, store.now());
    });
    if (isReadOtherwise) await store.shopWatches.recheck(id, 'all', store.now());
    return shown(saved);
  }

  return {
    getProfile: action({ role: 'read', of: byShop, output: shownShape }, async (_, { shop }) =>
      shown(await store.shops.get(shop)),
    ),

    replaceProfile: action(
      {
        role: 'admin',
        of: byShop,
        input: profileRequest,
        options: z.strictObject({
          version: z.coerce
            .number()
            .int()
            .optional()
            .describe('The version that was edited. 409 if it is not the current one.'),
        }),
        output: shownShape,
        isConditional: true,
      },
      (_, { shop, version: edited, ...asked }, __, unchanged) =>
        save(shop, 'edit', unchanged, ({ version, profile }) => {
          if ((edited ?? version) !== version)
            throw conflict(`The profile has changed meanwhile, and is now at version ${version}.`);
          return unmasked(asked, profile);
        }),
    ),

    listProfileVersions: action(
      { role: 'read', of: byShop, input: paging, output: listOf(versionShape) },
      async (_, { shop, ...paging }) => mapListed(await store.shops.pastVersions(shop, paging), shown),
    ),

    rollBackProfile: action(
      {
        role: 'admin',
        of: byShop,
        input: z.strictObject({ version: z.number().int().min(0) }),
        output: shownShape,
        isConditional: true,
      },
      async (_, { shop, version }, __, unchanged) => {
        const { profile } = found(await store.shops.version(shop, version), 'version');
        return save(shop, 'rollback', unchanged, () => profile);
      },
    ),

    exportProfile: action({ role: 'read', of: byShop, output: exportShape }, async (_, { shop }) =>
      asFile(shop, exported((await store.shops.get(shop)).profile)),
    ),

    importProfile: action(
      { role: 'admin', of: byShop, input: importShape, output: shownShape, isConditional: true },
      (_, { shop, profile: file }, __, unchanged) =>
        save(shop, 'import', unchanged, ({ profile }) => imported(file, profile)),
    ),
  };
}
