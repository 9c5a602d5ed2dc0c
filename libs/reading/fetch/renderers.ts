import { unescape as percentDecode } from 'node:querystring';
import { z } from 'zod';
import { shopOf } from '#base/urls';
import { headerOf, type ResponseHead } from './response-head.js';

/** What a rendering service is asked to load. */
export interface Order {
  url: URL;
  headers: Record<string, string>;
  proxy: string | undefined;
}

/** What it tells of the shop's answer. */
export interface Rendered {
  status: number | undefined;
  url: string | undefined;
  html: Buffer;
}

/** The way in which one kind of service is spoken to. */
export interface Dialect {
  ask(service: URL, order: Order): { url: URL; body: object };
  /** Null if the answer is not of this dialect. */
  read(head: ResponseHead, body: Buffer): Rendered | null;
}

/** Splash answers at the load event, before most pages have their data. */
const SPLASH_WAIT_SECONDS = 2;

const plain: Dialect = {
  ask: (service, { url, headers, proxy }) => ({ url: service, body: { url: url.href, headers, proxy } }),
  read: (head, html) => ({
    status: Number(headerOf(head, 'x-response-code')) || undefined,
    url: headerOf(head, 'x-response-url') ?? undefined,
    html,
  }),
};

/** Matches every URL outside the shop of `url`. */
function outsideOf(url: URL): string {
  const shop = shopOf(url).replace(/[^\w:-]/g, '\\$&');
  return `^(?!${url.protocol}//([^/@]*\\.)?${shop}(:\\d+)?/)`;
}

const browserless: Dialect = {
  ask(service, { url, headers: { cookie, ...headers }, proxy }) {
    const cookies = cookie?.split('; ').map((pair) => {
      const [name, ...value] = pair.split('=');
      return { name, value: value.join('='), url: url.origin, path: '/' };
    });
    // It sends its extra headers to every host that a page names.
    const hasSecrets = Object.keys(headers).some((name) => !/^(user-agent|accept-language)$/.test(name));
    const via = proxy ? new URL(proxy) : null;
    const target = new URL(service);
    if (via) target.searchParams.set('--proxy-server', via.origin);
    const body = {
      url: url.href,
      setExtraHTTPHeaders: headers,
      cookies,
      gotoOptions: { waitUntil: 'networkidle0' },
      rejectResourceTypes: ['image', 'font', 'media'],
      ...(hasSecrets && { rejectRequestPattern: [outsideOf(url)] }),
      ...(via?.username && {
        authenticate: { username: percentDecode(via.username), password: percentDecode(via.password) },
      }),
    };
    return { url: target, body };
  },
  read: plain.read,
};

const splashHtml: Dialect = {
  ask(service, order) {
    const wait = service.searchParams.has('wait') ? undefined : SPLASH_WAIT_SECONDS;
    return { url: service, body: { ...plain.ask(service, order).body, wait, images: 0 } };
  },
  read: plain.read,
};

const splashAnswer = z.object({
  html: z.string(),
  url: z.string(),
  history: z.array(z.object({ response: z.object({ status: z.number() }) })).default([]),
});

const splashJson: Dialect = {
  ask: (service, order) => ({
    url: service,
    body: { ...splashHtml.ask(service, order).body, html: 1, history: 1 },
  }),
  read(_, body) {
    try {
      const { html, url, history } = splashAnswer.parse(JSON.parse(body.toString()));
      return { status: history.at(-1)?.response.status || undefined, url, html: Buffer.from(html) };
    } catch {
      return null;
    }
  },
};

const BY_ENDPOINT = new Map([
  ['content', browserless],
  ['render.html', splashHtml],
  ['render.json', splashJson],
]);

/** A service is known by the last part of its path. */
export const dialectOf = ({ pathname }: URL): Dialect =>
  BY_ENDPOINT.get(pathname.split('/').findLast(Boolean) ?? '') ?? plain;
