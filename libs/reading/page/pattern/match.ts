import { charsetIn } from '../decode.js';
import { depthLimitOf, MAX_DEPTH_TIMES_TAGS, MAX_PAGE_LENGTH } from '../limits.js';
import { createDigests } from './digest.js';
import { type Pattern, unpackSlots } from './pattern.js';
import { utf8Of } from './utf8.js';

/** The tags are counted only if a page of nothing else would be too deep. */
const admitsDepth = (utf8: Buffer, depth: number) =>
  depth * (utf8.length + 1) <= MAX_DEPTH_TIMES_TAGS || depth <= depthLimitOf(utf8.toString('latin1'));

/**
 * True only if a reading from scratch, at the same address and by the same rules, would give the offer that the
 * pattern was learned with. Without `contentType`, the response is taken to have the one it had then.
 */
export function matchesPattern(
  pattern: Pattern,
  bytes: Uint8Array,
  contentType: string | null = pattern.contentType,
): boolean {
  if (bytes.length > MAX_PAGE_LENGTH || charsetIn(contentType) !== charsetIn(pattern.contentType))
    return false;
  const { utf8, charset } = utf8Of(bytes, contentType ?? undefined);
  // A stored pattern of an earlier version names no charset, and so steps aside.
  if (!utf8 || charset !== pattern.charset) return false;
  const digest = createDigests(utf8, pattern).ofPage(unpackSlots(pattern.slots));
  return digest !== '' && digest === pattern.digest && admitsDepth(utf8, pattern.depth);
}
