import { decodeBuffer, getEncoding } from 'encoding-sniffer';

// Browsers also obey a <meta charset> that a long head has pushed past the standard's first kilobyte.
export const CHARSET_SEARCH_BYTES = 8192;

export function charsetIn(contentType: string | null | undefined): string | undefined {
  return /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1];
}

export function decodePage(page: Uint8Array | string, contentType: string | undefined) {
  if (typeof page === 'string') return { html: page.replace(/^\uFEFF/, ''), charset: 'utf-8' };
  const stated = charsetIn(contentType);
  const bytes = Buffer.from(page.buffer, page.byteOffset, page.length);
  const options = {
    defaultEncoding: 'utf-8',
    maxBytes: CHARSET_SEARCH_BYTES,
    ...(stated ? { transportLayerEncodingLabel: stated } : {}),
  };
  return { html: decodeBuffer(bytes, options), charset: getEncoding(bytes, options) };
}
