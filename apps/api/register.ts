import fastifyCookie from '@fastify/cookie';
import type { FastifyInstance } from 'fastify';
import { serializerCompiler } from 'fastify-type-provider-zod';
import type { z } from 'zod';
import type { Actions } from '#actions';
import type { BeginKeyed, Provider, SignIn } from '#features/access';
import { type createPriceFeed, PRICE_FEED_PATH } from '#features/repricing';
import type { createPickerView } from '#features/shops';
import { createGate } from './access.js';
import { AS_A_FILE } from './files.js';
import { honourIdempotencyKeys } from './idempotency.js';
import { inWords } from './in-words.js';
import { mcpRoute } from './mcp/route.js';
import { addOperations } from './operations.js';
import { invalid } from './problem.js';
import type { Owners } from './reach.js';
import { addReference } from './reference.js';
import { refuseOtherOrigins } from './same-site.js';
import { addSessions } from './sessions.js';
import { webPage } from './web.js';

interface ApiParts {
  actions: Actions;
  owners: Owners;
  signIn: SignIn;
  provider: Provider | null;
  beginKeyed: BeginKeyed;
  pickerView: ReturnType<typeof createPickerView>;
  priceFeed: ReturnType<typeof createPriceFeed>;
}

function acceptJson(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  // Many clients label every request as JSON, also one that has no body.
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (request, body: string, done) =>
    body === '' ? done(null, undefined) : parseJson(request, body, done),
  );
  app.setSerializerCompiler(serializerCompiler);
  app.setValidatorCompiler<z.ZodType>(({ schema, httpPart }) => (input) => {
    const result = schema.safeParse(input ?? {}, { error: inWords });
    return result.success
      ? { value: result.data }
      : { error: invalid(result.error.issues, httpPart ?? 'body') };
  });
}

/** Adds `/v1`, its OpenAPI description, the reference at `/docs` and the web page. */
export async function registerApi(
  app: FastifyInstance,
  { actions, owners, signIn, provider, beginKeyed, pickerView, priceFeed }: ApiParts,
) {
  acceptJson(app);
  await addReference(app);
  await app.register(webPage);

  app.get<{ Params: { id: string } }>(
    '/picker/:id',
    { schema: { hide: true } },
    async ({ params }, reply) => {
      const { html, policy } = await pickerView(params.id);
      return reply
        .headers({
          'content-security-policy': policy,
          'referrer-policy': 'no-referrer',
          'cache-control': 'no-store',
        })
        .type('text/html; charset=utf-8')
        .send(html);
    },
  );

  app.get<{ Params: { secret: string } }>(
    `${PRICE_FEED_PATH}/:secret.tsv`,
    { schema: { hide: true } },
    async ({ params }, reply) => {
      const { file, type } = await priceFeed(params.secret);
      return reply
        .headers({ ...AS_A_FILE, 'cache-control': 'no-store' })
        .type(type)
        .send(file);
    },
  );

  await app.register(async (personal) => {
    await personal.register(fastifyCookie);
    // A cache knows that a request with a token is personal, but not one with a cookie.
    personal.addHook('onRequest', async (_, reply) => void reply.header('cache-control', 'no-store'));
    addSessions(personal, signIn, actions, provider);
    await personal.register(async (guarded) => {
      guarded.addHook('onRequest', createGate(signIn));
      honourIdempotencyKeys(guarded, beginKeyed);
      await addOperations(guarded, actions, owners);
    });
    await personal.register(async (mcp) => {
      mcp.addHook('onRequest', refuseOtherOrigins);
      mcp.addHook('onRequest', createGate(signIn));
      await mcp.register(mcpRoute);
    });
  });
}
