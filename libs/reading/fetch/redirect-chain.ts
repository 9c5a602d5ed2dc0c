import { CookieJar } from 'tough-cookie';
import { MAX_URL_LENGTH } from '#base/urls';
import { isHttp } from './address-guard.js';
import { Fault } from './fault.js';
import { headerOf, type ResponseHead } from './response-head.js';

/** Consent, region and session bounces together take five or six. */
const MAX_REDIRECTS = 10;
/** What RFC 6265 asks a client to keep for a domain; the jar's work grows faster than its size. */
const MAX_COOKIES_PER_ANSWER = 50;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export function isRedirect(head: ResponseHead): boolean {
  return REDIRECT_STATUSES.has(head.status) && headerOf(head, 'location') !== null;
}

/** What a request is made of: the URL without its fragment. */
export function resourceOf(url: URL): string {
  return url.origin + url.pathname + url.search;
}

/** The cookies of one visitor, over several fetches. */
export type Session = CookieJar;
export const createSession = (): Session => new CookieJar();

/** Where one fetch stands among its redirects, and the cookies that it was given on the way. */
export class RedirectChain {
  url: URL;
  /** The Cookie header for `url`; empty for none. */
  cookies = '';
  #jar: CookieJar | undefined;
  readonly #requestsMade: string[] = [];

  constructor(url: URL, session?: Session) {
    this.url = url;
    this.#jar = session;
    this.cookies = session?.getCookieStringSync(url.href) ?? '';
  }

  /** Moves to the redirect's target, or says why not. */
  follow(head: ResponseHead): Fault | null {
    const from = this.url;
    const target = targetOf(from, headerOf(head, 'location') ?? '');
    if (target instanceof Fault) return target;
    this.#requestsMade.push(this.#request());
    this.keepCookies(head);
    this.url = target;
    this.cookies = this.#jar?.getCookieStringSync(target.href) ?? '';
    // The same URL with other cookies is another request: shops set a cookie and send the visitor back.
    // A URL may also come up twice while another host's cookies change, so only a third visit is a loop.
    const request = this.#request();
    if (this.#requestsMade.filter((made) => made === request).length >= 2)
      return new Fault('redirects', `${from.host} redirects in a loop.`);
    if (this.#requestsMade.length > MAX_REDIRECTS)
      return new Fault('redirects', `${from.host} redirects more than ${MAX_REDIRECTS} times.`);
    return null;
  }

  #request(): string {
    return `${resourceOf(this.url)} ${this.cookies}`;
  }

  keepCookies({ headers }: ResponseHead): void {
    for (const cookie of [headers['set-cookie'] ?? []].flat().slice(0, MAX_COOKIES_PER_ANSWER)) {
      this.#jar ??= new CookieJar();
      // As in a browser, a malformed cookie, or one for another domain, is skipped.
      this.#jar.setCookieSync(cookie, this.url.href, { ignoreError: true });
    }
  }
}

function targetOf(from: URL, location: string): URL | Fault {
  // Header bytes arrive as Latin-1, and shops send unescaped UTF-8 paths: escape them byte by byte.
  const escaped = location.replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const target = URL.parse(escaped, from.href);
  if (!target || !isHttp(target))
    return new Fault('redirects', `${from.host} redirects to something that is not an http(s) URL.`);
  if (target.href.length > MAX_URL_LENGTH)
    return new Fault('redirects', `${from.host} redirects to a URL of over ${MAX_URL_LENGTH} characters.`);
  target.username = '';
  target.password = '';
  if (!location.includes('#')) target.hash = from.hash;
  return target;
}
