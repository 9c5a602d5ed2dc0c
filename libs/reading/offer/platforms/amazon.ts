import { hidingClassOf } from '#reading/page';
import type { Platform } from './platform.js';

export const AMAZON: Platform = {
  hidingClass: hidingClassOf('a-|aok-'),
  isStruck: ({ attribs }) => attribs['data-a-strike'] === 'true',
  pickerName: 'twister',
  marketplace: {
    host: /(?:^|\.)amazon\.(?:com?\.)?[a-z]{2,3}$/,
    buyBox: [
      '#corePriceDisplay_desktop_feature_div .priceToPay, #corePrice_desktop .apexPriceToPay, #corePriceDisplay_mobile_feature_div .priceToPay',
      '#priceblock_dealprice, #priceblock_saleprice, #priceblock_ourprice',
      '#corePrice_feature_div, #price_inside_buybox, #newBuyBoxPrice, #price, #kindle-price',
      '#buyNewSection .offer-price, #tmmSwatches .selected .a-button',
    ],
    itemId: /\/(?:dp|gp\/product|gp\/aw\/d)\/([A-Z\d]{10})/,
  },
};
