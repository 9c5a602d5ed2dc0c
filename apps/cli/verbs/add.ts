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
  for (const url of urls) {
    const request = {
      url,
      label,
      productId: product?.id,
      alert: below === undefined ? undefined : { below },
    };
    const { status, answer } = await api.post<Watch>(`/watchlists/${list.id}/watches`, request);
    added.push({ ...answer, created: status === 201 });
  }
  await printItems(
    added,
    {
      ID: ({ id }) => id,
      RESULT: ({ created }) => (created ? 'added' : 'already watched, unchanged'),
      URL: ({ url }) => url,
    },
    { json, limit: Infinity },
    '',
  );
}
