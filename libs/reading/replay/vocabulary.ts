// Words in the URLs and keys of shops' data. These are mostly English, whatever the shop's language.

export const MONEY =
  /pri[cjsx]|preis|pre[cz][ioz]|amount|cost|sale|discount|rabat|promo|offer|deal|coupon|currency|\btax|\bvat/i;
export const STOCK =
  /stock|availab|inventory|sold_?-?out|buyable|purchasable|orderable|lieferbar|bestand|dispon/i;
/** About other products, or about nothing that is for sale. */
export const ASIDE =
  /recommend|related|similar|[ux]p?-?_?sell|cross-?_?sell|recently|bought|suggest|review|rating|question|wish-?_?list|analytics|tracking|telemetry|\/(?:track|collect|events?|logs?|metrics|beacon)\b/i;
/** Where a time stands that a script may compare with its clock. */
export const TERM = /start|begin|from|end|until|till|valid|expir/i;
