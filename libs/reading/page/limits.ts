/** Real pages reach 5 MB. */
export const MAX_PAGE_LENGTH = 32 * 1024 * 1024;
// The parser's work grows with depth times tags. This allows 10,000 nested elements among 100,000 tags.
export const MAX_DEPTH_TIMES_TAGS = 1e9;

/** The page is past a limit, and is not read. */
export class PageLimitError extends Error {}

export function checkSize(page: Uint8Array | string): void {
  if (page.length > MAX_PAGE_LENGTH) throw new PageLimitError('The page is larger than the limit of 32 MiB.');
}

export function depthLimitOf(html: string): number {
  let tags = 1;
  for (let at = html.indexOf('<'); at >= 0; at = html.indexOf('<', at + 1)) tags++;
  return Math.floor(MAX_DEPTH_TIMES_TAGS / tags);
}

/** Returns a check of an element's depth. It counts the page's tags only at a depth where their number could matter. */
export function depthGuardOf(html: string): (depth: number) => void {
  let limit = Math.floor(MAX_DEPTH_TIMES_TAGS / (html.length + 1));
  return (depth) => {
    if (depth <= limit) return;
    limit = depthLimitOf(html);
    if (depth > limit)
      throw new PageLimitError(
        `The page nests elements deeper than ${limit}, the limit for its number of tags.`,
      );
  };
}
