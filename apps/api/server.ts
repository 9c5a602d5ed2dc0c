import Fastify, { type FastifyBaseLogger, type FastifyInstance, type FastifyRequest } from 'fastify';
import { Refusal } from '#base/refusal';
import type { Logger, Metrics, Readiness } from '#base/telemetry';
import { basePathOf, serveUnderBase, withoutBase } from './base-path.js';
import { sendProblem } from './problem.js';

const MAX_BODY_BYTES = 10 * 1024 * 1024;
const REQUEST_TIMEOUT_MS = 120_000;

export interface ServerParts {
  readiness: Readiness;
  metrics: Metrics;
  /** Whether a request for the metrics gets those that name shops. */
  maySeeShops(request: FastifyRequest): Promise<boolean>;
  outageOf: FastifyInstance['outageOf'];
  publicUrl: string | null;
  log: Logger;
}

/** The HTTP server of any role, with its health checks and metrics. */
export function createServer({
  readiness,
  metrics,
  maySeeShops,
  outageOf,
  publicUrl,
  log,
}: ServerParts): FastifyInstance {
  // Fastify's own lines are for trouble only: one for each request would bury the rest.
  const loggerInstance: FastifyBaseLogger = log.child(
    {},
    { level: log.isLevelEnabled('warn') ? 'warn' : log.level },
  );
  const base = basePathOf(publicUrl);
  const app = Fastify({
    loggerInstance,
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    frameworkErrors: sendProblem,
    rewriteUrl: ({ url = '/' }) => withoutBase(base, url),
  });
  serveUnderBase(app, publicUrl);
  app.decorate('outageOf', outageOf);
  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler(() => {
    throw new Refusal('not-found', `There is no such route; ${base}/docs lists them.`);
  });

  app.get('/healthz', async () => ({ status: 'ok' }));
  app.get('/readyz', async (_, reply) => {
    const state = readiness.look();
    return reply.code(state.status === 'ok' ? 200 : 503).send(state);
  });
  app.get('/metrics', async (request, reply) => {
    // Or the path, given twice, would lead past a stripping proxy's rule that keeps them inside.
    if (request.originalUrl !== request.url) return reply.callNotFound();
    const registry = (await maySeeShops(request)) ? metrics.registry : metrics.anonymous;
    return reply.type(registry.contentType).send(await registry.metrics());
  });
  return app;
}
