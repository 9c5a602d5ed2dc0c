import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { Refusal } from '#base/refusal';
import type { Actor } from './actor.js';
import type { AccessStore, StoredSession } from './store.js';
import { hashToken, type Token } from './token.js';

// Choices: a link lands in logs, and a browser may be left open on a shared machine.
const LASTS_MS = { link: 3_600_000, browser: 7 * 86_400_000 };

const ADMIN: Actor = { kind: 'token', id: null, name: 'admin', role: 'admin', watchlistIds: null };

const actorOfToken = (token: Token | null): Actor =>
  token
    ? { kind: 'token', id: token.id, name: token.name, role: token.role, watchlistIds: token.watchlistIds }
    : ADMIN;

export interface Session extends Actor {
  by: StoredSession['by'];
  expiresAt: Date;
}

/** The ways to become an actor. All that they keep is in MongoDB, so any API process knows it. */
export function createSignIn(
  store: Pick<AccessStore, 'tokens' | 'sessions' | 'isUp' | 'now'>,
  adminToken: string,
) {
  const adminHash = Buffer.from(hashToken(adminToken));
  /** Another admin token ends every session and link. The database gives no hold for guessing it. */
  const idOf = (kind: keyof typeof LASTS_MS, secret: string) =>
    createHmac('sha256', adminToken).update(`${kind} ${secret}`).digest('hex');

  function needStore(): void {
    if (!store.isUp()) throw new Refusal('unavailable', 'MongoDB is unavailable.');
  }

  /** Null for the admin token. */
  async function storedOf(token: string) {
    needStore();
    const hash = hashToken(token);
    if (timingSafeEqual(Buffer.from(hash), adminHash)) return null;
    const stored = await store.tokens.withHash(hash);
    if (!stored) throw new Refusal('unauthenticated', 'The token is wrong, or has been revoked.');
    return stored;
  }

  async function open(kind: keyof typeof LASTS_MS, by: StoredSession['by'], tokenHash: string | null) {
    const secret = randomBytes(24).toString('base64url');
    const expiresAt = new Date(store.now().getTime() + LASTS_MS[kind]);
    await store.sessions.insert({ id: idOf(kind, secret), by, tokenHash, expiresAt });
    return { secret, lastsMs: LASTS_MS[kind] };
  }

  const isLive = (held: StoredSession | null): held is StoredSession =>
    !!held && held.expiresAt > store.now();

  return {
    /** Cookies are shared among a host's ports, so two installations on one machine need two names. */
    cookieName: `pricewatch-${idOf('browser', '').slice(0, 4)}`,

    actorOf: async (token: string) => actorOfToken(await storedOf(token)),

    /** A single-use code for a sign-in link. */
    issueCode: async () => (await open('link', 'link', null)).secret,

    async startByCode(code: string) {
      needStore();
      if (!isLive(await store.sessions.take(idOf('link', code))))
        throw new Refusal(
          'unauthenticated',
          'This sign-in link has been used, or has expired. Start pricewatch again for a new one, or paste a token.',
        );
      return open('browser', 'link', null);
    },

    startByToken: async (token: string) => open('browser', 'token', (await storedOf(token))?.hash ?? null),

    /** Null once it has expired or been ended, or its token has been revoked. */
    async sessionOf(secret: string): Promise<Session | null> {
      needStore();
      const held = await store.sessions.get(idOf('browser', secret));
      if (!isLive(held)) return null;
      const token = held.tokenHash ? await store.tokens.withHash(held.tokenHash) : null;
      if (held.tokenHash && !token) return null;
      return { ...actorOfToken(token), by: held.by, expiresAt: held.expiresAt };
    },

    async end(secret: string): Promise<void> {
      needStore();
      await store.sessions.take(idOf('browser', secret));
    },
  };
}

export type SignIn = ReturnType<typeof createSignIn>;
