import { z } from 'zod';
import { byId, flag, text } from '#base/shapes';
import { ENCODINGS, SheetError } from '#base/tables';
import { action } from '#features/access';
import type { ProductStore } from '#features/products';
import { watchlistOf } from '#features/watches';
import { type ImportProgress, importWishes } from './import-wishes.js';
import { SHEET_FIELDS } from './sheet/headers.js';
import type { SheetReader } from './sheet/reader.js';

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
  .pipe(z.record(z.string(), z.enum(SHEET_FIELDS, `must be one of ${SHEET_FIELDS.join(', ')}`).nullable()))
  .describe('A JSON object from headers to fields; null ignores a column.');

const counts = z.object({ created: z.number(), updated: z.number(), unchanged: z.number() });

const importResult = counts
  .extend({
    products: counts,
    rejected: z.array(
      z.object({ row: z.number().describe('As a spreadsheet numbers it.'), reason: z.string() }),
    ),
    columns: z.array(z.object({ header: z.string(), field: text, sample: text })),
    sheet: text.describe('The sheet that was read; null for text.'),
    sheets: z.array(z.string()).describe("The workbook's visible sheets."),
    notes: z.array(z.string()).describe('What was passed over, such as other sheets.'),
    dryRun: z.boolean(),
  })
  .meta({ id: 'ImportResult', description: 'The counts at the top are of watches.' });

export type ImportResult = z.infer<typeof importResult>;

/** The first progress is told once the file is known to be usable. */
const upload = z.custom<{ file: Buffer; onProgress?(progress: ImportProgress): void }>();

export const createCatalogueActions = ({ store, sheets }: { store: ProductStore; sheets: SheetReader }) => ({
  importSheet: action(
    {
      role: 'editor',
      of: byId,
      input: upload,
      options: z.strictObject({
        dryRun: flag,
        mapping: mapping.optional(),
        decimal: z.enum(['point', 'comma']).optional().describe('Settles amounts such as 1.234.'),
        encoding: z.enum(ENCODINGS).optional().describe('For text that is not Unicode or Windows-1252.'),
        sheet: z.string().max(200).optional().describe("By default the workbook's sheet that fits best."),
      }),
      output: importResult,
    },
    async (actor, { id, file, onProgress, dryRun = false, ...options }) => {
      const { currency } = await watchlistOf(store, id);
      const { wishes, obstacle, notes, ...sheet } = await sheets.read(file, { ...options, currency });
      // A dry run still shows the columns, so that they can be mapped.
      if (obstacle && !dryRun) throw new SheetError(obstacle);
      const done = await importWishes(store, actor, wishes, { watchlistId: id, dryRun, onProgress });
      return { ...done, ...sheet, notes: [...(obstacle ? [obstacle] : []), ...notes, ...done.notes], dryRun };
    },
  ),
});
