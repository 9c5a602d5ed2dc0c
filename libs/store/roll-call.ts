import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from 'mongodb';
import { newId } from '#features/events';

/** Three of the turns in which a process answers. */
const WAIT_MS = 3000;
const POLL_MS = 100;

const callsOf = (db: Db) => db.collection<{ _id: 'rollCall'; by: string; isAnswered: boolean }>('meta');

/** Every process that works on a database does this each second. */
export async function answerRollCall(db: Db): Promise<void> {
  const open = { _id: 'rollCall', isAnswered: false } as const;
  if (await callsOf(db).findOne(open)) await callsOf(db).updateOne(open, { $set: { isAnswered: true } });
}

/** Throws if another process works on the database. One that was killed leaves nothing that has to run out. */
export async function refuseIfInUse(db: Db): Promise<void> {
  const mine = { _id: 'rollCall', by: newId() } as const;
  await callsOf(db).replaceOne({ _id: 'rollCall' }, { by: mine.by, isAnswered: false }, { upsert: true });
  try {
    for (let waitedMs = 0; waitedMs < WAIT_MS; waitedMs += POLL_MS) {
      await sleep(POLL_MS);
      if (!(await callsOf(db).findOne({ ...mine, isAnswered: false })))
        throw new Error(
          `pricewatch is running on the database "${db.databaseName}". Stop every process of it first.`,
        );
    }
  } finally {
    await callsOf(db).deleteOne(mine);
  }
}
