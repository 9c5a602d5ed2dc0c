import type { Platform } from './platform.js';

export const EBAY: Platform = {
  marketplace: {
    host: /(?:^|\.)ebay\.(?:com?\.)?[a-z]{2,3}$/,
    buyBox: [
      '.x-bin-price .x-price-primary',
      '.x-price-primary, #prcIsum, #mm-saleDscPrc, #prcIsum_bidPrice',
    ],
    itemId: /\/itm\/(?:[^/]+\/)?(\d{9,})/,
  },
};
