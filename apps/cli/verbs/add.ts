import { canonicalUrl } from '#urls';
import type { Watch } from '#watches';
import { plain } from '../terminal.js';
import type { Connection } from './connection.js';
import { printItems } from './output.js';
import { productWithSku } from './product.js';
import { chooseList, createList, existingList, type ListCreation } from './watchlist.js';

export interface AddOptions extends ListCreation {
  label?: string;
  below?: string;
  sku?: string;
  json?: boolean;
}

type Wanted = Record<'label' | 'below' | 'productId', string | undefined>;

/** A page that is already watched takes what is given, and keeps the rest, as in an import. */
async function put(api: Connection, watchlistId: string, url: string, { below, ...settings }: Wanted) {
  const request = { url, ...settings, alert: below && { below } };
  const { status, answer: watch } = await api.post<Watch>(`/watchlists/${watchlistId}/watches`, request);
  const { label = watch.label, productId = watch.productId } = settings;
  const differs =
    label !== watch.label || productId !== watch.productId || (below && below !== watch.alert?.below);
  if (status === 201 || !differs) return { ...watch, created: status === 201, updated: false };
  const edit = { ...settings, alert: below && { ...watch.alert, below } };
  return { ...(await api.patch<Watch>(`/watches/${watch.id}`, edit)), created: false, updated: true };
}

/** Adds nothing unless every URL can be watched. */
export async function add(api: Connection, urls: string[], options: AddOptions): Promise<void> {
  for (const url of urls) {
    try {
      canonicalUrl(url);
    } catch (error) {
      throw new Error(plain(`${url}: ${(error as Error).message}`));
    }
  }
  const { label, below, sku, json } = options;
  // A new watchlist would have no product for the SKU.
  const list = (await existingList(api, options)) ?? (await (sku ? chooseList : createList)(api, options));
  const product = sku ? await productWithSku(api, list.id, sku) : undefined;
  if (sku && !product) throw new Error(plain(`"${list.name}" has no product with the SKU "${sku}".`));
  const added = [];
  for (const url of urls) added.push(await put(api, list.id, url, { label, below, productId: product?.id }));
  await printItems(
    added,
    {
      ID: ({ id }) => id,
      RESULT: ({ created, updated }) => (created ? 'added' : updated ? 'updated' : 'already watched'),
      URL: ({ url }) => url,
    },
    { json, limit: Infinity },
    '',
  );
}
