import { crc32 } from 'node:zlib';
import { mask } from './noise.js';
import type { Pattern, Stretch } from './pattern.js';

const TAG_OPEN = 0x3c;
// An anchor may also occur earlier in the page. The limit keeps the work linear however often it does.
const MAX_FALSE_STARTS = 30;
// Room for noise that has grown since the pattern was learned.
const SLACK_BYTES = 1024;

/** True only if the page still holds, apart from noise, all that its last reading relied on. */
export function matchesPattern({ stretches, kept, jsonLdBlocks }: Pattern, bytes: Uint8Array): boolean {
  const page = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let from = 0;
  let falseStarts = 0;
  for (const stretch of stretches) {
    let at = page.indexOf(stretch[0], from, 'latin1');
    while (at >= 0 && !standsAt(stretch, page, at, kept)) {
      if (stretch[0] === '' || ++falseStarts > MAX_FALSE_STARTS) return false;
      at = page.indexOf(stretch[0], at + 1, 'latin1');
    }
    if (at < 0) return false;
    from = at;
  }
  return stretches.length > 0 && countJsonLd(page) === jsonLdBlocks;
}

function standsAt(stretch: Stretch, page: Buffer, anchorAt: number, kept: string[]): boolean {
  const [, tagsBack, isData, rawBytes, rawChecksum, maskedChars, maskedChecksum] = stretch;
  let start = anchorAt;
  for (let left = tagsBack; left > 0; left--) {
    start = start > 0 ? page.lastIndexOf(TAG_OPEN, start - 1) : -1;
    if (start < 0) return false;
  }
  if (crc32(page.subarray(start, start + rawBytes)) === rawChecksum) return true;
  const text = page.toString('latin1', start, start + rawBytes + (rawBytes >> 3) + SLACK_BYTES);
  return checksumOf(mask(text, isData, kept).slice(0, maskedChars)) === maskedChecksum;
}

export function checksumOf(latin1: string): number {
  return crc32(Buffer.from(latin1, 'latin1'));
}

export function countJsonLd(bytes: Uint8Array): number {
  const page = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let count = 0;
  // The search is fastest when it starts with a rare byte.
  for (let at = page.indexOf('+json'); at >= 0; at = page.indexOf('+json', at + 1)) count++;
  return count;
}
