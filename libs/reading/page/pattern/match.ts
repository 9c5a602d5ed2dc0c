import { charsetIn, decodePage } from '../decode.js';
import { depthLimitOf, MAX_PAGE_LENGTH } from '../limits.js';
import { digestOf, digestOfPage } from './digest.js';
import type { Pattern } from './pattern.js';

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
  if (digestOf(bytes) === pattern.exact) return true;
  const { html } = decodePage(bytes, contentType ?? undefined);
  return digestOfPage(html, pattern) === pattern.digest && pattern.depth <= depthLimitOf(html);
}
