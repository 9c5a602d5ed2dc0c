import { createReadStream } from 'node:fs';
import { ENCODINGS, MAX_FILE_BYTES } from '#base/tables';
import type { Client } from '#client';
import {
  type ImportProgress,
  type ImportResult,
  type ReadOptions,
  readSheet,
  SHEET_FIELDS,
} from '#features/catalogue';
import { plain, table } from '../terminal.js';
import { clipped, counted, printJson } from './output.js';
import { createList, existingList, type ListCreation, warnOfUnnamedShops } from './watchlist.js';

const MAX_REJECTIONS_SHOWN = 50;
const PROGRESS_STEPS = 10;
const MAP_HINT = 'To say what a column holds, add --map "HEADER=FIELD", such as --map "Amazon=url".';
const FILE_ERRORS: Record<string, string> = { ENOENT: 'There is no such file.', EISDIR: 'This is a folder.' };

export interface ImportOptions extends ListCreation, Pick<ReadOptions, 'decimal' | 'sheet'> {
  dryRun?: boolean;
  encoding?: string;
  /** Each is `header=field`. */
  map?: string[];
  json?: boolean;
}

async function readInput(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      bytes += chunk.length;
      if (bytes > MAX_FILE_BYTES)
        throw new Error(`The file is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB. Split it.`);
      chunks.push(chunk);
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Error(plain(`${path}: ${FILE_ERRORS[code] ?? message}`));
  }
  return Buffer.concat(chunks);
}

function mappingOf(pairs: string[]): ReadOptions['mapping'] {
  const entries = pairs.map((pair) => {
    const [, header, wanted = ''] = /^(.+)=\s*(\w*)$/s.exec(pair) ?? [];
    const field =
      wanted === '' ? null : SHEET_FIELDS.find((one) => one.toLowerCase() === wanted.toLowerCase());
    if (!header || field === undefined)
      throw new Error(
        `--map takes HEADER=FIELD, or HEADER= to ignore a column. The fields are ${SHEET_FIELDS.join(', ')}.`,
      );
    return [header, field];
  });
  return Object.fromEntries(entries);
}

/** One line that is rewritten on a terminal, and a line for each tenth in a log. */
function createProgress() {
  let shownStep = 0;
  return ({ done, total }: ImportProgress) => {
    const line = `${done.toLocaleString('en')} of ${total.toLocaleString('en')} products and watches`;
    const step = Math.floor((PROGRESS_STEPS * done) / total);
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ''}`);
    else if (step > shownStep) console.error(line);
    shownStep = step;
  };
}

/** What the file would make of a watchlist that is not there yet. */
async function rehearse(file: Buffer, options: ReadOptions) {
  const { watches, products, obstacle, notes, ...sheet } = await readSheet(file, options);
  const allNew = ({ length }: unknown[]) => ({ created: length, updated: 0, unchanged: 0 });
  const result: ImportResult = {
    ...allNew(watches),
    products: allNew(products),
    ...sheet,
    notes: obstacle ? [obstacle, ...notes] : notes,
    dryRun: true,
  };
  return { result, obstacle };
}

function describe({ columns, products, rejected, notes, dryRun, ...watches }: ImportResult): string {
  const countsOf = ({ created, updated, unchanged }: typeof products) =>
    [created, updated, unchanged].map((count) => count.toLocaleString('en'));
  const unshown = rejected.length - MAX_REJECTIONS_SHOWN;
  const rejections = [
    `${counted(rejected.length, 'row')} rejected:`,
    ...rejected.slice(0, MAX_REJECTIONS_SHOWN).map(({ row, reason }) => plain(`  Row ${row}: ${reason}`)),
    ...(unshown > 0 ? [`  and ${unshown.toLocaleString('en')} more, which --json lists.`] : []),
  ];
  return [
    table([
      ['COLUMN', 'READ AS', 'FIRST VALUE'],
      ...columns.map(({ header, field, sample }) => [
        clipped(header) ?? '',
        field ?? '(ignored)',
        clipped(sample, 60) ?? '',
      ]),
    ]),
    table([
      ['', 'CREATED', 'UPDATED', 'UNCHANGED'],
      ['Watches', ...countsOf(watches)],
      ['Products', ...countsOf(products)],
    ]),
    columns.some(({ field }) => !field) && MAP_HINT,
    notes.map(plain).join('\n'),
    rejected.length > 0 && rejections.join('\n'),
    dryRun && 'This was a dry run: nothing has changed.',
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Returns the exit code: 0 if all was taken, and 2 if a row was rejected or no column can be used. */
export async function importFile(api: Client, path: string, options: ImportOptions): Promise<number> {
  const { dryRun, decimal, sheet, map = [], currency = null } = options;
  const encoding = ENCODINGS.find((name) => name === options.encoding?.toLowerCase());
  if (options.encoding && !encoding) throw new Error(`--encoding takes one of ${ENCODINGS.join(', ')}.`);
  const [mapping, file] = [mappingOf(map), await readInput(path)];

  async function run(): Promise<ImportResult> {
    let list = await existingList(api, options);
    if (!list) {
      // A file that cannot be imported leaves no empty watchlist behind.
      const { result, obstacle } = await rehearse(file, { mapping, decimal, sheet, encoding, currency });
      if (dryRun) return result;
      if (obstacle) throw new Error(obstacle);
      list = await createList(api, options);
    }
    const query = { dryRun, decimal, sheet, encoding, mapping: JSON.stringify(mapping) };
    const result = await api.importSheet(list.id, new Blob([file]), query, createProgress());
    await warnOfUnnamedShops(api, list.id);
    return result;
  }

  const result = await run().catch((error: Error) => Promise.reject(new Error(plain(error.message))));
  if (options.json) printJson(result);
  else console.log(describe(result));
  const isUsable = result.columns.some(({ field }) => field === 'url' || field === 'sku');
  return isUsable && result.rejected.length === 0 ? 0 : 2;
}
