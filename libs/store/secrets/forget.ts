import type { Db } from 'mongodb';
import { LOST_SECRET } from '#reading/fetch';
import { collectionsOf } from '../collections.js';
import { isSealed } from './cipher.js';
import { HOLDING, type Holding, SECRET_FIELDS } from './fields.js';
import { keyRecordsOf } from './keyring.js';
import { rewriteSecrets } from './rewrite.js';

const SEALED = { $type: 'binData' };
const sealedIn = (name: Holding): object => ({
  $or: SECRET_FIELDS[name].map((path) => ({ [path]: SEALED })),
});

/** The ids of what a person has to mend once the secrets are gone. */
export async function holdersOfSecrets(db: Db) {
  const idsIn = (name: Holding) => db.collection<{ _id: string }>(name).distinct('_id', sealedIn(name));
  return {
    webhooks: await idsIn('webhooks'),
    feeds: await idsIn('feeds'),
    watchlists: await idsIn('watchlists'),
    shops: await idsIn('shops'),
    digests: await idsIn('digests'),
  };
}

/**
 * Gives up what is sealed, so that the next start can take a new key. Each secret becomes a mark with which nothing is
 * requested or signed: without its cookie or proxy, a page might show another price. It may run twice.
 */
export async function forgetSecrets(db: Db): Promise<void> {
  const { markets, webhooks, digests } = collectionsOf(db);
  // One is stored again under the same id when the same secrets are entered.
  await markets.deleteMany(sealedIn('markets'));
  await webhooks.updateMany(sealedIn('webhooks'), { $set: { retiredSecrets: [] } });
  const lastError = 'The addresses were lost with the key. Enter them again.';
  await digests.updateMany({ emails: SEALED } as object, {
    $set: { emails: [], 'email.dueAt': null, 'email.lastError': lastError },
  });
  for (const name of HOLDING)
    await rewriteSecrets(db, name, 'binData', (one, path) => {
      if (!isSealed(one)) return one;
      return /answer|Error/.test(path) ? null : LOST_SECRET;
    });
  await keyRecordsOf(db).deleteOne({ _id: 'key' });
}
