import { createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Client, Input } from '#client';
import { plain } from '../terminal.js';
import { terminalSafe } from './output.js';
import { chooseList, type ListChoice } from './watchlist.js';

export interface ExportOptions extends ListChoice {
  output?: string;
  format?: 'csv' | 'xlsx';
  json?: boolean;
}

function formatOf(path: string) {
  const ending = extname(path).toLowerCase();
  if (['.xls', '.ods', '.json'].includes(ending))
    throw new Error(
      `An export cannot be ${ending}. Name a .csv or .xlsx file, or add --json for lines of JSON.`,
    );
  return ending === '.xlsx' ? 'xlsx' : 'csv';
}

/** An export that breaks off leaves an earlier file as it was. */
async function save(file: Readable, path: string): Promise<void> {
  const existing = await stat(path).catch(() => null);
  // A pipe or a device is written to, not replaced.
  const partial = existing && !existing.isFile() ? null : `${path}.${process.pid}.part`;
  try {
    await pipeline(file, createWriteStream(partial ?? path));
    if (partial) await rename(partial, path);
  } catch (error) {
    if (partial) await rm(partial, { force: true });
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(`${path} was not written: ${code === 'ENOENT' ? 'there is no such folder' : message}.`);
  }
}

/** Writes an export to its file, or to standard output. */
export async function deliver(
  request: (format: 'csv' | 'xlsx' | 'ndjson') => Promise<Response>,
  what: string,
  options: ExportOptions,
): Promise<void> {
  const { output, json } = options;
  const format = json ? 'ndjson' : (options.format ?? formatOf(output ?? ''));
  const isShown = !output && process.stdout.isTTY;
  if (isShown && format === 'xlsx') throw new Error('A workbook needs a file: name one with --output.');

  const file = Readable.from((await request(format)).body ?? [], {
    objectMode: false,
  });
  if (output) {
    await save(file, output);
    console.error(plain(`Wrote the ${what} to ${output}.`));
  } else if (isShown) {
    for await (const line of createInterface({ input: file }))
      console.log(json ? terminalSafe(line) : line.split('\t').map(plain).join('\t'));
  } else await pipeline(file, process.stdout, { end: false });
}

type Choice = Omit<Input<'exportSheet'>, 'format'> & {
  search?: string;
  layout?: Input<'exportPrices'>['layout'];
};

export async function exportFile(api: Client, what: string, options: ExportOptions & Choice): Promise<void> {
  const { search: q, brand, category, competitor, from, to, by, status, layout, output = '' } = options;
  const filter = { q, brand, category, competitor, from, to, by, status };
  if ((what === 'prices') !== !!layout) throw new Error('"export prices" and --layout go together.');
  if (layout && formatOf(output) === 'xlsx')
    throw new Error('A shop imports text, not a workbook. Name a .csv file.');
  const { id, name } = await chooseList(api, options);

  async function prices(layout: NonNullable<Choice['layout']>) {
    const response = await api.exportPrices(id, { ...filter, layout });
    const warning = response.headers.get('pricewatch-warning');
    if (warning) {
      console.error(plain(decodeURIComponent(warning)));
      process.exitCode = 1;
    }
    return response;
  }
  await deliver(
    (format) => (layout ? prices(layout) : api.exportSheet(id, what, { ...filter, format })),
    `${what} of "${name}"`,
    options,
  );
}
