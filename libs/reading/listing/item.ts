export interface ListedProduct {
  title: string | null;
  price: string | null;
  currency: string | null;
  url: string | null;
  image: string | null;
}

/** A piece of a record's text, with what the markup or a column's heading calls it. */
export interface Part {
  name: string;
  text: string;
}

/** A listed product, with what a filter or a match can go by. */
export interface Item extends ListedProduct {
  gtin: string | null;
  sku: string | null;
  parts: Part[];
}

export const MAX_ITEMS = 2000;
export const MAX_TITLE_CHARS = 300;

/** A product as the page's data writes it. */
export type Written = { [Field in Exclude<keyof Item, 'parts'> | 'brand']?: string | null | undefined };
