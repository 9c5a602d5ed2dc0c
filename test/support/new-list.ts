/** A watchlist whose next turn is far off, with its `path` in the API and its `screen` on the page. */
export const listMaker =
  (api) =>
  async (more = {}) => {
    const list = await api.post('/v1/watchlists', { name: 'Cakes', every: '300d', currency: 'EUR', ...more });
    return { ...list, path: `/v1/watchlists/${list.id}`, screen: `/lists/${list.id}` };
  };
