import { isUtf8 } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { SourceText } from './source-text.js';

// Browsers also obey a <meta charset> that a long head has pushed past the standard's first kilobyte.
export const CHARSET_SEARCH_BYTES = 8192;

export function charsetIn(contentType: string | null | undefined): string | undefined {
  return /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1];
}

function sniff(page: Uint8Array, contentType: string | undefined) {
  const stated = charsetIn(contentType);
  const bytes = Buffer.from(page.buffer, page.byteOffset, page.length);
  const options = {
    defaultEncoding: 'utf-8',
    maxBytes: CHARSET_SEARCH_BYTES,
    ...(stated ? { transportLayerEncodingLabel: stated } : {}),
  };
  return { bytes, options, charset: getEncoding(bytes, options) };
}

export function decodePage(page: Uint8Array | string, contentType: string | undefined) {
  if (typeof page === 'string') return { html: page.replace(/^\uFEFF/, ''), charset: 'utf-8' };
  const { bytes, options, charset } = sniff(page, contentType);
  return { html: decodeBuffer(bytes, options), charset };
}

const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

/** The same text as `decodePage` gives, in the form that is fastest to parse. */
export function decodeSource(page: Uint8Array | string, contentType: string | undefined) {
  if (typeof page !== 'string') {
    const { bytes, charset } = sniff(page, contentType);
    const start = BYTE_ORDER_MARK.equals(bytes.subarray(0, BYTE_ORDER_MARK.length))
      ? BYTE_ORDER_MARK.length
      : 0;
    if (charset === 'UTF-8' && isUtf8(bytes))
      return { text: SourceText.fromUtf8(bytes.subarray(start)), charset };
  }
  const { html, charset } = decodePage(page, contentType);
  return { text: new SourceText(html), charset };
}
