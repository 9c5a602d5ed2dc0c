export { checkedGtin, GTIN_FORM, gtinKey, itemOfGtin } from './gtin.js';
