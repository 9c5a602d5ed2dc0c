import { brotliDecompressSync, inflateRawSync, inflateSync, type ZlibOptions } from 'node:zlib';
import { Fault, tooLarge } from './fault.js';
import { gunzip } from './gunzip.js';
import type { ResponseHead } from './response-head.js';

/** No zstd: Node 20 cannot decode it. */
export const ACCEPT_ENCODING = 'gzip, deflate, br';

/** A proxy may compress a second time; more layers than that only multiply the work. */
const MAX_LAYERS = 2;
/** A page takes a few chunks of this size, where zlib's default of 16 KB takes dozens. */
const CHUNK_BYTES = 128 * 1024;

// Synchronous on purpose: a page takes about a millisecond, the thread pool's round trips cost more
// CPU than they free, and the output limit bounds the worst case.
const DECODERS = new Map<string, (bytes: Buffer, limits: ZlibOptions) => Buffer>([
  ['gzip', gunzip],
  ['x-gzip', gunzip],
  ['br', brotliDecompressSync],
  // Servers send "deflate" both with the zlib wrapper, which starts with method 8, and without it.
  [
    'deflate',
    (bytes, limits) => (((bytes[0] ?? 0) & 0x0f) === 8 ? inflateSync : inflateRawSync)(bytes, limits),
  ],
]);

const UNSUPPORTED = new Set(['zstd', 'compress', 'x-compress', 'dcb', 'dcz']);

/** Undoes Content-Encoding. Like browsers, ignores labels that name no compression ("none", "utf-8"). */
export function decompress(
  rawBody: Buffer,
  head: ResponseHead,
  maxBytes: number,
  host: string,
): Buffer | Fault {
  const header = head.headers['content-encoding'];
  if (!header || rawBody.length === 0) return rawBody;
  const labels = String(header)
    .toLowerCase()
    .split(/[\s,]+/);
  const unsupported = labels.find((label) => UNSUPPORTED.has(label));
  if (unsupported) return new Fault('lasting', `${host} answered in ${unsupported}, which was not offered.`);
  const decoders = labels.flatMap((label) => DECODERS.get(label) ?? []);
  if (decoders.length > MAX_LAYERS)
    return new Fault('lasting', `The answer from ${host} is compressed more than ${MAX_LAYERS} times over.`);
  try {
    const limits = { maxOutputLength: maxBytes, chunkSize: CHUNK_BYTES };
    return decoders.reduceRight((bytes, decode) => decode(bytes, limits), rawBody);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_BUFFER_TOO_LARGE') return tooLarge(host, maxBytes);
    if (code === 'Z_BUF_ERROR')
      return new Fault('passing', `The compressed answer from ${host} is cut short.`);
    return new Fault('lasting', `The compressed answer from ${host} is damaged (${code}).`);
  }
}
