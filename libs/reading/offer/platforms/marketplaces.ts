import { contains, type Page, selectAmong, withAncestors } from '#reading/page';
import { isStanding } from '../price/candidate.js';
import type { Scene } from '../scene.js';
import type { Fragment } from '../visible/fragments.js';
import { PLATFORMS } from './platforms.js';

function marketplaceOf({ url }: Page) {
  return PLATFORMS.find(({ marketplace }) => marketplace?.host.test(url?.hostname ?? ''))?.marketplace;
}

export function isMarketplace(page: Page): boolean {
  return marketplaceOf(page) !== undefined;
}

/** Inside a buy box, the general guess that an amount is another product's does not count. */
function isPayable(fragment: Fragment): boolean {
  return isStanding(fragment) || (fragment.region === 'other-products' && !fragment.isStruck);
}

export function marketplacePrice({ page, fragments }: Scene): Fragment | undefined {
  for (const selector of marketplaceOf(page)?.buyBox ?? []) {
    const payable = fragments.filter(isPayable);
    const boxes = selectAmong(page, [...withAncestors(payable.map(({ element }) => element))], selector);
    const price = payable.find((one) => boxes.some((box) => contains(box, one.element)));
    if (price) return price;
  }
  return undefined;
}

export function marketplaceItemId(page: Page): string | null {
  return marketplaceOf(page)?.itemId.exec(page.url?.pathname ?? '')?.[1] ?? null;
}
