import { createApp, h, ref } from 'vue';
import { loadProduct } from './data.js';

const product = ref(null);
// A moment after the start, as a router's guard or a debounce would have it.
setTimeout(async () => {
  product.value = await loadProduct();
}, 600);

const page = ({ name, was, price, inStock, related }) =>
  h('main', [
    h('h1', name),
    h('p', { class: 'price' }, [was && h('del', was), ' ', h('span', price)]),
    inStock ? h('button', 'Add to cart') : h('p', 'Sold out'),
    h('h2', 'You may also like'),
    h(
      'ul',
      related.map((line) => h('li', h('a', { href: '/other' }, line))),
    ),
  ]);
createApp(() => (product.value ? page(product.value) : h('p', 'Loading…'))).mount('#app');
