import { isUtf8 } from 'node:buffer';
import { CHARSET_SEARCH_BYTES, charsetIn, decodePage } from '../decode.js';

const BOM = Buffer.from('\uFEFF');
/** A byte order mark, an XML declaration, UTF-16, or the word "charset" before anything but UTF-8. */
const MAY_NAME_ANOTHER = /^(?:[^\s<]|<[^!a-z])|charset(?!=["']?utf-8["'>])/i;
const LONE_SURROGATE = /\p{Surrogate}/u;

function isMeantAsUtf8(bytes: Buffer, contentType: string | undefined): boolean {
  const head = bytes.subarray(0, CHARSET_SEARCH_BYTES);
  // Most pages leave no doubt, and sniffing takes a fifth of a match.
  const isPlain =
    /^utf-8$/i.test(charsetIn(contentType) ?? 'utf-8') && !MAY_NAME_ANOTHER.test(head.toString('latin1'));
  return isPlain || decodePage(head, contentType).charset === 'UTF-8';
}

/** What `decodePage` gives, as UTF-8: for most pages, their own bytes. Null if UTF-8 cannot hold it. */
export function utf8Of(page: Uint8Array, contentType: string | undefined) {
  const bytes = Buffer.from(page.buffer, page.byteOffset, page.length);
  if (isMeantAsUtf8(bytes, contentType) && isUtf8(bytes)) {
    const hasBom = BOM.equals(bytes.subarray(0, BOM.length));
    return { utf8: hasBom ? bytes.subarray(BOM.length) : bytes, charset: 'UTF-8' };
  }
  const { html, charset } = decodePage(bytes, contentType);
  return { utf8: LONE_SURROGATE.test(html) ? null : Buffer.from(html), charset };
}
