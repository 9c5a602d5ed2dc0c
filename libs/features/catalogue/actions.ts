import { PassThrough } from 'node:stream';
import type { FastifyError } from 'fastify';
import { z } from 'zod';
import { createSheetReader, ENCODINGS, FIELDS, MAX_FILE_BYTES, SheetError } from '#sheets';
import { forEditors } from '../../../apps/api/access.js';
import type { Routes } from '../../../apps/api/parts.js';
import { describeError, found } from '../../../apps/api/problem.js';
import { answers, byId, flag, text } from '../../base/shapes/fields.js';
import { importWishes } from './import-wishes.js';

const NDJSON = 'application/x-ndjson';

const mapping = z
  .string()
  .transform((json, context) => {
    try {
      return JSON.parse(json) as unknown;
    } catch {
      context.addIssue('must be a JSON object, such as {"Artikel":"sku"}');
      return z.NEVER;
    }
  })
  .pipe(z.record(z.string(), z.enum(FIELDS, `must be one of ${FIELDS.join(', ')}`).nullable()))
  .describe('A JSON object from headers to fields; null ignores a column.');

const counts = z.object({ created: z.number(), updated: z.number(), unchanged: z.number() });

const importResult = counts
  .extend({
    products: counts,
    rejected: z.array(
      z.object({ row: z.number().describe('As a spreadsheet numbers it.'), reason: z.string() }),
    ),
    columns: z.array(z.object({ header: z.string(), field: text, sample: text })),
    notes: z.array(z.string()).describe('What was passed over, such as other sheets.'),
    dryRun: z.boolean(),
  })
  .meta({ id: 'ImportResult', description: 'The counts at the top are of watches.' });

export type ImportResult = z.infer<typeof importResult>;

export const importRoutes: Routes = async (app, parts) => {
  const reader = createSheetReader();
  app.addHook('onClose', reader.close);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));

  app.post(
    '/watchlists/:id/import',
    {
      config: forEditors,
      bodyLimit: MAX_FILE_BYTES,
      schema: {
        tags: ['Spreadsheets'],
        summary: 'Import products and watches from CSV, XLSX or a list of URLs',
        description: `The body is the file, with any content type. With \`Accept: ${NDJSON}\` the answer is lines of \`{ "progress": { "done", "total" } }\`, and last the result or a problem.`,
        params: byId,
        consumes: ['application/octet-stream'],
        body: z.unknown().meta({ type: 'string', format: 'binary' }),
        querystring: z.strictObject({
          dryRun: flag,
          mapping: mapping.optional(),
          decimal: z.enum(['point', 'comma']).optional().describe('Settles amounts such as 1.234.'),
          encoding: z.enum(ENCODINGS).optional().describe('For text that is not Unicode or Windows-1252.'),
          sheet: z.string().max(200).optional().describe("By default the workbook's sheet that fits best."),
        }),
        response: answers({ 200: importResult }),
      },
    },
    async (request, reply) => {
      const { dryRun = false, ...options } = request.query;
      const { id: watchlistId, currency } = found(
        await parts.store.watchlists.get(request.params.id),
        'watchlist',
      );
      const file = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
      const { wishes, obstacle, notes, ...sheet } = await reader.read(file, { ...options, currency });
      // A dry run still shows the columns, so that they can be mapped.
      if (obstacle && !dryRun) throw new SheetError(obstacle);

      async function run(onProgress: (progress: object) => unknown): Promise<ImportResult> {
        const done = await importWishes(parts, wishes, {
          watchlistId,
          role: request.role,
          dryRun,
          onProgress,
        });
        return {
          ...done,
          ...sheet,
          notes: [...(obstacle ? [obstacle] : []), ...notes, ...done.notes],
          dryRun,
        };
      }
      if (!request.headers.accept?.includes(NDJSON)) return run(() => null);

      const lines = new PassThrough();
      const write = (line: object) => lines.write(`${JSON.stringify(line)}\n`);
      // A stream bypasses the schema, which describes its last line.
      reply.type(NDJSON).send(lines as never);
      const last = await run((progress) => write({ progress })).catch(
        (error: FastifyError) => describeError(error, request).body,
      );
      const [status, type] =
        'status' in last ? [last.status, 'application/problem+json'] : [200, 'application/json'];
      await request.attempt.end({ status, type, body: JSON.stringify(last) });
      write(last);
      lines.end();
      return reply;
    },
  );
};
