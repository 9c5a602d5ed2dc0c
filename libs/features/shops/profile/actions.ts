import { z } from 'zod';
import { exported, imported, masked, type Profile, type ProfileVersion, revised, unmasked } from '#profiles';
import type { Routes } from '../../../../apps/api/parts.js';
import { found, Problem } from '../../../../apps/api/problem.js';
import { answers, listOf, paging } from '../../../base/shapes/fields.js';
import {
  asFile,
  byShop,
  exportShape,
  importShape,
  profileRequest,
  refuseGuardedWays,
  versionShape,
} from './shapes.js';

const tags = ['Shops'];
const shown = (held: ProfileVersion) => ({ ...held, profile: masked(held.profile) });
const common = { tags, params: byShop, response: answers({ 200: versionShape }) };

export const profileRoutes: Routes = async (app, { store, guard }) => {
  async function save(
    id: string,
    cause: ProfileVersion['cause'],
    next: (current: ProfileVersion) => Profile,
  ) {
    return shown(
      await store.shops.modify(id, async (shop) => {
        const profile = next(shop);
        await refuseGuardedWays(guard, profile);
        return revised(shop, profile, cause, store.now());
      }),
    );
  }

  app.get(
    '/shops/:shop/profile',
    { schema: { ...common, summary: "Get a shop's profile", description: 'Version 0 is the empty one.' } },
    async ({ params }) => shown(await store.shops.get(params.shop)),
  );

  app.put(
    '/shops/:shop/profile',
    {
      schema: {
        ...common,
        summary: "Replace a shop's profile",
        description: 'A field that is left out gets its default.',
        querystring: z.strictObject({
          version: z.coerce
            .number()
            .int()
            .optional()
            .describe('The version that was edited. 409 if it is not the current one.'),
        }),
        body: profileRequest,
      },
    },
    ({ params, query, body }) =>
      save(params.shop, 'edit', ({ version, profile }) => {
        if ((query.version ?? version) !== version)
          throw new Problem(409, `The profile has changed meanwhile, and is now at version ${version}.`);
        return unmasked(body, profile);
      }),
  );

  app.get(
    '/shops/:shop/profile/versions',
    {
      schema: {
        ...common,
        summary: "List the earlier versions of a shop's profile, newest first",
        querystring: paging,
        response: answers({ 200: listOf(versionShape) }),
      },
    },
    async ({ params, query }) => {
      const { items, next } = await store.shops.pastVersions(params.shop, query);
      return { items: items.map(shown), next };
    },
  );

  app.post(
    '/shops/:shop/profile/rollback',
    {
      schema: {
        ...common,
        summary: 'Make a new version that is a copy of an earlier one',
        body: z.strictObject({ version: z.number().int().min(0) }),
      },
    },
    async ({ params, body }) => {
      const { profile } = found(await store.shops.version(params.shop, body.version), 'version');
      return save(params.shop, 'rollback', () => profile);
    },
  );

  app.get(
    '/shops/:shop/profile/export',
    {
      schema: {
        ...common,
        summary: 'Export a profile, without secrets',
        response: answers({ 200: exportShape }),
      },
    },
    async ({ params }) => asFile(params.shop, exported((await store.shops.get(params.shop)).profile)),
  );

  app.post(
    '/shops/:shop/profile/import',
    {
      schema: {
        ...common,
        summary: 'Import an exported profile',
        description: "The shop's own cookies, secret headers, proxy and renderer stay.",
        body: importShape,
      },
    },
    ({ params, body }) => save(params.shop, 'import', ({ profile }) => imported(body.profile, profile)),
  );
};
