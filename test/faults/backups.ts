import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MongoClient } from 'mongodb';
import { clientOf } from '../support/client.js';
import { runCommand, spawnCommand } from '../support/command.js';
import { until } from '../support/until.js';
import { auditRestored, rememberedOf } from './audit.js';

const WITHIN_MS = 10 * 60_000;

async function inDatabase(url: string, use) {
  const client = new MongoClient(url, { serverSelectionTimeoutMS: 2000 });
  try {
    return await use(client.db());
  } finally {
    await client.close();
  }
}

async function succeed(args: string[], settings) {
  const { code, stderr } = await runCommand(args, settings);
  if (code !== 0) throw new Error(`pricewatch ${args[0]} failed: ${stderr}`);
}

/** Backs up now. The function that it returns goes back to that, by a restore that is killed and run again. */
export async function backUpToGoBack(rig, url: string) {
  const file = join(rig.dir, 'calm.backup');
  await succeed(['backup', file], rig.settings);
  return () =>
    inDatabase(url, async (db) => {
      await db.dropDatabase();
      const { child, stop } = spawnCommand(['restore', file], rig.settings);
      await until(
        'the restore to write',
        async () => child.exitCode !== null || db.collection('meta').findOne({ _id: 'schema' }),
      );
      await stop('SIGKILL');
      // It may have been too quick to be killed.
      if (await db.collection('meta').findOne({ _id: 'restore' }))
        await succeed(['restore', file], rig.settings);
    });
}

/** Takes a backup in the midst of the faults. One that a fault ends must leave no file, and is taken again. */
export async function backUpUnderLoad(rig, url: string, number: number) {
  const file = join(rig.dir, `${number}.backup`);
  const backup = { number, file, failures: 0, before: [], findings: [] };
  async function attempt() {
    backup.before = await inDatabase(url, (db) => db.collection('events').distinct('_id')).catch(() => null);
    if (!backup.before) return false;
    if ((await runCommand(['backup', file], rig.settings)).code === 0) return true;
    backup.failures++;
    if (existsSync(file)) backup.findings.push(`The failed backup ${number} has left a file.`);
    return false;
  }
  await until('a backup to succeed', attempt, WITHIN_MS);
  return backup;
}

/** Restores a backup beside the original, lets a service catch up with the shops on it, and audits that. */
export async function reviewBackup(rig, url: string, backup, { list, pages, receiver, originals }) {
  const MONGODB_URL = url.replace('/pricewatch', `/restored-${backup.number}`);
  await succeed(['restore', backup.file], { ...rig.settings, MONGODB_URL });
  return inDatabase(MONGODB_URL, async (db) => {
    const waiting = () => db.collection('deliveries').distinct('eventId', { status: 'pending' });
    const pending = await waiting();
    const restored = new Set(await db.collection('events').distinct('_id'));
    const acceptedBefore = receiver.accepted.length;
    const serve = await rig.launch('serve', { MONGODB_URL });
    await serve.ready();
    const api = clientOf(serve.url);
    const pageAt = new Map(pages.map((page) => [page.url, page]));
    const isCaughtUp = async () =>
      (await api.all(`/v1/watchlists/${list.id}/watches`)).every(
        ({ url, latest }) => latest?.price === pageAt.get(url).price(),
      ) &&
      (await db.collection('watches').countDocuments({ 'outbox.at': { $exists: true } })) === 0 &&
      (await waiting()).length === 0;
    await until(`backup ${backup.number} to catch up`, isCaughtUp, WITHIN_MS);

    const watches = [];
    for (const original of originals) {
      const { id } = original;
      const history = (await api.all(`/v1/watches/${id}/history`)).map(({ price }) => price).reverse();
      watches.push({ id, history, served: rememberedOf(original) });
    }
    const events = await api.all(`/v1/events?watchlistId=${list.id}&misread=true`);
    await serve.stop('SIGKILL');
    const received = receiver.accepted.slice(acceptedBefore).map(({ id }) => id);
    const owed = [...pending, ...events.map(({ id }) => id).filter((id) => !restored.has(id))];
    const findings = auditRestored({ watches, events, before: backup.before, owed, received });
    return {
      findings: [...backup.findings, ...findings.map((finding) => `Backup ${backup.number}: ${finding}`)],
      failures: backup.failures,
      events: backup.before.length,
      pending: pending.length,
    };
  });
}
