import { z } from 'zod';
import { CONTENT_TYPES, HISTORY, POSITIONS, WATCHES, writeSheet } from '#sheets';
import type { Routes } from '../../../apps/api/parts.js';
import { found } from '../../../apps/api/problem.js';
import { answers, byId } from '../../base/shapes/fields.js';
import { historyItems, positionItems, watchItems } from './export-items.js';

const binary = { schema: z.unknown().meta({ type: 'string', format: 'binary' }) };
const content = Object.fromEntries(Object.values(CONTENT_TYPES).map((type) => [type, binary]));

export const exportRoutes: Routes = async (app, { store }) => {
  app.get(
    '/watchlists/:id/export/:what',
    {
      schema: {
        tags: ['Spreadsheets'],
        summary: 'Export watches, positions or history',
        description: 'An export of watches, as CSV or XLSX, can be imported again.',
        params: byId.extend({ what: z.enum(['watches', 'positions', 'history']) }),
        querystring: z.strictObject({ format: z.enum(['csv', 'xlsx', 'ndjson']).default('csv') }),
        response: answers({ 200: { description: 'The file, streamed.', content } }),
      },
    },
    async ({ params: { id, what }, query: { format } }, reply) => {
      const watchlist = found(await store.watchlists.get(id), 'watchlist');
      // Excel keeps the sheet name "history" for itself.
      const as = { format, name: what === 'history' ? 'price history' : what };
      const file = {
        watches: () => writeSheet(WATCHES, watchItems(store, watchlist), as),
        positions: () => writeSheet(POSITIONS, positionItems(store, watchlist), as),
        history: () => writeSheet(HISTORY, historyItems(store, watchlist), as),
      }[what]();
      const stem = [...(watchlist.name.match(/[a-z0-9]+/gi) ?? []), what].join('-').toLowerCase();
      return reply
        .type(CONTENT_TYPES[format])
        .header('content-disposition', `attachment; filename="${stem}.${format}"`)
        .header('x-content-type-options', 'nosniff')
        .send(file);
    },
  );
};
