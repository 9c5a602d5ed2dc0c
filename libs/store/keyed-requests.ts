import { randomUUID } from 'node:crypto';
import { Binary } from 'mongodb';
import { type AccessStore, REQUEST_LEASE_MS, type RequestLease } from '#features/access';
import { newId } from '#features/events';
import type { Collections } from './collections.js';
import { insertNew } from './documents.js';

const KEPT_MS = 86_400_000;

/** A request that came with an `Idempotency-Key`. */
export interface KeyedRequest {
  /** Stands for the token and the key. */
  id: string;
  fingerprint: string;
  firstId: string;
  salt: string;
  startedAt: Date;
  /** The try that is at work, until `leasedUntil`. */
  holder: string;
  leasedUntil: Date;
  /** Encrypted. */
  reply: Binary | null;
  expiresAt: Date;
}

export function createKeyedRequests(
  { keyedRequests }: Collections,
  now: () => Date,
): AccessStore['keyedRequests'] {
  const after = (ms: number) => new Date(now().getTime() + ms);

  function leaseOf(
    { id: _id, holder, firstId, salt, startedAt }: KeyedRequest,
    isRepeat: boolean,
  ): RequestLease {
    const write = async (fields: Partial<KeyedRequest>) =>
      void (await keyedRequests.updateOne({ _id, holder, reply: null }, { $set: fields }));
    return {
      state: 'mine',
      firstId,
      salt,
      startedAt,
      isRepeat,
      renew: () => write({ leasedUntil: after(REQUEST_LEASE_MS) }),
      /** Without a holder, a renewal that is still on its way changes nothing. */
      release: () => write({ holder: '', leasedUntil: new Date(0) }),
      answer: (reply) => write({ reply: new Binary(reply), expiresAt: after(KEPT_MS) }),
    };
  }

  return {
    async claim(id, fingerprint) {
      const lease = { holder: newId(), leasedUntil: after(REQUEST_LEASE_MS) };
      const fresh = {
        id,
        fingerprint,
        firstId: newId(),
        salt: randomUUID(),
        startedAt: now(),
        ...lease,
        reply: null,
        expiresAt: after(KEPT_MS),
      };
      if ((await insertNew<KeyedRequest>(keyedRequests, [fresh])).length > 0) return leaseOf(fresh, false);

      const abandoned = { _id: id, fingerprint, reply: null, leasedUntil: { $lt: now() } };
      const taken = await keyedRequests.findOneAndUpdate(abandoned, { $set: lease });
      if (taken) return leaseOf({ ...taken, ...lease, id }, true);

      const held = await keyedRequests.findOne({ _id: id });
      if (held && held.fingerprint !== fingerprint) return { state: 'other-request' };
      return held?.reply
        ? { state: 'answered', reply: Buffer.from(held.reply.value()) }
        : { state: 'under-way' };
    },
  };
}
