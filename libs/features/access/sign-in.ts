import { createHmac, randomBytes } from 'node:crypto';
import { Refusal } from '#base/refusal';
import type { Logger } from '#base/telemetry';
import type { Actor } from './actor.js';
import { admitVisitor } from './admission.js';
import type { Visitor } from './claims.js';
import { ADMIN, createCredentials } from './credentials.js';
import { type Caller, createGuesses, isGuessable } from './guesses.js';
import type { AccessStore, StoredSession } from './store.js';
import { hashToken } from './token.js';

// Choices: a link lands in logs, a browser may be left open on a shared machine, and only a sign-in shows that a
// provider has withdrawn a claim.
const CODE_LASTS_MS = 3_600_000;
const LASTS_MS = { link: 7 * 86_400_000, token: 7 * 86_400_000, provider: 86_400_000 };

type Kind = 'link' | 'browser';

export interface Session extends Actor {
  by: StoredSession['by'];
  expiresAt: Date;
}

/** The ways to become an actor. All that they keep is in MongoDB, so any API process knows it. */
export function createSignIn(
  store: Pick<AccessStore, 'tokens' | 'people' | 'sessions' | 'audit' | 'isUp' | 'now' | 'name'>,
  adminToken: string,
  log: Logger,
) {
  const guesses = createGuesses();
  const credentials = createCredentials(store, adminToken, guesses, log);
  /** Another admin token ends every session and link. The database gives no hold for guessing it. */
  const idOf = (kind: Kind, secret: string) =>
    createHmac('sha256', adminToken).update(`${kind} ${secret}`).digest('hex');
  if (isGuessable(adminToken))
    log.warn(
      'PRICEWATCH_ADMIN_TOKEN could be guessed, so it has to wait its turn while wrong tokens keep coming. Make one with: openssl rand -hex 24',
    );
  // Anyone can learn a cookie's name, and could try guesses against it unhindered.
  const mark = isGuessable(adminToken) ? hashToken(store.name) : idOf('browser', '');

  function needStore(): void {
    if (!store.isUp()) throw new Refusal('unavailable', 'MongoDB is unavailable.');
  }

  async function check(token: string, caller: Caller) {
    needStore();
    return credentials.check(token, caller);
  }

  async function open(kind: Kind, held: Pick<StoredSession, 'by' | 'tokenHash' | 'owner'>) {
    const secret = randomBytes(24).toString('base64url');
    const lastsMs = kind === 'link' ? CODE_LASTS_MS : LASTS_MS[held.by];
    const expiresAt = new Date(store.now().getTime() + lastsMs);
    await store.sessions.insert({ id: idOf(kind, secret), ...held, expiresAt });
    return { secret, lastsMs };
  }

  const isLive = (held: StoredSession | null): held is StoredSession =>
    !!held && held.expiresAt > store.now();

  return {
    /** Cookies are shared among a host's ports, so two installations on one machine need two names. */
    cookieName: `pricewatch-${mark.slice(0, 4)}`,

    actorOf: async (token: string, caller: Caller) => (await check(token, caller)).actor,

    /** A single-use code for a sign-in link. */
    issueCode: async () => (await open('link', { by: 'link', tokenHash: null })).secret,

    async startByCode(code: string, caller: Caller) {
      needStore();
      if (isLive(await store.sessions.take(idOf('link', code))))
        return open('browser', { by: 'link', tokenHash: null });
      await guesses.count(caller, hashToken(code));
      throw new Refusal(
        'unauthenticated',
        'This sign-in link has been used, or has expired. Start pricewatch again for a new one, or paste a token.',
      );
    },

    startByToken: async (token: string, caller: Caller) =>
      open('browser', { by: 'token', tokenHash: (await check(token, caller)).hash }),

    /** `identify` asks the provider what its `answer` is worth. */
    async startByProvider(answer: string, identify: () => Promise<Visitor>, caller: Caller) {
      needStore();
      const visitor = await identify().catch(async (error) => {
        if (error.kind === 'unauthenticated') await guesses.count(caller, hashToken(answer));
        throw error;
      });
      const { id, term } = await admitVisitor(store, visitor);
      return open('browser', { by: 'provider', tokenHash: null, owner: { id, term } });
    },

    /** Null once it has expired or been ended, or its token or person has no access. */
    async sessionOf(secret: string): Promise<Session | null> {
      needStore();
      const held = await store.sessions.get(idOf('browser', secret));
      if (!isLive(held)) return null;
      const { by, tokenHash, owner, expiresAt } = held;
      if (!tokenHash) {
        const actor = owner ? await credentials.actorOfPerson(owner) : ADMIN;
        return actor && { ...actor, by, expiresAt };
      }
      const token = await store.tokens.withHash(tokenHash);
      const actor = token && (await credentials.use(token));
      if (!actor || actor instanceof Refusal) return null;
      return {
        ...actor,
        by,
        expiresAt: token.expiresAt && token.expiresAt < expiresAt ? token.expiresAt : expiresAt,
      };
    },

    async end(secret: string): Promise<void> {
      needStore();
      await store.sessions.take(idOf('browser', secret));
    },
  };
}

export type SignIn = ReturnType<typeof createSignIn>;
