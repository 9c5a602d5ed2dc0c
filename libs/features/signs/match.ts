import { canonicalUrl } from '#base/urls';

/** A language or a market, as in /de, /en-gb or /pt_BR. */
export const LOCALE = /^\/[a-z]{2}([-_][a-z]{2})?(?=\/)/i;
const COLLECTION = /\/collections\/[^/]+(?=\/products\/)/;
/** At such a path, only the query tells one page from another. */
const SCRIPT = /^$|\.(php|aspx?|jsp|cgi|cfm|do)$/i;
/** These choose how a product is shown, and not which. */
const OF_DISPLAY = /^(currency|country|lang|language|locale)$/i;
const OF_VARIANT = /^(variant|variation_id|attribute_.*)$/i;

export const hostOf = (url: string) => new URL(url).host.replace(/^(www|m)\./, '');

interface Place {
  key: string;
  parameters: Map<string, string>;
}

function placeOf(address: string): Place {
  const { pathname, searchParams } = new URL(address);
  const path = pathname.replace(LOCALE, '').replace(COLLECTION, '').replace(/\/+$/, '').toLowerCase();
  const parameters = [...searchParams].filter(([name]) => !OF_DISPLAY.test(name));
  const route = SCRIPT.test(path) ? parameters.filter(([name]) => !OF_VARIANT.test(name)) : [];
  return { key: `${hostOf(address)}${path} ${route}`, parameters: new Map(parameters) };
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!groups.get(key)?.push(value)) groups.set(key, [value]);
}

interface Known {
  /** Its own, and the one that it leads to. */
  urls: string[];
  /** Those of the offer that was last read. */
  codes: (string | null | undefined)[];
}

/**
 * Finds the watches that a catalogue's entry is about: those at its path whose parameters, such as a variant, do not
 * contradict it; else the one page that has shown its GTIN or SKU. A wrong match only costs a request.
 */
export function createMatcher<Watch extends { pageKey: string }>(
  watches: Watch[],
  knownOf: (watch: Watch) => Known,
): (entry: { url: string; sku?: string | null; gtin?: string | null }) => Watch[] {
  type Placed = Place & { watch: Watch };
  const [byKey, byCode] = [new Map<string, Placed[]>(), new Map<string, Watch[]>()];
  for (const watch of watches) {
    const { urls, codes } = knownOf(watch);
    for (const place of [...new Set(urls)].map((url) => placeOf(canonicalUrl(url))))
      addTo(byKey, place.key, { ...place, watch });
    for (const code of new Set(codes)) if (code) addTo(byCode, code, watch);
  }
  for (const [code, some] of byCode)
    if (some.some(({ pageKey }) => pageKey !== some[0]?.pageKey)) byCode.delete(code);

  // A shop may have all its products at one path, as in /product?id=7.
  const byValue = new Map<string, Map<string | undefined, Placed[]>>();
  function having(key: string, name: string, value: string): Placed[] {
    let groups = byValue.get(`${key} ${name}`);
    if (!groups) {
      groups = new Map();
      for (const one of byKey.get(key) ?? []) addTo(groups, one.parameters.get(name), one);
      byValue.set(`${key} ${name}`, groups);
    }
    return [...(groups.get(value) ?? []), ...(groups.get(undefined) ?? [])];
  }

  return function watchesOf({ url, sku, gtin }) {
    const { key, parameters } = placeOf(url);
    const there = byKey.get(key);
    if (!there) return byCode.get(gtin ?? '') ?? byCode.get(sku ?? '') ?? [];
    const [fewest = there] = [...parameters]
      .map(([name, value]) => having(key, name, value))
      .sort((a, b) => a.length - b.length);
    const agrees = (one: Placed) =>
      [...parameters].every(([name, value]) => (one.parameters.get(name) ?? value) === value);
    return [...new Set(fewest.filter(agrees).map(({ watch }) => watch))];
  };
}
