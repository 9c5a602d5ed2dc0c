import { timingSafeEqual } from 'node:crypto';
import { Refusal } from '#base/refusal';
import type { Logger } from '#base/telemetry';
import type { Actor } from './actor.js';
import { type Caller, type createGuesses, isGuessable } from './guesses.js';
import { type Owner, rightsOfOwner } from './person.js';
import { cappedBy } from './rights.js';
import type { AccessStore } from './store.js';
import { hashToken, type Token } from './token.js';

/** `lastUsedAt` may be this much behind, so that a busy token costs no write for each request. */
const USE_NOTED_EVERY_MS = 60_000;

export const ADMIN: Actor = { kind: 'token', id: null, name: 'admin', role: 'admin', watchlistIds: null };

/** Finds what a token or a person may do at this moment. Nothing is cached, so a change holds at once in every process. */
export function createCredentials(
  store: Pick<AccessStore, 'tokens' | 'people' | 'now'>,
  adminToken: string,
  guesses: ReturnType<typeof createGuesses>,
  log: Logger,
) {
  const adminHash = Buffer.from(hashToken(adminToken));
  const isAdminGuessable = isGuessable(adminToken);

  async function actorOfPerson(owner: Owner): Promise<Actor | null> {
    const person = await store.people.get(owner.id);
    const rights = rightsOfOwner(owner, person);
    return person && rights && { kind: 'person', id: person.id, name: person.name, ...rights };
  }

  /** Notes the use, or says why the token does not serve. */
  async function use(token: Token): Promise<Actor | Refusal> {
    const { id, name, role, watchlistIds, expiresAt, lastUsedAt } = token;
    const now = store.now();
    if (expiresAt && expiresAt <= now)
      return new Refusal('unauthenticated', `The token expired at ${expiresAt.toISOString()}.`);
    const owner = token.owner ? await actorOfPerson(token.owner) : ADMIN;
    if (!owner) return new Refusal('unauthenticated', "The token's owner has no access any more.");

    if (!lastUsedAt || now.getTime() - lastUsedAt.getTime() >= USE_NOTED_EVERY_MS)
      await store.tokens
        .noteUse(token, now)
        .catch((error) => log.warn({ err: error }, 'The use of a token was not noted.'));
    return { kind: 'token', id, name, ...cappedBy({ role, watchlistIds }, owner) };
  }

  /** `hash` is null for the admin token. */
  async function check(token: string, caller: Caller): Promise<{ actor: Actor; hash: string | null }> {
    const hash = hashToken(token);
    const isAdmin = timingSafeEqual(Buffer.from(hash), adminHash);
    if (isAdmin && !isAdminGuessable) return { actor: ADMIN, hash: null };

    const stored = await store.tokens.withHash(hash);
    if (!stored && isAdminGuessable) await guesses.inTurn(caller, isAdmin);
    if (isAdmin) return { actor: ADMIN, hash: null };
    if (!stored) {
      await guesses.count(caller, hash);
      throw new Refusal('unauthenticated', 'The token is wrong, or has been revoked.');
    }
    const actor = await use(stored);
    if (actor instanceof Refusal) throw actor;
    return { actor, hash };
  }

  return { actorOfPerson, use, check };
}
