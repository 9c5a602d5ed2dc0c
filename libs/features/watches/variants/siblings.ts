import { areDistinct, type Codes, followVariant } from '#features/comparison';
import type { WatchRequest } from '../shapes.js';
import type { Watch } from '../watch.js';

/** `isVariant` says whether its product shares the page with others. Without it, their codes and the page decide. */
export type Wanted = WatchRequest & { isVariant?: boolean | undefined };

function isSiblingOf(
  { productId, latest }: Watch,
  wanted: Codes | undefined,
  codes: Map<string, Codes>,
): boolean {
  const held = codes.get(productId ?? '');
  if (!held || !wanted || !areDistinct(held, wanted)) return false;
  return !latest || [held, wanted].every((one) => followVariant(latest, one));
}

/** The products that have a page in common with another. */
export function sharingProducts(watches: Watch[]): string[] {
  const byPage = new Map<string, Set<string>>();
  for (const { pageKey, productId } of watches)
    if (productId) byPage.set(pageKey, (byPage.get(pageKey) ?? new Set<string>()).add(productId));
  return [...byPage.values()].flatMap((ids) => (ids.size > 1 ? [...ids] : []));
}

/**
 * For each of `fresh`, the watch that it stands for: one that its page has already, or itself. A page has one
 * watch on a list, or one for each product that is a variant on it. `codes` are those of their `sharingProducts`.
 */
export function placeWatches(
  fresh: { watch: Watch; isVariant?: boolean | undefined }[],
  existing: Watch[],
  codes: Map<string, Codes>,
): Watch[] {
  // Each with the product that it has, or that an earlier request wants it for.
  const byPage = new Map<string, { watch: Watch; productId: string | null }[]>();
  const add = (watch: Watch) => {
    byPage.set(watch.pageKey, [...(byPage.get(watch.pageKey) ?? []), { watch, productId: watch.productId }]);
    return watch;
  };
  for (const watch of existing.toSorted((a, b) => a.sibling - b.sibling)) add(watch);

  return fresh.map(({ watch, isVariant }) => {
    const { pageKey, productId } = watch;
    const held = byPage.get(pageKey) ?? [];
    const place = held.find((one) => one.productId === productId) ?? held.find((one) => !one.productId);
    if (place) place.productId = productId;
    if (place || !held[0]) return place?.watch ?? add(watch);
    const sharesPage = () =>
      held.some((one) =>
        isSiblingOf({ ...one.watch, productId: one.productId }, codes.get(productId ?? ''), codes),
      );
    if (!productId || !(isVariant ?? sharesPage())) return held[0].watch;
    return add({ ...watch, sibling: 1 + Math.max(...held.map((one) => one.watch.sibling)) });
  });
}
