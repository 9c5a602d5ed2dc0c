import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { VERSION } from '#base/package';
import { eventBody } from '#features/events';

const SIGNED_BY = ['webhook-id', 'webhook-timestamp', 'webhook-signature'];

/** Adds each event as a schema and as a webhook. Receivers must allow for further fields. */
function withEvents(document: { components: { schemas: Record<string, object> } }): object {
  const parameters = SIGNED_BY.map((name) => ({
    name,
    in: 'header',
    required: true,
    schema: { type: 'string' },
  }));
  const responses = { '2XX': { description: 'The event has arrived.' } };
  const webhooks = eventBody.options.map((body) => {
    const type = body.shape.type.value;
    const sent = body.extend({ timestamp: z.string().meta({ format: 'date-time' }) });
    const { $schema, ...schema } = z.toJSONSchema(sent, { io: 'input' });
    document.components.schemas[type] = schema;
    const content = { 'application/json': { schema: { $ref: `#/components/schemas/${type}` } } };
    const about = { operationId: type, summary: body.description, security: [] };
    return [type, { post: { ...about, parameters, requestBody: { required: true, content }, responses } }];
  });
  return { ...document, webhooks: Object.fromEntries(webhooks) };
}

/** Describes the routes that are added afterwards, at `/openapi.json` and `/docs`. */
export async function addReference(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'pricewatch', version: VERSION, description: 'Watch prices, and hear when they drop.' },
      ...(app.publicUrl && { servers: [{ url: app.publicUrl }] }),
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }],
    },
    stripBasePath: false,
    transform: jsonSchemaTransform,
    transformObject: (document) => withEvents(jsonSchemaTransformObject(document) as never),
  });
  await app.register(swaggerUi, {
    routePrefix: '/docs',
    indexPrefix: app.basePath,
    // The page may call only the origin that it came from, which need not be the public one.
    transformSpecification: (document) => ({ ...document, servers: [{ url: app.basePath || '/' }] }),
    transformSpecificationClone: false,
    staticCSP: true,
    // Over plain HTTP, the upgrade would have the browser ask for the page's scripts by HTTPS.
    transformStaticCSP: (policy) =>
      policy
        .replace(' upgrade-insecure-requests;', '')
        .replace(/style-src[^;]*/, "style-src 'self' 'unsafe-inline'"),
    theme: { title: 'pricewatch API' },
  });
  app.get('/openapi.json', { schema: { hide: true } }, async () => app.swagger());
}
