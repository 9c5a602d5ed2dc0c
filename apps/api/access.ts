import { timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { isStoreAway, ROLES, type Store, type Token } from '#store';
import { bearerOf, hashToken } from '../../libs/features/access/token.js';
import { Problem, unavailable } from './problem.js';

export type Role = Token['role'];

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The least role that may call the route: by default `read` for a GET, else `admin`. */
    role?: Role;
  }
  interface FastifyRequest {
    role: Role;
  }
}

export const forEditors = { role: 'editor' } as const;

export function requireRole(held: Role, needed: Role): void {
  if (ROLES.indexOf(held) < ROLES.indexOf(needed))
    throw new Problem(403, `This needs a token with the role "${needed}"; this one has "${held}".`);
}

/** A hook that admits a request by its bearer token, before its body is read. */
export function createGatekeeper(adminToken: string, store: Pick<Store, 'tokens' | 'isUp'>) {
  const adminHash = Buffer.from(hashToken(adminToken));
  const refusal = (detail: string) => new Problem(401, detail, { headers: { 'www-authenticate': 'Bearer' } });

  return async function admit(request: FastifyRequest): Promise<void> {
    const token = bearerOf(request);
    if (!token) throw refusal('Send a token in the header "Authorization: Bearer …".');
    if (!store.isUp()) throw unavailable('MongoDB is unavailable.');

    const hash = hashToken(token);
    const role = timingSafeEqual(Buffer.from(hash), adminHash)
      ? 'admin'
      : (await store.tokens.withHash(hash))?.role;
    if (!role) throw refusal('The token is wrong, or has been revoked.');
    request.role = role;
    const reads = request.method === 'GET' || request.method === 'HEAD';
    requireRole(role, request.routeOptions.config.role ?? (reads ? 'read' : 'admin'));
  };
}

/** For a route that shows more to the holder of a token. A wrong token is refused, as anywhere. */
export function createTokenTest(adminToken: string, store: Pick<Store, 'tokens' | 'isUp'>) {
  const admit = createGatekeeper(adminToken, store);
  return async function hasToken(request: FastifyRequest): Promise<boolean> {
    if (!/^Bearer /i.test(request.headers.authorization ?? '')) return false;
    try {
      await admit(request);
      return true;
    } catch (error) {
      // Without MongoDB no token can be looked up, and the rest of the answer matters most.
      if (!store.isUp() || isStoreAway(error)) return false;
      throw error;
    }
  };
}
