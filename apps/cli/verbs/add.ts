import { isDeepStrictEqual } from 'node:util';
import { readTyped } from '#base/money';
import { canonicalUrl } from '#base/urls';
import type { Client, Input } from '#client';
import { plain } from '../terminal.js';
import { printItems } from './output.js';
import { productWithSku } from './subjects.js';
import {
  chooseList,
  createList,
  existingList,
  type ListCreation,
  type ListSummary,
  warnOfUnnamedShops,
} from './watchlist.js';

export interface AddOptions extends ListCreation {
  label?: string;
  below?: string;
  sku?: string;
  quantity?: number;
  excluded?: boolean;
  json?: boolean;
}

type Target = { below: string; currency?: string } | undefined;
type Wanted = Pick<Input<'addWatch'>, 'label' | 'productId' | 'quantity' | 'excluded'> & { target: Target };

function targetOf(below: string | undefined, listed: string | null | undefined): Target {
  if (below === undefined) return undefined;
  const read = readTyped(below, listed);
  if ('fault' in read) throw new Error(plain(`--below ${read.fault}.`));
  return { below: read.amount, ...(read.currency && { currency: read.currency }) };
}

/** A page that is already watched takes what is given, and keeps the rest, as in an import. */
async function put(api: Client, list: ListSummary, url: string, { target, ...settings }: Wanted) {
  const request = { url, ...settings, alert: target, inheritAlert: !!target };
  const { status, reply: watch } = await api.call('addWatch', [list.id, request]);
  const alert = target && { ...watch.alert, ...target };
  const differs =
    Object.entries(settings).some(
      ([name, value]) => value !== undefined && value !== watch[name as keyof typeof settings],
    ) ||
    (alert && !isDeepStrictEqual(alert, watch.alert));
  if (status === 201 || !differs) return { ...watch, created: status === 201, updated: false };
  const held = watch.alert?.currency ?? list.currency;
  if (watch.alert?.dropAmount && held && (target?.currency ?? held) !== held)
    throw new Error(
      plain(`${url}: its alert has a dropAmount in ${held}, so --below must be in ${held} too.`),
    );
  const edit = { ...settings, alert, ...(alert && !watch.alert && { inheritAlert: true }) };
  return { ...(await api.unlessChanged(watch).editWatch(watch.id, edit)), created: false, updated: true };
}

/** Adds nothing unless every URL can be watched. */
export async function add(api: Client, urls: string[], options: AddOptions): Promise<void> {
  for (const url of urls) {
    try {
      canonicalUrl(url);
    } catch (error) {
      throw new Error(plain(`${url}: ${(error as Error).message}`));
    }
  }
  const { label, below, sku, quantity, excluded, json } = options;
  const existing = await existingList(api, options);
  const target = targetOf(below, existing?.currency ?? options.currency);
  // A new watchlist would have no product for the SKU.
  const list = existing ?? (await (sku ? chooseList : createList)(api, options));
  const product = sku ? await productWithSku(api, list.id, sku) : undefined;
  if (sku && !product) throw new Error(plain(`"${list.name}" has no product with the SKU "${sku}".`));
  const added = [];
  for (const url of urls)
    added.push(await put(api, list, url, { label, target, quantity, excluded, productId: product?.id }));
  await warnOfUnnamedShops(api, list.id);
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
