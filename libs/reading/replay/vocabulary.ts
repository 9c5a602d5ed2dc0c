// Words in the URLs and keys of shops' data. These are mostly English, whatever the shop's language.

export const MONEY =
  /pri[cjsx]|preis|pre[cz][ioz]|amount|cost|sale|discount|rabat|promo|offer|deal|coupon|currency|\btax|\bvat/i;
export const STOCK =
  /stock|availab|inventory|sold_?-?out|buyable|purchasable|orderable|quantity|qty|lieferbar|bestand|dispon/i;
const ASIDE =
  /\b(?:recommend\w*|related|similar|(?:up|cross|x) ?sells?|recently|bought|suggest\w*|reviews?|ratings?|questions?|wish ?lists?|analytics|tracking|telemetry|track|collect|events?|logs?|metrics|beacon)\b/i;

/** Whether a name is about other products, or about nothing that is for sale. */
export const isAside = (name: string) => ASIDE.test(name.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' '));
