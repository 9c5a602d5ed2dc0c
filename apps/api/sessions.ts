import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Actions } from '#actions';
import { type Operation, ROUTES, type SignedIn } from '#client';
import { holds, type SignIn } from '#features/access';
import { refuseOtherSites } from './same-site.js';

const signInRequest = z.union(
  [z.strictObject({ code: z.string() }), z.strictObject({ token: z.string() })],
  'must hold a code or a token',
);

/** Behind a proxy, only the browser knows that it came by HTTPS. */
const cookieOptions = ({ headers, server }: FastifyRequest) =>
  ({
    path: server.basePath || '/',
    httpOnly: true,
    sameSite: 'strict',
    secure: !!(headers.origin ?? server.publicUrl)?.startsWith('https:'),
  }) as const;

/** The routes by which the web page starts, reads and ends its session. */
export function addSessions(app: FastifyInstance, signIn: SignIn, actions: Actions): void {
  const { cookieName } = signIn;
  const route = {
    schema: { hide: true },
    onRequest: async (request: FastifyRequest) => refuseOtherSites(request),
  };

  async function shown(secret: string | undefined): Promise<SignedIn | null> {
    const session = secret ? await signIn.sessionOf(secret) : null;
    if (!session) return null;
    const may = (Object.keys(ROUTES) as Operation[]).filter((name) => holds(session, actions[name].role));
    return { ...session, expiresAt: session.expiresAt.toISOString(), may };
  }

  async function end({ cookies }: FastifyRequest): Promise<void> {
    if (cookies[cookieName]) await signIn.end(cookies[cookieName]);
  }

  app.get('/session', route, async ({ cookies }) => ({ session: await shown(cookies[cookieName]) }));

  app.post<{ Body: z.output<typeof signInRequest> }>(
    '/sign-in',
    { ...route, bodyLimit: 4096, schema: { hide: true, body: signInRequest } },
    async (request, reply) => {
      const { body } = request;
      const { secret, lastsMs } = await ('code' in body
        ? signIn.startByCode(body.code)
        : signIn.startByToken(body.token));
      // The cookie that is replaced could no longer be signed out.
      await end(request);
      reply.setCookie(cookieName, secret, { ...cookieOptions(request), maxAge: lastsMs / 1000 });
      return reply.code(201).send({ session: await shown(secret) });
    },
  );

  app.post('/sign-out', route, async (request, reply) => {
    await end(request);
    return reply.clearCookie(cookieName, cookieOptions(request)).send({ session: null });
  });
}
