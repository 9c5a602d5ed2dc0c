import { parseMachineAmount } from '#base/money';
import { asList, asText, isObject, literalAfter, type Page } from '#reading/page';
import type { DeclaredProduct } from '../markup/product.js';
import { textsOf } from './values.js';

const MARKER = /^.{0,181}SQUARESPACE_CONTEXT/s;

/** Each variant has a sale price, which counts only while `onSale` is set. */
export function readSquarespace(page: Page): DeclaredProduct[] {
  const script = page.source.scriptsWith(MARKER)[0];
  const context = script && literalAfter(script.text, /SQUARESPACE_CONTEXT\s*=\s*/);
  if (!script || !isObject(context) || !isObject(context.product)) return [];
  const amountOf = (money: unknown) => (isObject(money) ? parseMachineAmount(money.decimalValue) : null);
  const offers = asList(context.product.variants)
    .filter(isObject)
    .map((variant) => ({
      amount: amountOf(variant.onSale ? variant.salePrice : variant.price),
      regularAmount: amountOf(variant.price),
      currency: isObject(variant.price) ? asText(variant.price.currencyCode) : null,
      sku: asText(variant.sku),
      keys: textsOf(variant.id),
    }));
  return [{ source: 'squarespace', span: script.element.source, offers }];
}
