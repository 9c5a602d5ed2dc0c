import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import {
  jsonSchemaTransform,
  jsonSchemaTransformObject,
  serializerCompiler,
} from 'fastify-type-provider-zod';
import type { z } from 'zod';
import { VERSION } from '#version';
import { honourIdempotencyKeys } from '../../libs/features/access/once.js';
import { signInRoute } from '../../libs/features/access/sign-in.js';
import { tokenRoutes } from '../../libs/features/access/token-actions.js';
import { importRoutes } from '../../libs/features/catalogue/actions.js';
import { discoveryRoutes } from '../../libs/features/discovery/actions.js';
import { askRoutes } from '../../libs/features/discovery/ask/action.js';
import { proposalRoutes } from '../../libs/features/discovery/proposal-actions.js';
import { eventRoutes } from '../../libs/features/notify/event-actions.js';
import { webhookRoutes } from '../../libs/features/notify/webhook-actions.js';
import { productRoutes } from '../../libs/features/products/actions.js';
import { digestRoutes } from '../../libs/features/reports/digests/actions.js';
import { exportRoutes } from '../../libs/features/reports/export.js';
import { overviewRoutes } from '../../libs/features/reports/overview.js';
import { shopRoutes } from '../../libs/features/shops/health/actions.js';
import { priceRoutes } from '../../libs/features/shops/price.js';
import { profileRoutes } from '../../libs/features/shops/profile/actions.js';
import { exampleRoutes } from '../../libs/features/shops/teaching/actions.js';
import { pickerRoute } from '../../libs/features/shops/teaching/picker.js';
import { manyWatchesRoutes } from '../../libs/features/watches/actions/many-watches.js';
import { watchRoutes } from '../../libs/features/watches/actions/watches.js';
import { watchlistRoutes } from '../../libs/features/watches/actions/watchlists.js';
import { createGatekeeper } from './access.js';
import { mcpRoute } from './mcp/route.js';
import type { ApiParts } from './parts.js';
import { invalid } from './problem.js';
import { webPage } from './web.js';

const ROUTES = [
  watchlistRoutes,
  watchRoutes,
  manyWatchesRoutes,
  productRoutes,
  importRoutes,
  exportRoutes,
  overviewRoutes,
  priceRoutes,
  askRoutes,
  discoveryRoutes,
  proposalRoutes,
  eventRoutes,
  webhookRoutes,
  digestRoutes,
  exampleRoutes,
  shopRoutes,
  profileRoutes,
  tokenRoutes,
];

const sayRequired: z.core.$ZodErrorMap = ({ input }) => (input === undefined ? 'is required' : undefined);

function acceptJson(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  // Many clients label every request as JSON, also one that has no body.
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (request, body: string, done) =>
    body === '' ? done(null, undefined) : parseJson(request, body, done),
  );
  app.setSerializerCompiler(serializerCompiler);
  app.setValidatorCompiler<z.ZodType>(({ schema, httpPart }) => (input) => {
    const result = schema.safeParse(input ?? {}, { error: sayRequired });
    return result.success
      ? { value: result.data }
      : { error: invalid(result.error.issues, httpPart ?? 'body') };
  });
}

/** Adds `/v1`, its OpenAPI description, the reference at `/docs` and the web page. */
export async function registerApi(app: FastifyInstance, parts: ApiParts, adminToken: string): Promise<void> {
  acceptJson(app);
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'pricewatch', version: VERSION, description: 'Watch prices, and hear when they drop.' },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }],
    },
    transform: jsonSchemaTransform,
    transformObject: jsonSchemaTransformObject,
  });
  await app.register(swaggerUi, {
    routePrefix: '/docs',
    staticCSP: true,
    // Over plain HTTP, the upgrade would have the browser ask for the page's scripts by HTTPS.
    transformStaticCSP: (policy) =>
      policy
        .replace(' upgrade-insecure-requests;', '')
        .replace(/style-src[^;]*/, "style-src 'self' 'unsafe-inline'"),
    theme: { title: 'pricewatch API' },
  });
  app.get('/openapi.json', { schema: { hide: true } }, async () => app.swagger());
  await app.register(webPage);
  await app.register(signInRoute, parts);
  await app.register(pickerRoute, parts);

  await app.register(async (guarded) => {
    guarded.addHook('onRequest', createGatekeeper(adminToken, parts.store));
    honourIdempotencyKeys(guarded, parts.store);
    for (const routes of ROUTES) await guarded.register(routes, { ...parts, prefix: '/v1' });
    await guarded.register(mcpRoute);
  });
}
