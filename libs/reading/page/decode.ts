import { isAscii, isUtf8, transcode } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';

// Browsers also obey a <meta charset> that a long head has pushed past the standard's first kilobyte.
export const CHARSET_SEARCH_BYTES = 8192;

export function charsetIn(contentType: string | null | undefined): string | undefined {
  return /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1];
}

export function decodePage(page: Uint8Array | string, contentType: string | undefined) {
  if (typeof page === 'string') return { html: withoutByteOrderMark(page), charset: 'utf-8' };
  const stated = charsetIn(contentType);
  const bytes = Buffer.from(page.buffer, page.byteOffset, page.length);
  const options = {
    defaultEncoding: 'utf-8',
    maxBytes: CHARSET_SEARCH_BYTES,
    ...(stated ? { transportLayerEncodingLabel: stated } : {}),
  };
  const charset = getEncoding(bytes, options);
  const isSound = charset === 'UTF-8' && isUtf8(bytes);
  return { html: isSound ? fromUtf8(bytes) : decodeBuffer(bytes, options), charset };
}

/** Several times faster than `toString`, which is prepared to mend faulty bytes. */
function fromUtf8(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString('latin1');
  return withoutByteOrderMark(transcode(bytes, 'utf8', 'utf16le').toString('utf16le'));
}

const withoutByteOrderMark = (text: string) => (text.startsWith('\uFEFF') ? text.slice(1) : text);
