import type { Rule } from '../../api/types.js';
import { countOf, formatMoney } from '../../format/numbers.js';

export function scopeOf({ when: { brand, category, skus } = {} }: Rule): string {
  return [brand, category, skus && countOf(skus.length, 'SKU')].filter(Boolean).join(' · ') || 'All products';
}

export function conductOf(rule: Rule, currency: string | null): string {
  const {
    follow,
    shops,
    offset,
    offsetPercent,
    minMarginPercent,
    maxMarginPercent,
    maxPrice,
    maxStepPercent,
  } = rule;
  const side = (value: string | number) => (Number(value) < 0 ? 'under' : 'over');
  const distances = [
    offsetPercent && `${Math.abs(offsetPercent)}% ${side(offsetPercent)}`,
    offset && Number(offset) !== 0 && `${formatMoney(offset.replace(/^[-+]/, ''), currency)} ${side(offset)}`,
  ].filter(Boolean);
  return [
    `${distances.join(' and ') || 'Level with'} the ${follow}${shops ? ` of ${shops.join(', ')}` : ''}`,
    minMarginPercent !== undefined && `margin at least ${minMarginPercent}%`,
    maxMarginPercent !== undefined && `margin at most ${maxMarginPercent}%`,
    maxPrice && `at most ${formatMoney(maxPrice, currency)}`,
    maxStepPercent && `by ${maxStepPercent}% a day at most`,
    rule.ending && `ending in ${rule.ending}`,
    rule.allowBelowCost && 'also under the cost',
  ]
    .filter(Boolean)
    .join(', ');
}
