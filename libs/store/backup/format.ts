// A backup is a line that names its format, a gzip stream of frames, and the SHA-256 of both.
// A frame is one letter and a BSON document.
import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { BSON, type Document } from 'mongodb';

const NAME = 'pricewatch backup ';
const VERSION = 1;
const FIRST_LINE = Buffer.from(`${NAME}${VERSION}\n`);
const HASH_BYTES = 32;
const CHUNK_BYTES = 256 * 1024;
/** The letter, and the length with which BSON begins. */
const FRAME_HEAD_BYTES = 5;

export const FRAMES = { header: 'H', collection: 'C', document: 'D', survivors: 'S' } as const;
type Kind = (typeof FRAMES)[keyof typeof FRAMES];

export interface Frame {
  kind: Kind;
  bson: Uint8Array;
}

export interface Header {
  startedAt: Date;
  /** Of pricewatch. */
  version: string;
  schema: number;
  /** Null if the secrets are not encrypted. */
  keyId: string | null;
}

/** Of a collection's ids, all that were left in the end after `after`, up to the last of `ids`; with none, to its end. */
export interface Survivors {
  name: string;
  after: string;
  ids: string[];
}

export const frameOf = (kind: Kind, content: Document): Frame => ({ kind, bson: BSON.serialize(content) });

/** Whatever ends one stream of the two shows as an error of the second. */
const through = (source: Readable, transform: ReturnType<typeof createGzip | typeof createGunzip>) =>
  pipeline(source, transform, () => null) as AsyncIterable<Buffer>;

async function* chunksOf(frames: AsyncIterable<Frame>) {
  let [parts, bytes] = [[] as Uint8Array[], 0];
  for await (const { kind, bson } of frames) {
    parts.push(Buffer.from(kind), bson);
    bytes += bson.length;
    if (bytes < CHUNK_BYTES) continue;
    yield Buffer.concat(parts);
    [parts, bytes] = [[], 0];
  }
  yield Buffer.concat(parts);
}

export async function* bytesOf(frames: AsyncIterable<Frame>): AsyncGenerator<Buffer> {
  const hash = createHash('sha256').update(FIRST_LINE);
  yield FIRST_LINE;
  // The fastest level: a backup shares its machine with the service.
  const gzip = createGzip({ level: 1, chunkSize: CHUNK_BYTES });
  for await (const chunk of through(Readable.from(chunksOf(frames), { objectMode: false }), gzip)) {
    hash.update(chunk);
    yield chunk;
  }
  yield hash.digest();
}

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

async function* bytesBetween(file: FileHandle, start: number, end: number) {
  for (let at = start; at < end; at += CHUNK_BYTES) yield bytesAt(file, at, Math.min(CHUNK_BYTES, end - at));
}

/** Null unless the file begins as a backup does. */
export async function formatOf(file: FileHandle): Promise<number | null> {
  const [, version] = new RegExp(`^${NAME}(\\d+)\n`).exec(String(await bytesAt(file, 0, 64))) ?? [];
  return version ? Number(version) : null;
}

async function* framesIn(file: FileHandle, end: number): AsyncGenerator<Frame> {
  const packed = Readable.from(bytesBetween(file, FIRST_LINE.length, end), { objectMode: false });
  let rest = Buffer.alloc(0);
  for await (const chunk of through(packed, createGunzip({ chunkSize: CHUNK_BYTES }))) {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length >= FRAME_HEAD_BYTES && rest.length > rest.readUInt32LE(1)) {
      const length = 1 + rest.readUInt32LE(1);
      yield { kind: rest.toString('latin1', 0, 1) as Kind, bson: rest.subarray(1, length) };
      rest = rest.subarray(length);
    }
  }
}

/** Reads the whole file, and throws unless it is a backup with every byte as it was written. */
export async function openBackup(file: FileHandle) {
  const format = await formatOf(file);
  if (format === null) throw new Error('The file is not a backup that "pricewatch backup" has made.');
  if (format !== VERSION)
    throw new Error(
      `The backup has format ${format}, and this pricewatch reads format ${VERSION}. Upgrade it.`,
    );
  const end = Math.max(0, (await file.stat()).size - HASH_BYTES);
  const hash = createHash('sha256');
  for await (const chunk of bytesBetween(file, 0, end)) hash.update(chunk);
  if (!hash.digest().equals(await bytesAt(file, end, HASH_BYTES)))
    throw new Error('The backup is cut off or damaged: its checksum does not match.');

  const frames = () => framesIn(file, end);
  for await (const { bson } of frames()) return { header: BSON.deserialize(bson) as Header, frames };
  throw new Error('The backup is damaged: it has no header.');
}

export type Backup = Awaited<ReturnType<typeof openBackup>>;
