import { z } from 'zod';
import { Refusal } from '#base/refusal';
import { byId, listOf, paging } from '#base/shapes';
import { action } from './action.js';
import type { AccessStore } from './store.js';
import { hashToken, newToken, tokenSettings, tokenShape } from './token.js';

export const createTokenActions = ({ store }: { store: Pick<AccessStore, 'tokens' | 'now'> }) => ({
  createToken: action(
    {
      role: 'admin',
      input: z.strictObject(tokenSettings),
      output: tokenShape.extend({ token: z.string().describe('Shown only this once.') }),
    },
    async (_, settings, once) => {
      const token = newToken(once.secret());
      const stored = {
        id: once.nextId(),
        ...settings,
        hash: hashToken(token),
        createdAt: once.startedAt ?? store.now(),
      };
      await store.tokens.insert(stored);
      return { ...stored, token };
    },
  ),

  listTokens: action({ role: 'admin', input: paging, output: listOf(tokenShape) }, (_, input) =>
    store.tokens.list(input),
  ),

  revokeToken: action({ role: 'admin', of: byId }, async (_, { id }) => {
    if (!(await store.tokens.remove(id))) throw new Refusal('not-found', 'There is no such token.');
  }),
});
