import { shopOf, withoutQuery } from '#base/urls';
import { isAside, MONEY, STOCK } from './vocabulary.js';

/** A request that a page's script made for data. */
export interface DataRequest {
  url: string;
  headers: Record<string, string>;
  /** Of a POST. */
  body?: string | undefined;
}

export interface DataAnswer {
  request: DataRequest;
  /** Null if none came. */
  status: number | null;
  text: string;
  atMs: number;
  /** It may be kept for days, so a change would come under another address. */
  isLasting?: boolean;
}

/** More than this cost a shop about as much as the rendering does. */
const MAX_REPLAYED = 4;
const VERSIONED = /[?&](?:v|ver|version|build\w*)=[^&]{6}|\/_next\/data\/|\.[\da-f]{8,}\.json/i;

export const isWellAnswered = ({ status }: DataAnswer) => status !== null && status >= 200 && status < 300;

const segmentsOf = (path: string) => path.split(/[/#]/).map((segment) => segment.replace(/\.\w+$/, ''));

/** What a request calls itself: its path without the product's name, and the operation of a GraphQL query. */
function nameOf({ url, body }: DataRequest, pageUrl: string): string {
  const { pathname, hash } = new URL(pageUrl);
  const ofPage = new Set(segmentsOf(pathname + hash));
  const path = segmentsOf(new URL(url).pathname).filter((segment) => !ofPage.has(segment));
  const operation = /operationName\W+(\w+)|\bquery (\w+)/.exec(`${url} ${body?.slice(0, 2000)}`);
  return `${path.join('/')} ${operation?.[1] ?? operation?.[2] ?? ''}`;
}

function wordsOf({ url, body = '' }: Pick<DataRequest, 'url' | 'body'>): string[] {
  const { pathname, search, hash } = new URL(url);
  const text = `${pathname} ${search} ${hash} ${body}`.replace(/%(?:2[2CF]|3[AD]|[57][BD])/gi, ' ');
  return [...text.split(/[^\w%-]+/), ...text.split(/[^a-z\d]+/i)].filter(Boolean);
}

/** What may stand for the product in a request: codes with a digit, and the end of the path. */
function codesOf(request: Pick<DataRequest, 'url' | 'body'>): string[] {
  const last = /([\w%-]+)(?:\.\w+)?\/?$/.exec(withoutQuery(request.url))?.[1] ?? [];
  return wordsOf(request)
    .filter((word) => /\d/.test(word) && !/^v\d$/.test(word))
    .concat(last);
}

/** Whether the offer may depend on a request: it names the product, prices or stock, and is about nothing else. */
export function bearsOnOffer(request: DataRequest, pageUrl: string, moreCodes: string[] = []): boolean {
  const name = nameOf(request, pageUrl);
  if (isAside(name)) return false;
  if (MONEY.test(name) || STOCK.test(name)) return true;
  const codes = new Set([...codesOf({ url: pageUrl }), ...moreCodes]);
  if (!wordsOf(request).some((word) => codes.has(word))) return false;
  // Other sites are told the page's whole address when they only count its visitors.
  const { url, body = '' } = request;
  return (
    shopOf(url) === shopOf(pageUrl) || !`${new URL(url).search}${body}`.includes(new URL(pageUrl).hostname)
  );
}

/**
 * The requests that stand for a page: the one that carried its price, then all others that may change its
 * offer, though they do not today, such as an empty list of promotions. Null if they are too many,
 * or if the price is in one version of a file, which would go on answering as it does.
 */
export function requestsToReplay(
  all: DataAnswer[],
  carrier: DataAnswer,
  pageUrl: string,
): DataAnswer[] | null {
  if (carrier.isLasting || VERSIONED.test(carrier.request.url)) return null;
  const ids = [
    ...carrier.text.slice(0, 100_000).matchAll(/"(?:\w*I|\w*_i|i)d": ?"?([\w-]+)|"sku": ?"([\w-]+)/g),
  ];
  const codes = [...codesOf(carrier.request), ...ids.flatMap(([, id, sku]) => id ?? sku ?? [])];
  const others = all
    .filter((one) => one !== carrier && bearsOnOffer(one.request, pageUrl, codes))
    .sort((a, b) => nameOf(a.request, pageUrl).localeCompare(nameOf(b.request, pageUrl), 'en'));
  return others.length < MAX_REPLAYED ? [carrier, ...others] : null;
}
