import type { Page } from '../../page/page.js';
import type { DeclaredProduct } from '../markup/product.js';
import { readMagento } from './magento.js';
import { readPrestaShop } from './prestashop.js';
import { readShopify } from './shopify.js';
import { readSquarespace } from './squarespace.js';
import { readWooCommerce } from './woocommerce.js';

const PLATFORMS = [readShopify, readWooCommerce, readMagento, readPrestaShop, readSquarespace];

/** The products in the state of platforms whose shapes and units are known. */
export function readPlatforms(page: Page): DeclaredProduct[] {
  return PLATFORMS.flatMap((read) => read(page));
}
