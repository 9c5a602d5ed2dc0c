import type { FastifyRequest } from 'fastify';
import { Refusal } from '#base/refusal';

/**
 * `SameSite` still lets a page on another port or subdomain send the cookie. Browsers say where a request comes
 * from in `Sec-Fetch-Site`, and over plain HTTP only in `Origin`.
 */
export function refuseOtherSites({ headers, server }: FastifyRequest): void {
  const { origin, 'sec-fetch-site': site, 'x-forwarded-host': host = headers.host } = headers;
  const isOwn = site
    ? site === 'same-origin' || site === 'none'
    : !origin || origin === URL.parse(server.publicUrl ?? '')?.origin || URL.parse(origin)?.host === host;
  if (!isOwn)
    throw new Refusal(
      'forbidden',
      'This request seems to come from another site. A proxy in front of pricewatch must pass on the Host header.',
    );
}
