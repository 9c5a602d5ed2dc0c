import type { Platform } from './platform.js';

export const SALESFORCE: Platform = {
  styles: '.list-price.strike-through { text-decoration: line-through }',
};
