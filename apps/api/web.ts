import { readFile } from 'node:fs/promises';
import fastifyStatic from '@fastify/static';
import type { FastifyPluginAsync } from 'fastify';
import { builtPath } from '#base/package';

const BUILT_PAGE = builtPath('web');
const SCREEN_PATHS = ['/', '/audit', '/lists/*', '/tokens', '/people', '/signed-in'];

const HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "frame-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; '),
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** Serves the web page. It holds no data, so it needs no token. */
export const webPage: FastifyPluginAsync = async (app) => {
  app.addHook('onRequest', async (_, reply) => void reply.headers(HEADERS));
  // An asset's name changes with its content.
  await app.register(fastifyStatic, {
    root: `${BUILT_PAGE}/assets`,
    prefix: '/assets/',
    immutable: true,
    maxAge: '1y',
  });
  for (const path of SCREEN_PATHS)
    app.get(path, { schema: { hide: true } }, async (_, reply) => {
      // The build names its assets relative to the page, which a screen's path would lead astray.
      const html = await readFile(`${BUILT_PAGE}/index.html`, 'utf8');
      reply.header('cache-control', 'no-cache').type('text/html; charset=utf-8');
      return html.replaceAll('"./assets/', `"${app.basePath}/assets/`);
    });
};
