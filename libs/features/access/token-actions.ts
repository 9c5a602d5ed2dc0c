import { z } from 'zod';
import { invalidField, Refusal } from '#base/refusal';
import { byId, listOf, paging, words } from '#base/shapes';
import { action } from './action.js';
import { behind } from './behind.js';
import { rightsOfOwner } from './person.js';
import { checkLimit, limit, role } from './rights.js';
import type { AccessStore } from './store.js';
import { hashToken, newToken, type Token, tokenShape } from './token.js';

const tokenSettings = z.strictObject({
  name: words(200),
  role,
  watchlistIds: limit.default(null),
  expiresAt: z.iso
    .datetime({ offset: true, error: 'must be a time with its zone, such as 2030-01-31T12:00:00Z' })
    .transform((time) => new Date(time))
    .nullable()
    .default(null)
    .describe('Without it, the token lasts as long as the one that makes it.'),
});

type Parts = { store: Pick<AccessStore, 'tokens' | 'people' | 'watchlists' | 'now'> };

export function createTokenActions({ store }: Parts) {
  async function shown({ owner, ...token }: Token) {
    const person = owner && (await store.people.get(owner.id));
    const currentRole = (owner && rightsOfOwner(owner, person)?.role) ?? null;
    return { ...token, owner: owner && { id: owner.id, name: person?.name ?? '', currentRole } };
  }

  return {
    createToken: action(
      {
        role: 'admin',
        input: tokenSettings,
        output: tokenShape.extend({ token: z.string().describe('Shown only this once.') }),
      },
      async (actor, settings, once) => {
        const createdAt = once.startedAt ?? store.now();
        const { owner, expiresAt: latest } = await behind(store, actor);
        const expiresAt = settings.expiresAt ?? latest;
        if (expiresAt && expiresAt <= createdAt) throw invalidField('expiresAt', 'must be in the future');
        if (expiresAt && latest && expiresAt > latest)
          throw invalidField(
            'expiresAt',
            `cannot be after ${latest.toISOString()}, when your own token expires`,
          );
        await checkLimit(store.watchlists, settings);

        const token = newToken(once.secret());
        const stored = {
          id: once.nextId(),
          ...settings,
          expiresAt,
          owner,
          hash: hashToken(token),
          createdAt,
          lastUsedAt: null,
        };
        await store.tokens.insert(stored);
        return { ...(await shown(stored)), token };
      },
    ),

    listTokens: action({ role: 'admin', input: paging, output: listOf(tokenShape) }, async (_, input) => {
      const listed = await store.tokens.list(input);
      return { ...listed, items: await Promise.all(listed.items.map(shown)) };
    }),

    revokeToken: action({ role: 'admin', of: byId }, async (_, { id }) => {
      if (!(await store.tokens.remove(id))) throw new Refusal('not-found', 'There is no such token.');
    }),
  };
}
