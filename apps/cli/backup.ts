import { existsSync, realpathSync, statSync } from 'node:fs';
import { type FileHandle, mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { bytesOf, formatOf, type Maintenance, openBackup, refuseIfUnusable } from '#store';
import { withDatabase } from './database.js';
import { keySourceOf } from './secret-key.js';
import type { Settings } from './settings.js';
import { stopRequested } from './signals.js';
import { plain } from './terminal.js';
import { writeWholeFile } from './whole-file.js';

const STANDARD_STREAM = '-';
const COUNTED = { watchlists: 'watchlist', products: 'product', watches: 'watch', events: 'event' };

const inWords = (counts: Record<string, number>) =>
  Object.entries(COUNTED)
    .map(([many, one]) => `${(counts[many] ?? 0).toLocaleString('en')} ${counts[many] === 1 ? one : many}`)
    .join(', ');

/** Where a backup of that name goes. It replaces only another backup. */
async function targetOf(name: string): Promise<string> {
  const file = existsSync(name) ? realpathSync(name) : resolve(name);
  if (!existsSync(dirname(file))) throw new Error(`There is no folder ${dirname(file)}.`);
  if (!existsSync(file)) return file;
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error(`${name} is not a file. Name one, or "-" for standard output.`);
  const handle = await open(file);
  if ((await formatOf(handle).finally(() => handle.close())) === null && stats.size > 0)
    throw new Error(`${name} exists and is not a backup, so it is left alone. Choose another name.`);
  return file;
}

export async function backup(name: string, settings: Settings): Promise<void> {
  const file = name === STANDARD_STREAM ? null : await targetOf(name);
  if (!file && process.stdout.isTTY) throw new Error('A backup is not text. Redirect it to a file.');
  const { counts, header } = await withDatabase(settings, { mayCreate: false }, async (database) => {
    const taken = await database.takeBackup();
    const stopping = new AbortController();
    const { signal } = stopping;
    stopRequested().then(() => stopping.abort());
    await (file
      ? writeWholeFile(file, bytesOf(taken.frames), signal)
      : pipeline(bytesOf(taken.frames), process.stdout, { end: false, signal }));
    return taken;
  }).catch(failed('No backup was made.'));

  const key = keySourceOf(settings);
  const secrets = header.keyId
    ? `Its secrets open only with the key, which is not in it. Keep a copy of ${key.read() ? key.where : 'the key'} in another place.`
    : 'The installation has no key, so its secrets are in the backup unencrypted.';
  (file ? console.log : console.error)(
    `Backed up ${inWords(counts)}${file ? ` to ${file}` : ''}.\n${secrets}`,
  );
}

const failed = (outcome: string) => (cause: Error) =>
  Promise.reject(new Error(`${outcome} ${cause.message}`, { cause }));

/** A backup is read twice, so one from a pipe is kept in a file that has no name. */
async function openSource(name: string): Promise<FileHandle> {
  if (name !== STANDARD_STREAM) {
    if (!statSync(name, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file ${name}.`);
    return open(name);
  }
  if (process.stdin.isTTY) throw new Error('Redirect a backup to standard input, or name its file.');
  const folder = await mkdtemp(join(tmpdir(), 'pricewatch-restore-'));
  const handle = await open(join(folder, 'backup'), 'w+', 0o600);
  await rm(folder, { recursive: true });
  for await (const chunk of process.stdin) await handle.appendFile(chunk);
  return handle;
}

function toMend(lost: Awaited<ReturnType<Maintenance['lockedAway']>>): string {
  const steps: [string[], string][] = [
    [lost.webhooks, 'The URL of each of these webhooks, and a new signing secret for its receiver'],
    [lost.feeds, 'The URL and the headers of these feeds'],
    [lost.watchlists, "The cookies, headers and proxy of these watchlists' markets"],
    [lost.shops, "The cookies, headers, proxy and renderer of these shops' profiles"],
    [lost.digests, 'The addresses of these digests'],
  ];
  const lines = steps.flatMap(([ids, what]) =>
    ids.length > 0 ? [`  ${what}: ${plain(ids.join(', '))}`] : [],
  );
  return lines.length > 0 ? `To be entered again:\n${lines.join('\n')}` : 'Nothing has to be entered again.';
}

export async function restore(
  name: string,
  options: { forgetSecrets?: boolean },
  settings: Settings,
): Promise<void> {
  const { forgetSecrets: forgetsSecrets = false } = options;
  const file = await openSource(name);
  try {
    const source = await openBackup(file).catch(failed('Nothing was restored.'));
    refuseIfUnusable(source.header, forgetsSecrets ? null : keySourceOf(settings));
    const { counts, notes, lost } = await withDatabase(settings, { mayCreate: true }, (database) =>
      database.restore(source, { forgetsSecrets }),
    );
    const summary = `Restored ${inWords(counts)}, as of ${source.header.startedAt.toISOString()}.`;
    console.log([summary, ...notes, ...(lost ? [toMend(lost)] : [])].join('\n'));
  } finally {
    await file.close();
  }
}

export const forgetSecrets = ({ yes }: { yes?: boolean }, settings: Settings) =>
  withDatabase(settings, { mayCreate: false }, async (database) => {
    const lost = toMend(await database.lockedAway(keySourceOf(settings)));
    if (!yes) throw new Error(`${lost}\nNothing was changed. To give up these secrets for good, add --yes.`);
    await database.forgetSecrets();
    console.log(`The secrets are given up, and pricewatch can start.\n${lost}`);
  });
