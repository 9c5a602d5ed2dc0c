import { contains } from '../../page/element.js';
import type { Page } from '../../page/page.js';
import { select } from '../../page/select.js';
import { isStanding } from '../price/candidate.js';
import type { Scene } from '../scene.js';
import type { Fragment } from '../visible/fragments.js';

interface Marketplace {
  host: RegExp;
  /** Where the price of the offer on sale stands, the surest place first. */
  buyBox: string[];
  /** The listing's number in its URL. */
  itemId: RegExp;
}

const MARKETPLACES: Marketplace[] = [
  {
    host: /(?:^|\.)amazon\.(?:com?\.)?[a-z]{2,3}$/,
    buyBox: [
      '#corePriceDisplay_desktop_feature_div .priceToPay, #corePrice_desktop .apexPriceToPay, #corePriceDisplay_mobile_feature_div .priceToPay',
      '#priceblock_dealprice, #priceblock_saleprice, #priceblock_ourprice',
      '#corePrice_feature_div, #price_inside_buybox, #newBuyBoxPrice, #price, #kindle-price',
      '#buyNewSection .offer-price, #tmmSwatches .selected .a-button',
    ],
    itemId: /\/(?:dp|gp\/product|gp\/aw\/d)\/([A-Z\d]{10})/,
  },
  {
    host: /(?:^|\.)ebay\.(?:com?\.)?[a-z]{2,3}$/,
    buyBox: [
      '.x-bin-price .x-price-primary',
      '.x-price-primary, #prcIsum, #mm-saleDscPrc, #prcIsum_bidPrice',
    ],
    itemId: /\/itm\/(?:[^/]+\/)?(\d{9,})/,
  },
];

function marketplaceOf({ url }: Page): Marketplace | undefined {
  return MARKETPLACES.find(({ host }) => host.test(url?.hostname ?? ''));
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
    const boxes = select(page, selector);
    const price = fragments.find((one) => isPayable(one) && boxes.some((box) => contains(box, one.element)));
    if (price) return price;
  }
  return undefined;
}

export function marketplaceItemId(page: Page): string | null {
  return marketplaceOf(page)?.itemId.exec(page.url?.pathname ?? '')?.[1] ?? null;
}
