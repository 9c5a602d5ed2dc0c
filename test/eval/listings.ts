import { extractListing } from '#reading/listing';
import { extractOffer } from '#reading/offer';
import type { LabelledPage } from './corpus.js';

const words = (text) =>
  text
    ?.toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim() ?? '';

/** A title is right if it holds the label's, with at most as much again, such as a brand. */
const isTitle = (given, due) =>
  words(given).includes(words(due)) && words(given).length <= 2 * words(due).length + 12;

export function reportListings(pages: LabelledPage[]) {
  const misses = {
    'no price as a product page': [],
    'count within 10%, and first item': [],
    'next link': [],
  };
  const [priced, listed, linked] = Object.values(misses);
  for (const { id, bytes, labels } of pages) {
    const { url, count, first } = labels;
    const { items, next } = extractListing(bytes, { url });
    const { title, price } = items[0] ?? {};
    const due = labels.next && new URL(labels.next, url).href;
    if (extractOffer(bytes, { url }).price !== null) priced.push(id);
    if (
      Math.abs(items.length - count) > count / 10 ||
      (first && !(isTitle(title, first.title) && Number(price) === Number(first.price)))
    )
      listed.push(
        `${id} gave ${items.length}, ${JSON.stringify(title)} at ${price}; due ${count}, "${first?.title}" at ${first?.price}`,
      );
    if (next !== due) linked.push(`${id} gave ${next}, due ${due}`);
  }
  console.log('\nlistings');
  for (const [name, missed] of Object.entries(misses)) {
    console.log(`${name}: ${pages.length - missed.length} of ${pages.length}`);
    for (const miss of missed) console.log(`  miss: ${miss}`);
  }
}
