import { isTrackingParameter } from './tracking.js';

/** Half of the 8 KB request line that common web servers accept. */
export const MAX_URL_LENGTH = 4096;

/**
 * The address that is requested: the text as a browser would send it. A shop may sign its parameters, or
 * give another price for one, so none is moved or removed. Errors never quote the input, which may hold a password.
 */
export function requestUrl(text: string): string {
  const { href } = parsePageUrl(text.trim());
  // Percent-encoding can make a URL longer than it was typed.
  refuseIfLong(href);
  return href;
}

/** The one spelling of a page's address, by which a list tells that it has the page already. */
export function canonicalUrl(text: string): string {
  const url = new URL(requestUrl(text));
  return `${url.origin}${url.pathname}${canonicalQuery(url.search)}${url.hash}`;
}

/** A URL without the named parameters, and with all others as they were. */
export function withoutParameters(text: string, names: string[]): string {
  if (names.length === 0) return text;
  const url = new URL(text);
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((pair) => !names.includes(nameOf(pair)))
    .join('&');
  return url.href;
}

function parsePageUrl(text: string): URL {
  if (text === '') throw new Error('The URL is empty.');
  refuseIfLong(text);
  // The URL parser drops these silently, and would glue two pasted lines into one address.
  if (/[\t\r\n]/.test(text)) throw new Error('The URL holds a line break or a tab.');
  if (!/^https?:\/\//i.test(text)) throw new Error('The URL must start with http:// or https://.');
  // Not URL.canParse: in Node 20 it refuses hosts such as bücher.example once it has been optimised.
  const url = URL.parse(text);
  if (!url) throw new Error('The URL has no valid host name or port.');
  if (url.username || url.password) throw new Error('The URL must not hold a user name or password.');
  return url;
}

function refuseIfLong(text: string): void {
  if (text.length > MAX_URL_LENGTH)
    throw new Error(`The URL is ${text.length} characters long; the limit is ${MAX_URL_LENGTH}.`);
}

// Works on the raw pairs: URLSearchParams would re-encode them, and shops tell %20 from + and "a" from "a=".
function canonicalQuery(search: string): string {
  const pairs = search
    .slice(1)
    .split('&')
    .filter((pair) => pair !== '' && !isTrackingParameter(nameOf(pair)))
    .sort(comparePairs);
  return pairs.length > 0 ? `?${pairs.join('&')}` : '';
}

// A bare word leads, since front controllers read it as the route (index.php?/product/7&size=m).
// Repeats of one name compare equal and so keep their order, which decides the value that a shop takes.
function comparePairs(a: string, b: string): number {
  const bareFirst = Number(a.includes('=')) - Number(b.includes('='));
  return bareFirst || Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b));
}

function nameOf(pair: string): string {
  return pair.split('=', 1)[0] ?? '';
}

/** All before a URL's query. */
export const withoutQuery = (url: string) => url.replace(/\?.*/, '');
