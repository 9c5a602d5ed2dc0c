import { randomBytes, timingSafeEqual } from 'node:crypto';
import { Refusal } from '#base/refusal';
import { newId } from '#features/events';
import type { Actor } from './actor.js';
import type { AccessStore } from './store.js';
import { hashToken, newToken } from './token.js';

const CODE_VALIDITY_MS = 3_600_000;

/** The ways to become an actor. */
export function createSignIn(store: Pick<AccessStore, 'tokens' | 'isUp' | 'now'>, adminToken: string) {
  const adminHash = Buffer.from(hashToken(adminToken));
  const expiryByHash = new Map<string, number>();

  function needStore(): void {
    if (!store.isUp()) throw new Refusal('unavailable', 'MongoDB is unavailable.');
  }

  return {
    async actorOf(token: string): Promise<Actor> {
      needStore();
      const hash = hashToken(token);
      if (timingSafeEqual(Buffer.from(hash), adminHash)) return { name: 'admin', role: 'admin' };
      const stored = await store.tokens.withHash(hash);
      if (!stored) throw new Refusal('unauthenticated', 'The token is wrong, or has been revoked.');
      return { name: stored.name, role: stored.role };
    },

    /** A single-use code for a sign-in link. A link lands in logs, where a lasting token must not. */
    issueCode(): string {
      const code = randomBytes(18).toString('base64url');
      expiryByHash.set(hashToken(code), Date.now() + CODE_VALIDITY_MS);
      return code;
    },

    /** Trades a code for an admin token of its own, which is listed and revoked like any other. */
    async redeemCode(code: string) {
      // First, so that an outage does not use the code up.
      needStore();
      const hash = hashToken(code);
      if (!(Date.now() < (expiryByHash.get(hash) ?? 0) && expiryByHash.delete(hash)))
        throw new Refusal(
          'unauthenticated',
          'This sign-in link has been used, or has expired. Start pricewatch again for a new one, or paste a token.',
        );
      const [id, token, createdAt] = [newId(), newToken(), store.now()];
      const name = `Web page, signed in by link on ${createdAt.toISOString().slice(0, 10)}`;
      await store.tokens.insert({ id, name, role: 'admin', hash: hashToken(token), createdAt });
      return { id, token };
    },
  };
}

export type SignIn = ReturnType<typeof createSignIn>;
