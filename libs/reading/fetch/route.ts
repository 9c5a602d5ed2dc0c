import type { OutboundRequest } from './transport.js';

/** The way to a shop, if it is not the direct one. */
export type Route = {
  proxy?: string | null | undefined;
  /** A service that loads the page in a browser, and answers with its HTML. */
  renderer?: string | null | undefined;
};

export type Wanted = Route & Pick<OutboundRequest, 'url' | 'method' | 'headers' | 'body'>;

/** The request that is really sent for a wanted one. */
export function routed({ renderer, ...wanted }: Wanted): Wanted {
  if (!renderer) return wanted;
  const { 'accept-encoding': encodings = '', accept, ...headers } = wanted.headers;
  return {
    url: new URL(renderer),
    method: 'POST',
    headers: { 'content-type': 'application/json', 'accept-encoding': encodings },
    body: JSON.stringify({ url: wanted.url.href, headers, proxy: wanted.proxy ?? undefined }),
  };
}
