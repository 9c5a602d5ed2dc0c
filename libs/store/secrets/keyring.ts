import type { Db } from 'mongodb';
import { duplicatesOf } from '../documents.js';
import { contentsOf } from '../emptiness.js';
import { judgeKey, type KeyRecord, type Trust } from './adoption.js';
import type { Seals } from './boundary.js';
import { type Cipher, cipherOf } from './cipher.js';
import { HOLDING } from './fields.js';
import { rewriteSecrets } from './rewrite.js';

/** By then, every running process has heard of the key, and writes no plain secret. */
const SECOND_SWEEP_MS = 10_000;

/** Where a process has its key. */
export interface KeySource {
  trust: Trust;
  /** Its place, for messages. */
  where: string;
  read(): string | null;
  /** The key, which is made and stored first if there is none. */
  make(): string;
}

export const NO_KEY: KeySource = {
  trust: 'unsure',
  where: 'this process',
  read: () => null,
  make() {
    throw new Error('This process cannot keep a key.');
  },
};

export const keyRecordsOf = (db: Db) => db.collection<KeyRecord & { _id: 'key' }>('meta');

function cipherFrom(source: KeySource): Cipher | null {
  const key = source.read();
  return key === null ? null : cipherOf(key);
}

/** Why the source cannot open what is sealed under `keyId`, and what to do. Null if it can. */
export function keyTrouble(keyId: string | null, source: KeySource): string | null {
  const own = cipherFrom(source);
  if (own?.id === keyId) return null;
  const cause = own ? `${source.where} holds another key` : `there is no key in ${source.where}`;
  return (
    `The secrets are encrypted, and ${cause}. Put the installation's "secret-key" file in the data folder, ` +
    'or set PRICEWATCH_SECRET_KEY to its text.'
  );
}

/** Agrees with the database on its key, and seals the secrets from before that. Call `sync` each second. */
export function createKeyring(db: Db, source: KeySource) {
  const records = keyRecordsOf(db);
  let record: KeyRecord | null = null;
  let cipher: Cipher | null = null;
  let trouble: string | null = null;
  let sweptAtMs: number | null = null;
  let isSettled = false;

  async function settle(): Promise<void> {
    const kept = await records.findOne({ _id: 'key' });
    const isEmpty = !kept && (await contentsOf(db)).length === 0;
    const verdict = judgeKey(kept, { trust: source.trust, keyId: cipherFrom(source)?.id ?? null, isEmpty });
    if (verdict === 'keep') return;
    const replacement: KeyRecord =
      verdict === 'plain'
        ? { state: 'plain', keyId: null }
        : { state: verdict === 'seal' ? 'sealed' : 'offered', keyId: cipherOf(source.make()).id };
    const filter = kept ?? ({ _id: 'key', state: { $exists: false } } as const);
    const write = records.bulkWrite([{ replaceOne: { filter, replacement, upsert: true } }]);
    // Another process was first.
    if ((await duplicatesOf(write)).size > 0) return settle();
  }

  async function sweep({ id, seal }: Cipher): Promise<void> {
    const isSecond = sweptAtMs !== null;
    if (sweptAtMs !== null && performance.now() - sweptAtMs < SECOND_SWEEP_MS) return;
    for (const name of HOLDING)
      await rewriteSecrets(db, name, 'string', (one) => (typeof one === 'string' ? seal(one) : one));
    sweptAtMs = performance.now();
    if (isSecond) await records.updateOne({ _id: 'key', keyId: id }, { $set: { isSwept: true } });
  }

  function usable(): Cipher {
    // A secret may arrive a moment before the news of its key.
    const known = trouble ? null : (cipher ?? cipherFrom(source));
    if (!known) throw new Error(trouble ?? keyTrouble(null, source) ?? '');
    return known;
  }

  const seals: Seals = {
    seal: (text) => (record?.state === 'sealed' ? usable().seal(text) : text),
    open: (sealed) => usable().open(sealed),
  };

  return {
    ...seals,
    trouble: () => trouble,
    state: () => record?.state ?? 'plain',

    /** Throws if the database has a key that this process lacks. */
    async sync(): Promise<void> {
      if (!isSettled) await settle();
      isSettled = true;
      record = await records.findOne({ _id: 'key' });
      const keyId = record?.state === 'sealed' ? record.keyId : null;
      if (keyId !== (cipher?.id ?? null) || trouble) {
        trouble = keyId && keyTrouble(keyId, source);
        trouble &&= `${trouble} If the key is lost for good, run "pricewatch forget-secrets".`;
        cipher = keyId && !trouble ? cipherFrom(source) : null;
      }
      if (trouble) throw new Error(trouble);
      if (cipher && !record?.isSwept) await sweep(cipher);
    },
  };
}
