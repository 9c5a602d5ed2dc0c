function anyOf(flags: string, ...parts: RegExp[]): RegExp {
  return new RegExp(parts.map(({ source }) => source).join('|'), flags);
}

// Values that change from one request to the next. None of them can be a price.
const TOKEN = anyOf(
  'g',
  /\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)?/, // A date.
  /\b\d\d:\d\d:\d\d\b/, // A time.
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/, // A UUID.
  /\b1[5-9]\d{8}(?:\d{3})?\b/, // Seconds or milliseconds since 1970.
  /\b(?=\w{16})(?=[A-Za-z]{0,30}\d)(?=\d{0,30}[A-Za-z])[A-Za-z\d]{16,200}\b/, // A key or a hash.
  /\b(?:nonce|csrf\w{0,6}|token|(?:request|trace|build|session)_?[iI]d)"?[:=] ?"[\w+/=.-]{4,200}"/, // A key that says so.
);

// Markup that no rule reads. The one group captures tags that stay whole, because their links are data.
const UNREAD = anyOf(
  'gis',
  /<!--.*?(?:-->|$)/,
  /<script\b.*?(?:<\/script>|$)/,
  /(<(?:link|a|img|source)\s(?=[^<>]*(?:itemprop|property|canonical))[^<>]*>)/,
  /<(?:link|path|source|iframe)\s[^<>]*>/,
  /<meta\s(?![^<>]*(?:itemprop|property|charset|og:|product:|twitter:(?:label|data)1|content-language))[^<>]*>/,
  /<input\s(?=[^<>]*type=["']?hidden)(?![^<>]*(?:itemprop|price|name=["']?(?:id|sku|variant_?id|variation_id)\b))[^<>]*>/,
  /\s(?:href|src|srcset|action|nonce|for|form|integrity|on[a-z]{3,20}|aria-(?:controls|labelledby|describedby))="[^"]*"/,
  /\sid="[^"\d]*\d[^"]*"/,
  /\sdata-(?![\w-]{0,30}(?:price|test|qa|cy|automation|component|hook|role|selected|strike))[\w-]{1,60}=(?:"[^"]*"|'[^']*')/,
);

export function tokensIn(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** The text without what may change while the offer stays the same. */
export function mask(text: string, isData: boolean, kept: string[]): string {
  const read = isData ? text : text.replace(UNREAD, '$1').replace(/\s{2,}|[\n\r\t]/g, ' ');
  return read.replace(TOKEN, (token) => (kept.includes(token) ? token : '\0'));
}
