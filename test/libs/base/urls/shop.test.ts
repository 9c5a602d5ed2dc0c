import { expect, test } from 'vitest';
import { shopOf } from '#base/urls';

test.each([
  ['https://www.example.com/cake', 'example.com'],
  ['https://eu.shop.example.co.uk:8443/', 'example.co.uk'],
  ['https://www.example.com./', 'example.com'],
  ['https://my_shop.example.com/', 'example.com'],
  ['https://bakery.myshopify.com/', 'bakery.myshopify.com'],
  ['http://localhost:3000/', 'localhost:3000'],
  ['http://127.0.0.1:8081/', '127.0.0.1:8081'],
  ['http://[::1]:8081/', '[::1]:8081'],
])('%s belongs to %s', (url, shop) => {
  expect(shopOf(url)).toBe(shop);
});
