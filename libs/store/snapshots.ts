import { randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { Binary } from 'mongodb';
import type { Download } from '#lookup';
import type { Collections } from './collections.js';

const KEPT_MS = 30 * 60_000;
/** What a document of 16 MB has room for. */
const MAX_PACKED_BYTES = 15_000_000;

export interface Snapshot extends Download {
  watchId: string;
  /** Stands for the URL and all else that shaped the request. */
  source: string;
  /** The picker's HTML. */
  view: string;
}

/** Pages that a user is teaching on. An id cannot be guessed, so it alone admits to the picker's view. */
export function createSnapshots({ snapshots }: Collections) {
  const pack = async (content: Uint8Array | string) => new Binary(await promisify(gzip)(content));
  const unpack = ({ buffer }: Binary) => promisify(gunzip)(buffer);
  return {
    /** Returns its id; null if it is too large. */
    async put(snapshot: Snapshot, now: Date): Promise<string | null> {
      const [bytes, view] = [await pack(snapshot.bytes), await pack(snapshot.view)];
      if (bytes.length() + view.length() > MAX_PACKED_BYTES) return null;
      const _id = randomBytes(24).toString('base64url');
      await snapshots.insertOne({
        ...snapshot,
        _id,
        bytes,
        view,
        expiresAt: new Date(now.getTime() + KEPT_MS),
      });
      return _id;
    },

    async get(id: string, now: Date): Promise<Snapshot | null> {
      const found = await snapshots.findOne({ _id: id, expiresAt: { $gt: now } });
      return (
        found && { ...found, bytes: await unpack(found.bytes), view: (await unpack(found.view)).toString() }
      );
    },
  };
}
