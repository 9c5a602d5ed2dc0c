import type { FastifyRequest } from 'fastify';
import { Refusal } from '#base/refusal';
import type { Actor, Caller, SignIn } from '#features/access';
import { refuseOtherSites } from './same-site.js';

declare module 'fastify' {
  interface FastifyRequest {
    actor: Actor;
    /** The token, or the session's secret. */
    credential: string;
  }
}

export const bearerOf = ({ headers }: FastifyRequest) =>
  /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];

export const callerOf = ({ socket, method, routeOptions }: FastifyRequest): Caller => ({
  address: socket.remoteAddress ?? '',
  route: `${method} ${routeOptions.url}`,
});

/** A hook that finds who acts: by the bearer token, else by the browser's session. */
export const createGate =
  ({ actorOf, sessionOf, cookieName }: SignIn) =>
  async (request: FastifyRequest) => {
    const token = bearerOf(request);
    const credential = token ?? request.cookies[cookieName];
    if (!credential)
      throw new Refusal('unauthenticated', 'Send a token in the header "Authorization: Bearer …".');
    if (!token) refuseOtherSites(request);
    const actor = await (token ? actorOf(token, callerOf(request)) : sessionOf(credential));
    if (!actor) throw new Refusal('unauthenticated', 'The session has ended. Sign in again.');
    Object.assign(request, { actor, credential });
  };

/** For a route that shows more to the holder of a token for all watchlists. A wrong token is refused, as anywhere. */
export const createTokenTest =
  (signIn: SignIn) =>
  async (request: FastifyRequest): Promise<boolean> => {
    if (!bearerOf(request)) return false;
    return createGate(signIn)(request).then(
      () => request.actor.watchlistIds === null,
      (error) => {
        // Without MongoDB no token can be looked up, and the rest of the answer matters most.
        if (error.kind === 'unavailable' || request.server.outageOf(error)) return false;
        throw error;
      },
    );
  };
