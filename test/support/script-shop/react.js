import { createElement as h, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { loadProduct } from './data.js';

// As CSS-in-JS does: the rule is in no markup.
document.head
  .appendChild(document.createElement('style'))
  .sheet.insertRule('.x1 { text-decoration: line-through }');

function Page() {
  const [product, setProduct] = useState(null);
  useEffect(() => void loadProduct().then(setProduct), []);
  if (!product) return h('p', null, 'Loading…');
  return h(
    'main',
    null,
    h('h1', null, product.name),
    h(
      'p',
      { className: 'price' },
      product.was && h('span', { className: 'x1' }, product.was),
      ' ',
      h('span', null, product.price),
    ),
    product.inStock ? h('button', { type: 'button' }, 'Add to cart') : h('p', null, 'Sold out'),
    h('h2', null, 'You may also like'),
    h('ul', null, ...product.related.map((line) => h('li', null, h('a', { href: '/other' }, line)))),
  );
}
createRoot(document.getElementById('app')).render(h(Page));
