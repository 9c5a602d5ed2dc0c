import type { FastifyInstance } from 'fastify';

declare module 'fastify' {
  interface FastifyInstance {
    publicUrl: string | null;
    /** The path of the public URL, such as `/prices`; empty at the root. No route's own path holds it. */
    basePath: string;
  }
}

export const basePathOf = (publicUrl: string | null): string =>
  publicUrl ? new URL(publicUrl).pathname.replace(/\/$/, '') : '';

const isUnder = (base: string, url: string) =>
  url.startsWith(base) && /^($|[/?#])/.test(url.slice(base.length));

/** A proxy may strip the path or pass it on, and probes come without it: all reach the same route. */
export function withoutBase(base: string, url: string): string {
  return base && isUnder(base, url) ? url.slice(base.length).replace(/^\/?/, '/') : url;
}

/** Call it before any route is added. */
export function serveUnderBase(app: FastifyInstance, publicUrl: string | null): void {
  const base = basePathOf(publicUrl);
  app.decorate('publicUrl', publicUrl);
  app.decorate('basePath', base);
  if (!base) return;

  const [, first] = base.split('/');
  // With /docs as the base, nothing could tell whether a request for /docs has been stripped.
  let clashes = false;
  app.addHook('onRoute', ({ url }) => {
    clashes ||= isUnder(`/${first}`, url);
  });
  app.addHook('onReady', async () => {
    if (clashes)
      throw new Error(
        `The path of PRICEWATCH_PUBLIC_URL cannot start with /${first}, which pricewatch uses itself.`,
      );
  });
  app.addHook('onSend', (_request, reply, _payload, done) => {
    const location = reply.getHeader('location');
    if (typeof location === 'string' && /^\/(?!\/)/.test(location) && !isUnder(base, location))
      reply.header('location', base + location);
    done();
  });
}
