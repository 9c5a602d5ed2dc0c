import { isIP } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { Refusal } from '#base/refusal';

const publicOriginOf = ({ server }: FastifyRequest) => URL.parse(server.publicUrl ?? '')?.origin;

/**
 * `SameSite` still lets a page on another port or subdomain send the cookie. Browsers say where a request comes
 * from in `Sec-Fetch-Site`, and over plain HTTP only in `Origin`.
 */
export function refuseOtherSites(request: FastifyRequest): void {
  const { headers } = request;
  const { origin, 'sec-fetch-site': site, 'x-forwarded-host': host = headers.host } = headers;
  const isOwn = site
    ? site === 'same-origin' || site === 'none'
    : !origin || origin === publicOriginOf(request) || URL.parse(origin)?.host === host;
  if (!isOwn)
    throw new Refusal(
      'forbidden',
      'This request seems to come from another site. Behind a proxy, set PRICEWATCH_PUBLIC_URL or pass on the Host header.',
    );
}

/** Stricter: a page whose name has been pointed at this server matches `Host`, so no name but the public one counts. */
export async function refuseOtherOrigins(request: FastifyRequest): Promise<void> {
  const { origin, host } = request.headers;
  if (origin === undefined || origin === publicOriginOf(request)) return;
  const url = URL.parse(origin);
  const isFixed = url && (url.hostname === 'localhost' || isIP(url.hostname.replace(/^\[|\]$/g, '')));
  if (!isFixed || url.host !== host)
    throw new Refusal(
      'forbidden',
      "MCP takes no request from another site's page. Send no Origin, or that of PRICEWATCH_PUBLIC_URL.",
    );
}
