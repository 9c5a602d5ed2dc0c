import { randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { Binary } from 'mongodb';
import type { ShopStore } from '#features/shops';
import type { Collections } from './collections.js';
import { MAX_PACKED_BYTES } from './documents.js';

const KEPT_MS = 30 * 60_000;

export function createSnapshots({ snapshots }: Collections): ShopStore['snapshots'] {
  const pack = async (content: Uint8Array | string) => new Binary(await promisify(gzip)(content));
  const unpack = ({ buffer }: Binary) => promisify(gunzip)(buffer);
  return {
    async put(snapshot, now) {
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

    async get(id, now) {
      const found = await snapshots.findOne({ _id: id, expiresAt: { $gt: now } });
      return (
        found && { ...found, bytes: await unpack(found.bytes), view: (await unpack(found.view)).toString() }
      );
    },
  };
}
