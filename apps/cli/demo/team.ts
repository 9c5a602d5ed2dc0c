import type { Client } from '#client';

/** Two colleagues each change something, so that the audit log has more than one name. */
export async function actAsTeam(api: Client, clientWith: (token: string) => Client, watchlistId: string) {
  const colleague = async (name: string) =>
    clientWith((await api.createToken({ name, role: 'editor' })).token);
  const [anna, ben] = [await colleague('Anna'), await colleague('Ben')];

  const sample = await anna.addProduct(watchlistId, {
    sku: 'SAMPLE-1',
    name: 'Milk jug, sample',
    price: '14.90',
  });
  await anna.editProduct(sample.id, { price: '12.90' });
  await ben.deleteProduct(sample.id);
  const [watch] = (await ben.listWatches(watchlistId, { limit: 1 })).items;
  if (watch) await ben.editWatch(watch.id, { priority: true });
}
