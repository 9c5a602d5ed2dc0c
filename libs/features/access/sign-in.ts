import { randomBytes } from 'node:crypto';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { newId, type Store } from '#store';
import { Problem, unavailable } from '../../../apps/api/problem.js';
import { hashToken, newToken } from './token.js';

const CODE_VALIDITY_MINUTES = 60;

/** Single-use codes for sign-in links. A link lands in logs, where a lasting token must not. */
export function createSignInCodes(nowMs = Date.now) {
  const expiryByHash = new Map<string, number>();
  return {
    issue(): string {
      const code = randomBytes(18).toString('base64url');
      expiryByHash.set(hashToken(code), nowMs() + CODE_VALIDITY_MINUTES * 60_000);
      return code;
    },
    redeem(code: string): boolean {
      const hash = hashToken(code);
      return nowMs() < (expiryByHash.get(hash) ?? 0) && expiryByHash.delete(hash);
    },
  };
}

export type SignInCodes = ReturnType<typeof createSignInCodes>;

/** Trades a code for an admin token of its own, which `/v1/tokens` lists and revokes. */
export const signInRoute: FastifyPluginAsyncZod<{ store: Store; signInCodes: SignInCodes }> = async (
  app,
  { store, signInCodes },
) => {
  app.post(
    '/sign-in',
    { bodyLimit: 1024, schema: { hide: true, body: z.strictObject({ code: z.string() }) } },
    async ({ body }, reply) => {
      // First, so that an outage does not use the code up.
      if (!store.isUp()) throw unavailable('MongoDB is unavailable.');
      if (!signInCodes.redeem(body.code))
        throw new Problem(
          401,
          'This sign-in link has been used, or has expired. Start pricewatch again for a new one, or paste a token.',
        );
      const [id, token, createdAt] = [newId(), newToken(), store.now()];
      const name = `Web page, signed in by link on ${createdAt.toISOString().slice(0, 10)}`;
      await store.tokens.insert({ id, name, role: 'admin', hash: hashToken(token), createdAt });
      return reply.code(201).header('cache-control', 'no-store').send({ id, token });
    },
  );
};
