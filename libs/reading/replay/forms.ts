import { isDeepStrictEqual } from 'node:util';
import { normalizeAmount } from '#base/money';
import type { Footing, Offer } from '#reading/model';
import { filled, partsOf, templateOf } from './address.js';
import type { DataAnswer, DataRequest } from './data.js';
import { digestOf, type Leaf, leavesOf, timeMsOf, type Value, valuesByKind } from './leaves.js';
import { amountIn, type Notation, notationOf } from './price-place.js';
import type { Replay } from './replay.js';
import { isAside, MONEY, STOCK } from './vocabulary.js';

/** A page's data, and what the extractor makes of the words in it: a title can name a pack or a condition. */
export interface Sample {
  pageUrl: string;
  answers: DataAnswer[];
  wording: unknown;
}

/** A page that was rendered. */
export interface Example extends Sample {
  offer: Offer;
  footing: Footing;
  replay: Replay;
}

type Copied = 'price' | 'regularPrice' | 'shipping' | 'couponPrice' | (typeof TEXTS)[number];

/** How some of a shop's pages follow from their data, as their renderings have shown. */
export interface Form extends Pick<Replay, 'price' | 'noise'> {
  /** With the parts of the page's address left open. */
  requests: DataRequest[];
  shape: string;
  /** The fields that are copied from the data. The others are as in `offer`. */
  copies: { field: Copied; path: string; kind: string; notation: Notation | null }[];
  offer: Offer;
  footing: Footing;
  /** Digests of the pages that it has been right about. */
  proofs: string[];
  /** For each other kind of leaf, digests of the values that those pages had. */
  seen: [kind: string, values: string[]][];
  /** It has been wrong about a page that it took for one of its own. */
  isRefuted: boolean;
}

const AMOUNTS = ['regularPrice', 'shipping', 'couponPrice'] as const;
const TEXTS = ['title', 'sku', 'gtin', 'image', 'brand', 'model', 'seller'] as const;
/** One page suggests a form, and the others test it. */
export const PROOFS = 3;
/** A leaf with this many values has no say in the offer, however often each has come. */
const MANY_VALUES = 6;
const MAX_FORMS = 12;
const MAX_KINDS = 300;
const MAX_PROSE_CHARS = 4000;

const ownLeaves = (answers: DataAnswer[]) => leavesOf(answers).filter(({ kind }) => !isAside(kind));
const templatesKey = (requests: DataRequest[]) => digestOf(requests.map(({ url, body }) => [url, body]));

/** The words in a page's data. */
export const proseOf = (answers: DataAnswer[]): string[] =>
  ownLeaves(answers).flatMap(({ value }) =>
    typeof value === 'string' && /\p{L}\S* \S/u.test(value) ? value.slice(0, MAX_PROSE_CHARS) : [],
  );

/** All that a script is likely to branch on: which leaves there are, flags, zeros, what is past, and the order of amounts. */
function shapeOf({ pageUrl, answers, wording }: Sample): string {
  const leaves = ownLeaves(answers);
  const isAmount = ({ kind, value }: Leaf) => MONEY.test(kind) && Number(value) > 0;
  const amounts = [...new Set(leaves.filter(isAmount).map(({ value }) => Number(value)))].sort(
    (a, b) => a - b,
  );
  const ranks = new Map(amounts.map((amount, rank) => [amount, rank]));
  const classOf = (leaf: Leaf): unknown => {
    const { kind, value } = leaf;
    if (!value || value === true) return value;
    const aheadMs = timeMsOf(value) - (answers[0]?.atMs ?? 0);
    if (!Number.isNaN(aheadMs)) return aheadMs > 0 ? 'future' : 'past';
    if (isAmount(leaf)) return `amount ${ranks.get(Number(value))}`;
    if (!Number.isNaN(Number(value))) return Math.sign(Number(value));
    return STOCK.test(kind) ? value : 'text';
  };
  const classes = new Set(leaves.map((leaf) => `${leaf.kind} ${classOf(leaf)}`));
  const places = [...partsOf(pageUrl).keys()];
  return digestOf([new URL(pageUrl).origin, places, [...classes].sort(), wording]);
}

/** What is known of a page besides its shape and what is copied from it. */
function factsOf({ pageUrl, answers }: Sample, { copies, noise }: Pick<Form, 'copies' | 'noise'>) {
  const known = new Set([...copies.map(({ kind }) => kind), ...noise]);
  // The shape has all that matters of a count in stock.
  const leaves = ownLeaves(answers).filter(({ kind }) => !known.has(kind) && !STOCK.test(kind));
  const parts = [...partsOf(pageUrl)].filter(([name]) => !/-(?:first|last)$/.test(name));
  return new Map(
    [...valuesByKind(leaves), ...parts].map(([kind, values]) => [kind, digestOf(values).slice(0, 8)]),
  );
}

function textOf(field: Copied, value: Value, pageUrl: string): string | null {
  const text = String(value).replace(/\s+/g, ' ').trim();
  return field === 'image' ? (URL.parse(text, pageUrl)?.href ?? null) : text;
}

function copiesOf({ pageUrl, answers, offer, replay }: Example): Form['copies'] {
  const leaves = ownLeaves(answers).filter(({ kind, value }) => value && kind.startsWith('$'));
  const amounts = AMOUNTS.flatMap((field) => {
    const amount = offer[field];
    const leaf = amount && leaves.find(({ value }) => notationOf(value, amount));
    return leaf
      ? { field, path: leaf.path, kind: leaf.kind, notation: notationOf(leaf.value, amount) ?? null }
      : [];
  });
  const texts = TEXTS.flatMap((field) => {
    const leaf = offer[field] && leaves.find(({ value }) => textOf(field, value, pageUrl) === offer[field]);
    return leaf ? { field, path: leaf.path, kind: leaf.kind, notation: null } : [];
  });
  return [{ field: 'price', ...replay.price }, ...amounts, ...texts];
}

/** The offer that a form expects a page to show. Null if the page is not of its shape. */
function expectedBy(form: Form, sample: Sample): Offer | null {
  if (form.shape !== shapeOf(sample)) return null;
  const leaves = leavesOf(sample.answers);
  // Which of several variants a page shows is its script's choice.
  if (leaves.filter(({ kind }) => kind === form.price.kind).length !== 1) return null;
  const offer = { ...form.offer };
  for (const { field, path, notation } of form.copies) {
    const value = leaves.find((leaf) => leaf.path === path)?.value ?? null;
    const copy = notation ? amountIn(value, notation) : textOf(field, value, sample.pageUrl);
    if (value === null || copy === null) return null;
    offer[field] = notation ? normalizeAmount(copy, offer.currency) : copy;
  }
  return offer;
}

/** Whether a page differs from the form's examples only where they all differ from each other. */
function isCovered(form: Form, sample: Sample): boolean {
  const facts = factsOf(sample, form);
  const enough = Math.min(form.proofs.length, MANY_VALUES);
  return (
    form.proofs.length >= PROOFS &&
    form.seen.every(([kind, values]) => values.length >= enough || values.includes(facts.get(kind) ?? ''))
  );
}

const isTrusted = ({ proofs, isRefuted }: Form) => proofs.length >= PROOFS && !isRefuted;

/** The requests that would stand for a page, by the shop's best-proven form that fits its address. */
export function requestsFor(forms: Form[], pageUrl: string): DataRequest[] | null {
  for (const form of forms.filter(isTrusted)) {
    const requests = form.requests.flatMap((template) => filled(template, pageUrl) ?? []);
    if (requests.length === form.requests.length) return requests;
  }
  return null;
}

const asks = ({ requests }: Form, { pageUrl, answers }: Sample) =>
  templatesKey(requests.flatMap((template) => filled(template, pageUrl) ?? [])) ===
  templatesKey(answers.map(({ request }) => request));

/** A page's offer without its rendering, if a proven form covers it and none has been wrong about its like. */
export function carriedBy(forms: Form[], sample: Sample): { form: Form; offer: Offer } | null {
  const alike = forms.flatMap((form) => {
    const offer = asks(form, sample) && expectedBy(form, sample);
    return offer ? { form, offer } : [];
  });
  if (alike.some(({ form }) => form.isRefuted)) return null;
  const [first, second] = alike.filter(({ form }) => isCovered(form, sample));
  return first && !second ? first : null;
}

function withProof(form: Form, example: Example): Form {
  const { pageUrl, replay } = example;
  const proof = digestOf(pageUrl);
  const noise = [...new Set([...form.noise, ...replay.noise])];
  // The latest requests have the freshest keys.
  const requests = form.requests.map((one, at) => ({
    ...one,
    headers: templateOf(replay.requests[at] ?? one, pageUrl).headers,
  }));
  if (form.proofs.includes(proof)) return { ...form, requests, noise };
  const seen = new Map(form.seen);
  return {
    ...form,
    requests,
    noise,
    proofs: [...form.proofs, proof].slice(-MANY_VALUES),
    seen: [...factsOf(example, { ...form, noise })].map(([kind, value]) => [
      kind,
      [...new Set([...(seen.get(kind) ?? []), value])].slice(0, MANY_VALUES),
    ]),
  };
}

function formOf(example: Example): Form {
  const { pageUrl, offer, footing, replay } = example;
  const { price, noise } = replay;
  const requests = replay.requests.map((request) => templateOf(request, pageUrl));
  const form = { requests, price, noise, shape: shapeOf(example), copies: copiesOf(example), offer, footing };
  return withProof({ ...form, proofs: [], seen: [], isRefuted: false }, example);
}

/** A shop's forms once another of its pages has been rendered, the best-proven first. */
export function formsAfter(forms: Form[], example: Example): Form[] {
  let isExpected = false;
  const tested = forms.map((form) => {
    const expected = asks(form, example) && expectedBy(form, example);
    if (!expected) return form;
    if (!isDeepStrictEqual(expected, example.offer))
      return { ...form, isRefuted: form.isRefuted || isCovered(form, example) };
    isExpected = true;
    return withProof(form, example);
  });
  const fresh = isExpected || example.offer.doubts.length > 0 ? [] : [formOf(example)];
  return [...fresh.filter(({ seen }) => seen.length <= MAX_KINDS), ...tested]
    .sort((a, b) => b.proofs.length - a.proofs.length)
    .slice(0, MAX_FORMS);
}
