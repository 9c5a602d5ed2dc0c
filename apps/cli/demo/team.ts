import type { Client } from '#client';

/** Two tokens each change something, so that the audit log has more than one name. */
export async function actAsTeam(api: Client, clientWith: (token: string) => Client, watchlistId: string) {
  const withToken = async (name: string) =>
    clientWith((await api.createToken({ name, role: 'editor' })).token);
  const [pricing, buying] = [await withToken('Pricing desk'), await withToken('Buying')];

  const sample = await pricing.addProduct(watchlistId, {
    sku: 'SAMPLE-1',
    name: 'Milk jug, sample',
    price: '14.90',
  });
  await pricing.editProduct(sample.id, { price: '12.90' });
  await buying.deleteProduct(sample.id);
  const [watch] = (await buying.listWatches(watchlistId, { limit: 1 })).items;
  if (watch) await buying.editWatch(watch.id, { priority: true });
}
