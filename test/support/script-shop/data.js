const get = async (path) => (await fetch(path)).json();

/** What every storefront loads: the product, its stock, and other products. */
export async function loadProduct() {
  const id = /(\d+)$/.exec(location.pathname)[1];
  const [{ product }, { inStock }, related] = await Promise.all([
    get(`/api/products/${id}`),
    get(`/api/stock?product=${id}`),
    get(`/api/recommendations/${id}`),
  ]);
  const money = (cents) =>
    new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' }).format(cents / 100);
  return {
    name: product.name,
    price: money(product.saleCents ?? product.listCents),
    was: product.saleCents && money(product.listCents),
    inStock,
    related: related.map(({ name, priceCents }) => `${name} ${money(priceCents)}`),
  };
}
