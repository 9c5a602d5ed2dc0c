import { AMAZON } from './amazon.js';
import { EBAY } from './ebay.js';
import { readMagento } from './magento.js';
import type { Platform } from './platform.js';
import { readPrestaShop } from './prestashop.js';
import { SALESFORCE } from './salesforce.js';
import { SHOPIFY } from './shopify.js';
import { readSquarespace } from './squarespace.js';
import { readWooCommerce } from './woocommerce.js';

export const PLATFORMS: Platform[] = [
  SHOPIFY,
  { read: readWooCommerce },
  { read: readMagento },
  { read: readPrestaShop },
  { read: readSquarespace },
  SALESFORCE,
  AMAZON,
  EBAY,
];
