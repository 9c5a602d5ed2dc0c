import { listMaker } from './new-list.js';
import { productPage, startShop } from './shop.js';
import { until } from './until.js';

export const UNDER = {
  name: 'Under',
  follow: 'cheapest',
  offset: '-0.01',
  minMarginPercent: 15,
  ending: '0.90',
};

/** A watchlist at 19% VAT with one rival shop. A product's page there is at its SKU. */
export async function openMarket(api, settings = {}) {
  const [shop, list] = await Promise.all([
    startShop(),
    listMaker(api)({ comparison: { vatPercent: 19 }, ...settings }),
  ]);
  const { path } = list;
  const watchIds = {};
  const show = (sku, price) => {
    shop.pages[`/${sku}`] = productPage(price, { currency: 'EUR', title: sku, sku });
  };
  const settled = () =>
    until('the reviews', async () => {
      // It waits for the outboxes, which ask for them.
      await api.get('/v1/events?limit=1');
      return (await api.get(`${path}/pricing`)).reviewing === 0;
    });
  async function watch({ id: productId, sku }, price) {
    show(sku, price);
    watchIds[sku] = (await api.post(`${path}/watches`, { url: `${shop.origin}/${sku}`, productId })).id;
    await api.watchWhen(watchIds[sku], ({ status }) => status === 'ok');
  }
  return {
    ...list,
    shop,
    watchIds,
    show,
    watch,
    settled,
    async add(sku, theirs, fields = {}) {
      const product = await api.post(`${path}/products`, { sku, price: '89.90', cost: '52.00', ...fields });
      await watch(product, theirs);
      return product;
    },
    async move(sku, price) {
      show(sku, price);
      await api.checkNow(watchIds[sku]);
    },
    setRules: (...rules) => api.put(`${path}/pricing`, { rules }),
    setPrice: (sku, price) => api.put(`${path}/prices`, { prices: [{ sku, price }] }),
    suggestions: (status = 'open') => settled().then(() => api.all(`${path}/suggestions?status=${status}`)),
    decide: (decisions) => api.post(`${path}/suggestions/decisions`, decisions),
    events: (type) => api.all(`/v1/events?watchlistId=${list.id}&type=${type}`),
  };
}
