export { checkedGtin, GTIN_FORM, gtinKey } from './gtin.js';
