import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Actions } from '#actions';
import { found } from '#base/refusal';
import { type Operation, ROUTES, type SignedIn } from '#client';
import { holds, type Provider, type SignIn } from '#features/access';
import { callerOf } from './access.js';
import { isOpenTo } from './reach.js';
import { refuseOtherSites } from './same-site.js';

const signInRequest = z.union(
  [
    z.strictObject({ code: z.string() }),
    z.strictObject({ token: z.string() }),
    z.strictObject({ answer: z.string() }),
  ],
  "must hold a code, a token or a provider's answer",
);
const providerRequest = z.strictObject({ asksAgain: z.boolean().default(false) });

/** Behind a proxy, only the browser knows that it came by HTTPS. */
const cookieOptions = ({ headers, server }: FastifyRequest) =>
  ({
    path: server.basePath || '/',
    httpOnly: true,
    sameSite: 'strict',
    secure: !!(headers.origin ?? server.publicUrl)?.startsWith('https:'),
  }) as const;

/** The routes by which the web page starts, reads and ends its session. */
export function addSessions(
  app: FastifyInstance,
  signIn: SignIn,
  actions: Actions,
  provider: Provider | null,
): void {
  const { cookieName } = signIn;
  const route = {
    schema: { hide: true },
    onRequest: async (request: FastifyRequest) => refuseOtherSites(request),
  };

  async function shown(secret: string | undefined): Promise<SignedIn | null> {
    const session = secret ? await signIn.sessionOf(secret) : null;
    if (!session) return null;
    const may = (Object.keys(ROUTES) as Operation[]).filter(
      (name) => holds(session, actions[name].role) && isOpenTo(session, name),
    );
    return { ...session, expiresAt: session.expiresAt.toISOString(), may };
  }

  const stateOf = async (secret?: string) => ({
    session: await shown(secret),
    provider: provider && { name: provider.name, redirectUri: provider.redirectUri },
  });

  async function end({ cookies }: FastifyRequest): Promise<void> {
    if (cookies[cookieName]) await signIn.end(cookies[cookieName]);
  }

  /** Each sign-in under way has a cookie of its own, so that two tabs do not spoil each other's. */
  const ticketName = (state: string | null) => `${cookieName}-${state?.replace(/\W/g, '').slice(0, 8)}`;

  /** The page passes the provider's answer on, since a `SameSite=Strict` cookie is not sent on the way back. */
  function startByProvider(answer: string, request: FastifyRequest, reply: FastifyReply) {
    const { identify } = found(provider, 'provider');
    const name = ticketName(new URLSearchParams(answer).get('state'));
    reply.clearCookie(name, cookieOptions(request));
    return signIn.startByProvider(answer, () => identify(answer, request.cookies[name]), callerOf(request));
  }

  app.get('/session', route, ({ cookies }) => stateOf(cookies[cookieName]));

  app.post<{ Body: z.output<typeof providerRequest> }>(
    '/sign-in/provider',
    { ...route, bodyLimit: 4096, schema: { hide: true, body: providerRequest } },
    async (request, reply) => {
      const { url, ticket, state, lastsMs } = await found(provider, 'provider').begin(request.body.asksAgain);
      reply.setCookie(ticketName(state), ticket, { ...cookieOptions(request), maxAge: lastsMs / 1000 });
      return { url };
    },
  );

  app.post<{ Body: z.output<typeof signInRequest> }>(
    '/sign-in',
    { ...route, bodyLimit: 16_384, schema: { hide: true, body: signInRequest } },
    async (request, reply) => {
      const { body } = request;
      const { secret, lastsMs } = await ('code' in body
        ? signIn.startByCode(body.code, callerOf(request))
        : 'token' in body
          ? signIn.startByToken(body.token, callerOf(request))
          : startByProvider(body.answer, request, reply));
      // The cookie that is replaced could no longer be signed out.
      await end(request);
      reply.setCookie(cookieName, secret, { ...cookieOptions(request), maxAge: lastsMs / 1000 });
      return reply.code(201).send(await stateOf(secret));
    },
  );

  app.post('/sign-out', route, async (request, reply) => {
    await end(request);
    return reply.clearCookie(cookieName, cookieOptions(request)).send(await stateOf());
  });
}
