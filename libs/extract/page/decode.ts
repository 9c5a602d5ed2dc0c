import { decodeBuffer } from 'encoding-sniffer';

// Browsers also obey a <meta charset> that a long head has pushed past the standard's first kilobyte.
const CHARSET_SEARCH_BYTES = 8192;

export function decodePage(page: Uint8Array | string, contentType: string | undefined): string {
  if (typeof page === 'string') return page.replace(/^\uFEFF/, '');
  const charset = /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1];
  return decodeBuffer(Buffer.from(page.buffer, page.byteOffset, page.length), {
    defaultEncoding: 'utf-8',
    maxBytes: CHARSET_SEARCH_BYTES,
    ...(charset ? { transportLayerEncodingLabel: charset } : {}),
  });
}
