import { gunzipSync, inflateRawSync, type Zlib, type ZlibOptions } from 'node:zlib';

const MAGIC = 0x1f8b;
/** Without the optional file name and comment, which web servers do not send. */
const HEADER_BYTES = 10;
/** A checksum, then the decoded size. */
const TRAILER_BYTES = 8;

/** Like a browser, and unlike zlib, ignores what a server prints after a complete gzip stream. */
export function gunzip(bytes: Buffer, limits: ZlibOptions): Buffer {
  try {
    return gunzipInOneChunk(bytes, limits);
  } catch (error) {
    const isOverLimit = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    if (isOverLimit || !startsStream(bytes, 0)) throw error;
    const end = endOfFirstStream(bytes, limits);
    // A second stream is more of the page, so its fault stands.
    if (end >= bytes.length || startsStream(bytes, end)) throw error;
    return gunzipInOneChunk(bytes.subarray(0, end), limits);
  }
}

// One chunk just larger than the size in the trailer saves joining chunks, a copy of the whole page.
// That size is only a hint: the output limit holds whatever it says.
function gunzipInOneChunk(bytes: Buffer, limits: ZlibOptions): Buffer {
  const { chunkSize = 0, maxOutputLength = 0 } = limits;
  const statedBytes = statedBytesOf(bytes);
  const isUseful = statedBytes > chunkSize && statedBytes <= maxOutputLength;
  return gunzipSync(bytes, isUseful ? { ...limits, chunkSize: statedBytes + 1 } : limits);
}

/** The decoded size that a gzip stream claims, or 0 for other bytes. */
export function statedBytesOf(bytes: Buffer): number {
  return startsStream(bytes, 0) && bytes.length >= TRAILER_BYTES ? bytes.readUInt32LE(bytes.length - 4) : 0;
}

function startsStream(bytes: Buffer, offset: number): boolean {
  return offset + 2 <= bytes.length && bytes.readUInt16BE(offset) === MAGIC;
}

function endOfFirstStream(bytes: Buffer, limits: ZlibOptions): number {
  // With `info`, the result also holds the engine, which counts the input that it took; the types omit this.
  const result: unknown = inflateRawSync(bytes.subarray(HEADER_BYTES), { ...limits, info: true });
  return HEADER_BYTES + (result as { engine: Zlib }).engine.bytesWritten + TRAILER_BYTES;
}
