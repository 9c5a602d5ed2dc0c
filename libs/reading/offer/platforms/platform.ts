import type { JsonObject, Looks, Page } from '#reading/page';
import type { DeclaredOffer, DeclaredProduct } from '../markup/product.js';

/** What one shop system or marketplace does in its own way. */
export interface Platform extends Looks {
  /** The products in its state, whose shapes and units are known. */
  read?(page: Page): DeclaredProduct[];
  /** The offers of an object in any state, if it is a product of this platform. */
  offersIn?(node: JsonObject): DeclaredOffer[];
  /** What it calls the box in which a variant is picked. */
  pickerName?: string;
  marketplace?: {
    host: RegExp;
    /** Where the price of the offer on sale stands, the surest place first. */
    buyBox: string[];
    /** The item's number in its URL. */
    itemId: RegExp;
  };
}
