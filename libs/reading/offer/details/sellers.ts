import { decodeHTML } from 'entities';
import { isSign, normalizeAmount } from '#base/money';
import { fold } from '#base/text';
import type { SellerOffer } from '#reading/model';
import { contains, type Element, endOf, lengthOf, lineage, startOf } from '#reading/page';
import { asKey } from '../markup/variant.js';
import { BY_WORDING, isAboutShipping } from '../price/rules/by-wording.js';
import type { Fragment } from '../visible/fragments.js';
import { linesIn } from '../visible/lines.js';
import { TAX } from '../vocabulary/charges.js';
import { SOLD_BY } from '../vocabulary/labels.js';
import { FROM } from '../vocabulary/reference.js';
import { NEW } from '../vocabulary/wear.js';
import { availabilityIn } from './availability.js';
import { wearIn } from './condition.js';
import { clue, type Detail } from './detail.js';
import { NOT_A_NAME } from './make.js';
import { isOrderValue, promisesFree } from './shipping.js';
import { declaredForPrice, labelled, type View } from './view.js';

const MAX_SELLERS = 50;
const MAX_ROW_CHARS = 400;
const MAX_NAME_CHARS = 100;
// What follows a seller's name in its sentence, such as the price.
const AFTER_NAME =
  /\s(?:and|und|et|y|e|en)\s(?:\p{L}+ (?:by|from|durch|von|par|por|da|door)\s|fulfil)|\s[|·•–—(]|[,;]|\.(?:\s|$)|(?:\s(?:for|für|pour|por|at))?\s(?:(?:EUR|GBP|USD|CHF) ?\d|\p{L}{0,2}\p{Sc} ?\d|\d+(?:[.,]\d| ?\p{Sc}))|\s\d+ ?%/iu;

/** The name after "sold by" in a line. */
function sellerIn(text: string): string | null {
  const words = fold(text);
  const found = SOLD_BY.within.exec(words);
  const rest = found ? words.slice(found.index + found[0].length) : '';
  const isLabel = (/^\s?[:：]/.test(rest) || / /.test(found?.[0] ?? '')) && !TAX.within.test(rest);
  const name = isLabel ? text.slice(text.length - rest.length).replace(/^[\s:：]+/, '') : '';
  return name.split(AFTER_NAME)[0]?.trim() || null;
}

export const SELLER: Detail<string> = {
  finders: [
    {
      name: 'sold-by',
      reason: 'The page names it by the price as the seller.',
      offers: (view) => [
        ...view.lines.map((line) => clue(sellerIn(line.text), line.text)),
        ...labelled(
          { ...view, facts: view.facts.filter(({ line }) => line.position < view.zone.end) },
          SOLD_BY,
        ),
      ],
    },
    {
      name: 'declared',
      reason: 'The markup gives it as the seller at this price.',
      offers(view) {
        const found = declaredForPrice(view, 'seller');
        return [found && clue(decodeHTML(found.value))];
      },
    },
  ],
  sieves: [
    NOT_A_NAME,
    {
      name: 'label-or-brand',
      reason:
        'It is the label again, or the brand, which a shop of another name has put there for want of a seller.',
      discards: (name, { offer, page, lines }) =>
        SOLD_BY.whole.test(fold(name)) ||
        (!lines.some(({ text }) => sellerIn(text) === name) &&
          name === offer.brand &&
          !asKey(page.url?.hostname ?? name).includes(asKey(name))),
    },
  ],
};

const isPrice = (fragment: Fragment, view: View) =>
  !BY_WORDING.some(({ discards }) => discards(fragment, view));

function offerIn(row: Element, price: Fragment, view: View): SellerOffer {
  const { visible } = view.page;
  const lines = linesIn(visible, { start: startOf(visible, row), end: endOf(visible, row) }, MAX_ROW_CHARS);
  const words = lines.map((line) => line.words).join(' | ');
  const charge = view.fragments.find(
    (one) =>
      one !== price &&
      contains(row, one.element) &&
      !isOrderValue(one) &&
      (isAboutShipping(one) || /\+\s*$/.test(one.before)),
  );
  const shipping = charge?.amount ?? (lines.some((line) => promisesFree(line.words)) ? '0' : null);
  const isName = (text: string) =>
    /\p{L}{2}/u.test(text) &&
    !/\d[.,]\d/.test(text) &&
    !isSign(text.trim()) &&
    !NEW.whole.test(fold(text)) &&
    !wearIn(fold(text)) &&
    !promisesFree(fold(text)) &&
    !SOLD_BY.whole.test(fold(text));
  const runs = view.page.runs
    .slice(row.firstRun, row.endRun)
    .filter(({ element }) => !element.hidden && element.tagName !== 'button');
  const name =
    lines.map(({ text }) => sellerIn(text)).find(Boolean) ??
    runs.find(({ text, element }) => isName(text) && element !== price.element)?.text;
  return {
    name: name?.slice(0, MAX_NAME_CHARS) ?? null,
    price: normalizeAmount(price.amount, view.offer.currency),
    shipping: shipping && normalizeAmount(shipping, view.offer.currency),
    condition: wearIn(words) ?? (runs.some(({ text }) => NEW.whole.test(fold(text))) ? 'new' : null),
    availability: availabilityIn(words),
  };
}

/** Each price among the other sellers, with the largest box that holds no other. */
function listedOffers(view: View): SellerOffer[] {
  const { page, fragments } = view;
  const prices = fragments.filter((one) => one.region === 'other-sellers' && isPrice(one, view));
  return prices.flatMap((price) => {
    const row = lineage(
      price.element,
      (box) =>
        lengthOf(page.visible, box) <= MAX_ROW_CHARS &&
        view.regions.of(box) === 'other-sellers' &&
        !box.children.some(({ tagName }) => /^(?:h[23]|thead|caption)$/.test(tagName)) &&
        !prices.some((other) => other !== price && contains(box, other.element)),
    ).at(-1);
    const offer = row && offerIn(row, price, view);
    return offer?.name && !FROM.ending.test(price.before) ? offer : [];
  });
}

/** The others, after the page's own offer unless they repeat it. */
function withOwn(others: SellerOffer[], { offer, chosen }: View): SellerOffer[] | null {
  const { seller: name, shipping, condition, availability, currency } = offer;
  const price = chosen && normalizeAmount(chosen.amount, currency);
  const isListed = others.some((one) => one.price === price && (!name || one.name === name));
  const all = price && !isListed ? [{ name, price, shipping, condition, availability }, ...others] : others;
  return others.length > 0 && all.length > 1 ? all.slice(0, MAX_SELLERS) : null;
}

function declaredOffers({ offers, offer: { currency } }: View): SellerOffer[] {
  const bySeller = new Map<string, SellerOffer>();
  for (const {
    seller,
    amount,
    terms,
    shipping = [],
    condition = null,
    availability = null,
    ...rest
  } of offers) {
    const isOffer =
      seller &&
      Number(amount) > 0 &&
      (!terms || terms === 'used' || terms === 'stale') &&
      (rest.currency ?? currency) === (currency ?? rest.currency);
    if (!isOffer || bySeller.has(`${seller} ${condition}`)) continue;
    bySeller.set(`${seller} ${condition}`, {
      name: decodeHTML(seller.slice(0, MAX_NAME_CHARS)),
      price: normalizeAmount(amount as string, currency),
      shipping: shipping.length === 1 ? normalizeAmount(shipping[0] as string, currency) : null,
      condition,
      availability,
    });
  }
  const all = [...bySeller.values()];
  return new Set(all.map(({ name }) => name)).size > 1 && new Set(all.map(({ price }) => price)).size > 1
    ? all
    : [];
}

export const SELLERS: Detail<SellerOffer[]> = {
  finders: [
    {
      name: 'listed',
      reason: 'The page lists them as the offers of other sellers.',
      offers: (view) => [clue(withOwn(listedOffers(view), view))],
    },
    {
      name: 'declared',
      reason: 'The markup lists offers of several sellers.',
      offers: (view) => [clue(withOwn(declaredOffers(view), view))],
    },
  ],
};
