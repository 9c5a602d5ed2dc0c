import { PassThrough } from 'node:stream';
import type { FastifyError, FastifyInstance, RouteOptions } from 'fastify';
import { z } from 'zod';
import type { Actions } from '#actions';
import { CONTENT_TYPES, MAX_FILE_BYTES } from '#base/tables';
import type { FileOperation } from '#client';
import { describeError } from './problem.js';

const NDJSON = 'application/x-ndjson';
const binary = z.unknown().meta({ type: 'string', format: 'binary' });

/** The body is a file, and the reply may be lines of progress. It takes over the parsers of `app`. */
export function addImport(app: FastifyInstance, route: RouteOptions, { importSheet }: Actions): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  app.route({
    ...route,
    bodyLimit: MAX_FILE_BYTES,
    schema: { ...route.schema, consumes: ['application/octet-stream'], body: binary },
    async handler(request, reply) {
      const { actor, body, query, params, headers } = request;
      const input = {
        ...(query as object),
        ...(params as { id: string }),
        file: Buffer.isBuffer(body) ? body : Buffer.alloc(0),
      };
      if (!headers.accept?.includes(NDJSON)) return importSheet(actor, input, request.keyed?.once);

      let lines: PassThrough | undefined;
      function write(line: object) {
        if (!lines) {
          lines = new PassThrough();
          reply.type(NDJSON).send(lines);
        }
        lines.write(`${JSON.stringify(line)}\n`);
      }
      const last = await importSheet(
        actor,
        {
          ...input,
          onProgress: (progress) => write({ progress }),
        },
        request.keyed?.once,
      ).catch((error: FastifyError) => (lines ? describeError(error, request).body : Promise.reject(error)));
      const [status, type] =
        'status' in last ? [last.status, 'application/problem+json'] : [200, 'application/json'];
      await request.keyed?.end({ status, type, body: JSON.stringify(last) });
      write(last);
      lines?.end();
      return reply;
    },
  });
}

/** No browser takes it for a page. */
export const AS_A_FILE = {
  'x-content-type-options': 'nosniff',
  'content-security-policy': "sandbox; default-src 'none'",
};

export function addExport(app: FastifyInstance, route: RouteOptions, act: Actions[FileOperation]): void {
  const types = [...Object.values(CONTENT_TYPES), 'text/tab-separated-values', 'application/octet-stream'];
  const content = Object.fromEntries(types.map((type) => [type, { schema: binary }]));
  const response = { ...(route.schema?.response as object), 200: { description: 'The file.', content } };
  app.route({
    ...route,
    schema: { ...route.schema, response },
    async handler({ actor, query, params }, reply) {
      const { file, name, type, ...more } = await act(actor, Object.assign({}, query, params) as never);
      return reply
        .type(type)
        .headers({ ...AS_A_FILE, 'content-disposition': `attachment; filename="${name}"` })
        .headers('headers' in more ? (more.headers as Record<string, string>) : {})
        .send(file);
    },
  });
}
