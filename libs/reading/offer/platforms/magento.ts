import { parseMachineAmount } from '#base/money';
import { asList, asText, isObject, type JsonObject, literalAfter, type Page } from '#reading/page';
import type { DeclaredProduct } from '../markup/product.js';
import { textsOf } from './values.js';

const MARKER = /"optionPrices"/;
const CONFIG = /"(?:jsonConfig|spConfig)"\s*:\s*/;

/** The children of a configurable product, which a URL names as `#93=50&144=167` or `#color=Red`. */
export function readMagento(page: Page): DeclaredProduct[] {
  const scripts = page.source.scriptsWith(MARKER);
  // Tiles of other products carry the same configuration, under a selector with their id.
  const script = scripts.find(({ text }) => /#product_addtocart_form|swatch-options\]/.test(text));
  const config = script && literalAfter(script.text, CONFIG);
  if (!script || !isObject(config) || !isObject(config.optionPrices)) return [];
  const keys = keysByChild(config);
  const offers = Object.entries(config.optionPrices).map(([id, prices]) => {
    const amountOf = (kind: string) =>
      isObject(prices) && isObject(prices[kind]) ? parseMachineAmount(prices[kind].amount) : null;
    const sku = isObject(config.sku) ? asText(config.sku[id]) : null;
    return {
      amount: amountOf('finalPrice'),
      regularAmount: amountOf('oldPrice'),
      name:
        keys
          .get(id)
          ?.filter((key) => /\D/.test(key))
          .join(' / ') ?? null,
      sku,
      keys: [id, ...(keys.get(id) ?? [])],
    };
  });
  return [{ source: 'magento', span: script.element.source, offers }];
}

function keysByChild({ attributes }: JsonObject): Map<string, string[]> {
  const keys = new Map<string, string[]>();
  const options = Object.values(isObject(attributes) || Array.isArray(attributes) ? attributes : {})
    .filter(isObject)
    .flatMap((attribute) => asList(attribute.options).filter(isObject));
  for (const option of options) {
    for (const child of textsOf(...asList(option.products).slice(0, 1000))) {
      keys.set(child, [...(keys.get(child) ?? []).slice(0, 20), ...textsOf(option.id, option.label)]);
    }
  }
  return keys;
}
