import type { FastifyRequest } from 'fastify';
import { Refusal } from '#base/refusal';
import type { Actor, SignIn } from '#features/access';

declare module 'fastify' {
  interface FastifyRequest {
    actor: Actor;
  }
}

export const bearerOf = ({ headers }: FastifyRequest) =>
  /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];

/** A hook that finds who acts, by the bearer token. */
export const createGate =
  ({ actorOf }: SignIn) =>
  async (request: FastifyRequest) => {
    const token = bearerOf(request);
    if (!token) throw new Refusal('unauthenticated', 'Send a token in the header "Authorization: Bearer …".');
    request.actor = await actorOf(token);
  };

/** For a route that shows more to the holder of a token. A wrong token is refused, as anywhere. */
export const createTokenTest =
  (signIn: SignIn) =>
  async (request: FastifyRequest): Promise<boolean> => {
    if (!bearerOf(request)) return false;
    return createGate(signIn)(request).then(
      () => true,
      (error) => {
        // Without MongoDB no token can be looked up, and the rest of the answer matters most.
        if (error.kind === 'unavailable' || request.server.outageOf(error)) return false;
        throw error;
      },
    );
  };
