import { type AddressGuard, isHttp } from './address-guard.js';
import type { Exchange, HttpClient, OutboundRequest } from './client.js';
import { decompress } from './decompress.js';
import { Fault } from './fault.js';
import { type Dialect, dialectOf } from './renderers.js';
import { headerOf } from './response-head.js';

/** The way to a shop, if it is not the direct one. */
export type Route = {
  proxy?: string | null | undefined;
  /** A service that loads the page in a browser, and answers with its HTML. */
  renderer?: string | null | undefined;
};

export type Wanted = Pick<OutboundRequest, 'url' | 'method' | 'headers' | 'body'>;

/** With `isOwnFault`, the transport itself has failed, which says nothing about the shop. */
export type Transported = Exchange & { isOwnFault?: boolean };

/** How a page is got. Turns, retries, redirects and robots.txt are the same for all. */
export interface Transport {
  /** Whether the shop's own answer comes back, so that it can be a 304. */
  takesValidators: boolean;
  exchange(wanted: Wanted, terms: Omit<OutboundRequest, keyof Wanted | 'proxy'>): Promise<Transported>;
  /** Why the page may not be asked for this way, beyond what the client's guard sees. */
  refusalOf?(url: URL): Promise<string | null>;
}

const overHttp = (client: HttpClient, { proxy }: Route): Transport => ({
  takesValidators: true,
  exchange: (wanted, terms) => client.exchange({ ...wanted, ...terms, proxy }),
});

/** A service's answer as the shop gave it. */
function unwrapped(exchange: Exchange, dialect: Dialect, asked: URL, maxBytes: number): Transported {
  const failed = (fault: Fault) => ({ fault, head: null, isOwnFault: true });
  if (exchange.fault) return failed(exchange.fault);
  const { head, rawBody } = exchange;
  if (head.status !== 200) {
    const kind = head.status === 429 || head.status >= 500 ? 'passing' : 'lasting';
    return failed(new Fault(kind, `The rendering service answered HTTP ${head.status}.`));
  }
  const body = decompress(rawBody, head, maxBytes, 'the rendering service');
  if (body instanceof Fault) return failed(body);
  const rendered = dialect.read(head, body);
  const url = URL.parse(rendered?.url ?? asked.href);
  if (!rendered || !url || !isHttp(url))
    return failed(new Fault('lasting', 'The rendering service answered with something else than a page.'));
  url.hash ||= asked.hash;
  // A browser writes a page out as UTF-8, whatever its markup still declares. Its own cache may make a 304.
  const charset = /charset=[\w-]+/i.exec(headerOf(head, 'content-type') ?? '')?.[0] ?? 'charset=utf-8';
  const status = rendered.status === 304 ? 200 : (rendered.status ?? 200);
  const headers = { 'content-type': `text/html; ${charset}` };
  return { fault: null, head: { status, headers, endedAt: url }, rawBody: rendered.html };
}

const byRenderer = (client: HttpClient, guard: AddressGuard, service: URL, { proxy }: Route): Transport => ({
  takesValidators: false,
  async exchange({ url, headers: { 'accept-encoding': encodings = '', accept, ...headers } }, terms) {
    const dialect = dialectOf(service);
    const asked = dialect.ask(service, { url, headers, proxy: proxy ?? undefined });
    const exchange = await client.exchange({
      ...terms,
      url: asked.url,
      method: 'POST',
      headers: { 'content-type': 'application/json', 'accept-encoding': encodings },
      body: JSON.stringify(asked.body),
    });
    return unwrapped(exchange, dialect, url, terms.maxBytes);
  },
  refusalOf: ({ href }) => guard.refusalOf(href),
});

/** A renderer cannot submit a form. */
export function transportFor(
  client: HttpClient,
  guard: AddressGuard,
  route: Route,
  isForm: boolean,
): Transport {
  return route.renderer && !isForm
    ? byRenderer(client, guard, new URL(route.renderer), route)
    : overHttp(client, route);
}
