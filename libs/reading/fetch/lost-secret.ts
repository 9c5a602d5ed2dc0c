import { Fault } from './fault.js';
import type { Route } from './transports.js';

/** Stands for a secret that was lost with its key. It fits wherever a URL, a header or a cookie does. */
export const LOST_SECRET = 'https://secret-lost.invalid/';

/** Without its cookie or its proxy a page might show another price, so it is not asked for. */
export function lostSecretFault(
  url: URL,
  { headers = {}, proxy, renderer }: Route & { headers?: Record<string, string> },
): Fault | null {
  if (![url.href, proxy, renderer, ...Object.values(headers)].some((text) => text?.includes(LOST_SECRET)))
    return null;
  return new Fault(
    'lasting',
    'An address, cookie, header or proxy was lost with the key. An admin must enter it again.',
  );
}
