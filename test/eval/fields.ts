import type { Offer } from '#reading/model';
import { extractOffer } from '#reading/offer';
import { type LabelledPage, type Labels, withoutStructuredData } from './corpus.js';
import { type Answer, isRight, score } from './score.js';

type Field = (offer: Offer, labels: Labels) => Omit<Answer, 'id'> | undefined;

const asNumber = (amount: string) => String(Number(amount));
const figure = (share: number) => (Number.isNaN(share) ? '-' : share.toFixed(3));
const ifOut = (availability: string | null) => (availability === 'OutOfStock' ? availability : null);

const price: Field = (offer, labels) =>
  labels.price && { given: offer.price && asNumber(offer.price), accepted: labels.price.map(asNumber) };

const asName = (name: string) => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
const asSet = (amounts) => [...new Set(amounts.map(asNumber))].sort().join();

const detail =
  (name, spell: (value: string) => string): Field =>
  (offer, labels) =>
    labels[name] && {
      given: offer[name] === null ? null : spell(String(offer[name])),
      accepted: labels[name].map((label) => label && spell(label)),
    };

/** Its recall is the share of priced pages that are read rightly and without doubts. */
const surePrice: Field = (offer, labels) =>
  price(offer.doubts.length > 0 ? { ...offer, price: null } : offer, labels);

const FIELDS: Record<string, Field> = {
  price,
  currency: (offer, labels) => labels.currency && { given: offer.currency, accepted: labels.currency },
  availability: (offer, labels) =>
    labels.availability && {
      // The labels know two states, and a pre-order can be bought.
      given: offer.availability && (ifOut(offer.availability) ?? 'InStock'),
      accepted: labels.availability,
    },
  'out of stock': (offer, labels) =>
    labels.availability && {
      given: ifOut(offer.availability),
      accepted: labels.availability.flatMap((label) => ifOut(label) ?? []),
    },
  sku: (offer, labels) => labels.sku && { given: offer.sku, accepted: labels.sku },
  status: (offer, labels) => labels.status && { given: offer.status, accepted: labels.status },
  condition: detail('condition', String),
  taxIncluded: detail('taxIncluded', String),
  quantity: detail('quantity', String),
  shipping: detail('shipping', asNumber),
  couponPrice: detail('couponPrice', asNumber),
  brand: detail('brand', asName),
  model: detail('model', asName),
  seller: detail('seller', asName),
  variants: ({ variants }, labels) =>
    labels.variants && {
      given: variants.length > 0 ? String(variants.length) : null,
      accepted: labels.variants,
    },
  sellers: ({ sellers }, labels) =>
    labels.sellers && {
      given: asSet(sellers.map(({ price }) => price)) || null,
      accepted: labels.sellers.length > 0 ? [asSet(labels.sellers)] : [],
    },
};

function read(pages: LabelledPage[], prepare = (bytes: Buffer) => bytes) {
  return pages.map((page) => ({
    ...page,
    offer: extractOffer(prepare(page.bytes), { url: page.labels.url }),
  }));
}

function answersTo(field: Field, pages: ReturnType<typeof read>): Answer[] {
  return pages.flatMap(({ id, offer, labels }) => {
    const answer = field(offer, labels);
    return answer ? { id, ...answer } : [];
  });
}

function printMisses(name: string, misses: Answer[]) {
  for (const { id, given, accepted } of misses) {
    console.log(
      `  miss, ${name}: ${id} gave ${given ?? 'nothing'}, due ${accepted.join(' or ') || 'nothing'}`,
    );
  }
}

export function reportFields(pages: LabelledPage[]) {
  const whole = read(pages);
  const rows = [
    ...Object.entries(FIELDS).map(([name, field]) => ({ name, ...score(answersTo(field, whole)) })),
    {
      name: 'price, 2021 set',
      ...score(
        answersTo(
          price,
          whole.filter(({ labels }) => labels.set === '2021'),
        ),
      ),
    },
    { name: 'price, no doubts', ...score(answersTo(surePrice, whole)) },
    { name: 'price, stripped', ...score(answersTo(price, read(pages, withoutStructuredData))) },
  ].filter(({ count }) => count > 0);
  console.log(
    `\nproducts: ${pages.length} pages\n${'field'.padEnd(18)}count  given  precision  recall     F1`,
  );
  for (const { name, count, given, precision, recall, f1 } of rows) {
    const figures = [
      String(given).padStart(7),
      figure(precision).padStart(11),
      figure(recall).padStart(8),
      figure(f1).padStart(7),
    ];
    console.log(name.padEnd(18) + String(count).padStart(5) + figures.join(''));
  }
  for (const { name, misses } of rows) printMisses(name, misses);
}

/** A trap is passed only if every labelled field is right. */
export function reportTraps(pages: LabelledPage[]) {
  const offers = read(pages);
  const misses = Object.values(FIELDS).flatMap((field) =>
    answersTo(field, offers).filter((answer) => !isRight(answer)),
  );
  const sure = offers.filter(({ offer }) => offer.doubts.length === 0);
  const surelyWrong = answersTo(price, sure).filter((answer) => answer.given && !isRight(answer));
  const passed = pages.length - new Set(misses.map(({ id }) => id)).size;
  console.log(
    `\ntraps: ${passed} of ${pages.length}; ${pages.length - sure.length} with doubts, ${surelyWrong.length} wrong prices without`,
  );
  printMisses('trap', misses);
}
