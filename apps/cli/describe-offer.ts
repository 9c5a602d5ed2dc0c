import {
  type Explanation,
  type Reading,
  reasonOfDoubt,
  type SellerOffer,
  type Variant,
} from '#reading/model';
import { money, plain, table } from './terminal.js';

const MAX_TEXT_SHOWN = 60;

export interface Checked {
  reading: Reading;
  explanation: Explanation;
}

export function describeOffer(source: string, { reading, explanation }: Checked, explain: boolean): string {
  const inMoney = (amount: string | null) => money(amount, reading.currency);
  const listed = (label: string, offers: (Variant | SellerOffer)[]) =>
    offers.map(({ name, price, availability }) => [
      label,
      [name, inMoney(price), availability].filter(Boolean).join(', '),
    ]);
  const facts = [
    ['status', reading.status],
    ['reason', reading.reason],
    ['price', inMoney(reading.price)],
    ...reading.doubts.map((doubt) => ['doubt', `${doubt}: ${reasonOfDoubt(doubt)}`]),
    ['regular price', inMoney(reading.regularPrice)],
    ['coupon price', inMoney(reading.couponPrice)],
    ['shipping', inMoney(reading.shipping)],
    ['tax', reading.taxIncluded === null ? null : reading.taxIncluded ? 'included' : 'not included'],
    ['quantity', reading.quantity?.toString() ?? null],
    ['condition', reading.condition],
    ['availability', reading.availability],
    ['title', reading.title],
    ['brand', reading.brand],
    ['model', reading.model],
    ['sku', reading.sku],
    ['gtin', reading.gtin],
    ['image', reading.image],
    ['seller', reading.seller],
    ...listed('variant', reading.variants),
    ...listed('offer', reading.sellers),
  ].filter(([, value]) => value !== null);
  const parts = [`${plain(source)}\n${table(facts, '  ')}`];
  if (!explain || explanation.candidates.length === 0) return parts.join('');

  const candidates = explanation.candidates.map(({ amount, currency, source, verdict, rule, text }) => [
    `${amount} ${currency ?? ''}`,
    source,
    verdict,
    rule,
    text.slice(0, MAX_TEXT_SHOWN),
  ]);
  const fields = explanation.fields.map(({ field, value, verdict, rule }) => [
    field,
    value.slice(0, MAX_TEXT_SHOWN),
    verdict,
    rule,
  ]);
  // By reason, since the rules of two fields may have one name.
  const rules = new Map(
    [...explanation.candidates, ...explanation.fields].map(({ rule, reason }) => [reason, [rule, reason]]),
  );
  if (reading.status === 'ok') parts.push(`  ${plain(explanation.reason)}`);
  parts.push(
    table([['CANDIDATE', 'SOURCE', 'VERDICT', 'RULE', 'TEXT'], ...candidates], '  '),
    ...(fields.length > 0 ? [table([['FIELD', 'VALUE', 'VERDICT', 'RULE'], ...fields], '  ')] : []),
    table([...rules.values()], '  '),
  );
  return parts.join('\n\n');
}
