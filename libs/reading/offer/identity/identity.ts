import { decodeHTML } from 'entities';
import { checkedGtin } from '#base/gtin';
import type { Offer } from '#reading/model';
import { fold, type Phrases, parseUrl, phrases, plainText, runAt } from '#reading/page';
import { marketplaceItemId } from '../platforms/marketplaces.js';
import type { Scene } from '../scene.js';
import { SKU_LABEL } from '../vocabulary/pages.js';

type Described = Pick<Offer, 'title' | 'sku' | 'gtin' | 'image'>;

const GTIN_LABEL = phrases({
  any: 'ean, ean 13, ean code, gtin, upc, isbn, isbn 13, barcode, jan, janコード, штрихкод',
});
// In characters of visible text, tuned on the corpus.
const CHARS_BEFORE_TITLE = 200;
const CHARS_AFTER_TITLE = 4000;
const MAX_TITLE_CHARS = 300;
const MAX_SKU_CHARS = 100;
const MAX_IMAGE_CHARS = 2000;

/** The first code near the title that follows one of `labels`, as in "Item no: 4711". */
function labelledCode({ page, title, regions }: Scene, labels: Phrases): string | null {
  const from = Math.max(0, (title?.start ?? 0) - CHARS_BEFORE_TITLE);
  const text = page.visible.text.slice(from, from + CHARS_AFTER_TITLE);
  for (const { 0: code, index } of text.matchAll(
    /(?<![\w./-])(?=[\w./-]{0,30}\d)\w[\w./-]{1,38}\w(?![\w%])/g,
  )) {
    const lead = text.slice(Math.max(0, index - 40), index).replace(/[\s:：#.\u2502]+$/, '');
    const label = fold(plainText(lead.slice(lead.lastIndexOf('\n') + 1)));
    const found = labels.ending.exec(label);
    // "Use code SAVE10" and "postal code 1010" end in a label too.
    if (
      !found ||
      (found[0].length <= 6 && found[0] !== 'sku' && /\p{L} $/u.test(label.slice(0, found.index)))
    )
      continue;
    const run = runAt(page.visible, from + index);
    if (regions.of(run.element)) continue;
    return code;
  }
  return null;
}

/** What the main product is. */
export function identify(scene: Scene, amount: string | null): Described {
  const { page, title, products, offers, claims } = scene;
  const variants = claims
    .filter(({ variant }) => variant === 'in-url' || variant === 'selected')
    .map(({ offer }) => offer);
  const priced = offers.filter((offer) => amount && Number(offer.amount) === Number(amount));
  const described = [...variants, ...products, ...priced, ...offers];
  const first = (field: 'sku' | 'image') => described.find((one) => one[field])?.[field];
  const name =
    title?.text ??
    products.find((product) => product.name)?.name ??
    page.meta.get('og:title') ??
    page.documentTitle;
  const image = parseUrl(first('image') ?? page.meta.get('og:image'), page.url);
  const sku = first('sku') ?? marketplaceItemId(page) ?? labelledCode(scene, SKU_LABEL);
  return {
    title: decodeHTML(name.slice(0, MAX_TITLE_CHARS)) || null,
    sku: sku && sku.length <= MAX_SKU_CHARS ? sku : null,
    gtin:
      described.map(({ gtin }) => checkedGtin(gtin)).find(Boolean) ??
      checkedGtin(labelledCode(scene, GTIN_LABEL)),
    image:
      image && /^https?:$/.test(image.protocol) && image.href.length <= MAX_IMAGE_CHARS ? image.href : null,
  };
}
