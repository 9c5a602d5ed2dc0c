import type { AddressGuard } from './address-guard.js';
import type { Exchange, HttpClient, OutboundRequest } from './client.js';
import { Fault } from './fault.js';
import type { ResponseHead } from './response-head.js';

/** The way to a shop, if it is not the direct one. */
export type Route = {
  proxy?: string | null | undefined;
  /** A service that loads the page in a browser, and answers with its HTML. */
  renderer?: string | null | undefined;
};

export type Wanted = Pick<OutboundRequest, 'url' | 'method' | 'headers' | 'body'>;

/** How a page is got. Turns, retries, redirects and robots.txt are the same for all. */
export interface Transport {
  /** Whether the shop's own answer comes back, so that it can be a 304. */
  takesValidators: boolean;
  exchange(wanted: Wanted, terms: Omit<OutboundRequest, keyof Wanted | 'proxy'>): Promise<Exchange>;
  /** Why the page may not be asked for this way, beyond what the client's guard sees. */
  refusalOf?(url: URL): Promise<string | null>;
  /** Set if an answer is the transport's own failure, and not the shop's page. */
  faultOf?(head: ResponseHead): Fault | null;
}

const overHttp = (client: HttpClient, { proxy }: Route): Transport => ({
  takesValidators: true,
  exchange: (wanted, terms) => client.exchange({ ...wanted, ...terms, proxy }),
});

const byRenderer = (
  client: HttpClient,
  guard: AddressGuard,
  renderer: string,
  { proxy }: Route,
): Transport => ({
  takesValidators: false,
  exchange({ url, headers: { 'accept-encoding': encodings = '', accept, ...headers } }, terms) {
    return client.exchange({
      ...terms,
      url: new URL(renderer),
      method: 'POST',
      headers: { 'content-type': 'application/json', 'accept-encoding': encodings },
      body: JSON.stringify({ url: url.href, headers, proxy: proxy ?? undefined }),
    });
  },
  refusalOf: ({ href }) => guard.refusalOf(href),
  faultOf: ({ status }) =>
    status === 200 ? null : new Fault('lasting', `The rendering service answered HTTP ${status}.`),
});

/** A renderer cannot submit a form. */
export function transportFor(
  client: HttpClient,
  guard: AddressGuard,
  route: Route,
  isForm: boolean,
): Transport {
  return route.renderer && !isForm
    ? byRenderer(client, guard, route.renderer, route)
    : overHttp(client, route);
}
