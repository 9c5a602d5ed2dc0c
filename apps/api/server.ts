import Fastify, { type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import type { Logger, Metrics } from '#telemetry';
import { Problem, sendProblem } from './problem.js';

const MAX_BODY_BYTES = 10 * 1024 * 1024;
const REQUEST_TIMEOUT_MS = 120_000;

export type Databases = Record<'mongodb' | 'redis', { isUp(): boolean }>;

/** The HTTP server of any role, with its health checks and metrics. */
export function createServer(databases: Databases, metrics: Metrics, log: Logger): FastifyInstance {
  // Fastify's own lines are for trouble only: one for each request would bury the rest.
  const loggerInstance: FastifyBaseLogger = log.child(
    {},
    { level: log.isLevelEnabled('warn') ? 'warn' : log.level },
  );
  const app = Fastify({
    loggerInstance,
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    frameworkErrors: sendProblem,
  });
  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler(() => {
    throw new Problem(404, 'There is no such route; /docs lists them.');
  });

  const states = () => Object.entries(databases).map(([name, { isUp }]) => [name, isUp()] as const);
  metrics.gauge('database_up', 'Whether this process reaches a database.', ['database'], () =>
    states().map(([database, up]) => [{ database }, Number(up)]),
  );

  app.get('/healthz', async () => ({ status: 'ok' }));
  app.get('/readyz', async (_, reply) => {
    const away = states().flatMap(([name, up]) => (up ? [] : [name]));
    const each = Object.fromEntries(states().map(([name, up]) => [name, up ? 'up' : 'down']));
    return reply
      .code(away.length > 0 ? 503 : 200)
      .send({ status: away.length > 0 ? 'unavailable' : 'ok', ...each });
  });
  app.get('/metrics', async (_, reply) =>
    reply.type(metrics.registry.contentType).send(await metrics.registry.metrics()),
  );
  return app;
}
