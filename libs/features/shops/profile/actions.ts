import { z } from 'zod';
import { mapListed } from '#base/paging';
import { conflict, found } from '#base/refusal';
import { listOf, paging } from '#base/shapes';
import { action } from '#features/access';
import { masked, refuseGuardedRoute, unmasked } from '#features/watches';
import type { AddressGuard } from '#reading/fetch';
import type { ShopStore } from '../store.js';
import { exported, imported, type Profile, type ProfileVersion, revised } from './profile.js';
import { asFile, byShop, exportShape, importShape, profileRequest, versionShape } from './shapes.js';

const shown = (held: ProfileVersion) => ({ ...held, profile: masked(held.profile) });

export function createProfileActions({
  store,
  guard,
}: {
  store: Pick<ShopStore, 'shops' | 'now'>;
  guard: AddressGuard;
}) {
  async function save(
    id: string,
    cause: ProfileVersion['cause'],
    next: (current: ProfileVersion) => Profile,
  ) {
    return shown(
      await store.shops.modify(id, async (shop) => {
        const profile = next(shop);
        await refuseGuardedRoute(guard, profile);
        return revised(shop, profile, cause, store.now());
      }),
    );
  }

  return {
    getProfile: action({ role: 'read', of: byShop, output: versionShape }, async (_, { shop }) =>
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
        output: versionShape,
      },
      (_, { shop, version: edited, ...asked }) =>
        save(shop, 'edit', ({ version, profile }) => {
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
        output: versionShape,
      },
      async (_, { shop, version }) => {
        const { profile } = found(await store.shops.version(shop, version), 'version');
        return save(shop, 'rollback', () => profile);
      },
    ),

    exportProfile: action({ role: 'read', of: byShop, output: exportShape }, async (_, { shop }) =>
      asFile(shop, exported((await store.shops.get(shop)).profile)),
    ),

    importProfile: action(
      { role: 'admin', of: byShop, input: importShape, output: versionShape },
      (_, { shop, profile: file }) => save(shop, 'import', ({ profile }) => imported(file, profile)),
    ),
  };
}
