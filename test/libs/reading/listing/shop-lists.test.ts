import { expect, test } from 'vitest';
import { extractListing } from '#reading/listing';
import { GOODS, LISTS, PAGERS } from './shop-lists.js';

const ADDRESS = 'https://shop.example/c/kitchen';
const ALL = GOODS.map(({ name, price }) => `${name} ${price}`);
const read = (body) =>
  extractListing(`<html><title>Kitchen</title><body><main><h1>Kitchen</h1>${body}</main></body></html>`, {
    url: `${ADDRESS}?page=2`,
  });

test.each(Object.entries(LISTS))('the list of %s', (_, [html, due = ALL]) => {
  expect(read(html).items.map(({ title, price }) => `${title} ${price}`)).toEqual(due);
});

test.each(Object.entries(PAGERS))('the next page of %s', (_, [html, query]) => {
  expect(read(LISTS.Magento[0] + html).next).toBe(query && ADDRESS + query);
});
