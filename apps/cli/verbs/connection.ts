import { isIPv6 } from 'node:net';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { ApiError, type Client, createClient, type Outgoing } from '#client';
import { keptToken, tokenFileIn } from '../admin-token.js';
import type { Settings } from '../settings.js';
import { plain } from '../terminal.js';

const RETRY_PAUSE_MS = 1000;
/** Longer than a service takes to start again. */
const MAX_RETRIES = 20;
const CUT_OFF = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];
/** A service that listens on all addresses is reached on loopback. */
const LOOPBACK_FOR: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

function serviceUrlOf({ serviceUrl, host, port }: Settings): string {
  const reachable = LOOPBACK_FOR[host] ?? host;
  return (
    serviceUrl?.replace(/\/+$/, '') ?? `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`
  );
}

/** Sends a POST again, under the same key, while its outcome is not known. `fetch` would refuse some ports. */
async function exchange(address: string, { body, ...outgoing }: Outgoing) {
  const options = { ...outgoing, body: body instanceof Blob ? Buffer.from(await body.arrayBuffer()) : body };
  for (let retries = 0; outgoing.method === 'POST' && retries < MAX_RETRIES; retries++) {
    const response = await request(address, options).catch((error: NodeJS.ErrnoException) => {
      if (retries === 0 && !CUT_OFF.includes(error.code ?? '')) throw error;
    });
    if (response && ![502, 504].includes(response.statusCode)) return response;
    await response?.body.dump();
    await sleep(RETRY_PAUSE_MS);
  }
  return request(address, options);
}

/** The running service that the settings name. Errors say what to do. */
export function connect(settings: Settings): Client {
  const url = serviceUrlOf(settings);
  const { origin, pathname } = new URL(url);
  const shown = origin + pathname.replace(/\/$/, '');

  function adviceFor({ status, message, about }: ApiError, token: unknown): string {
    const cause: NodeJS.ErrnoException | undefined = about.cause;
    if (cause)
      return `pricewatch does not answer at ${shown} (${cause.code ?? cause.message}). Start it with "pricewatch serve", or set PRICEWATCH_URL.`;
    if (about.isForeign)
      return `What answers at ${shown} (HTTP ${status}) is not pricewatch. Check PRICEWATCH_URL.`;
    if (status !== 401) return message;
    const why = token ? message : `There is no token in ${tokenFileIn(settings.dataDir)}.`;
    return `${why} Set PRICEWATCH_TOKEN to a token of the service at ${shown}.`;
  }

  return createClient({
    // The service may first start, and make its token, after this command has. Without one the request is
    // sent all the same: that nothing runs is the more useful error.
    token: () => settings.token ?? settings.adminToken ?? keptToken(settings.dataDir),
    async send(path, outgoing) {
      const { statusCode: status, headers, body } = await exchange(`${url}${path}`, outgoing);
      const content = [204, 205, 304].includes(status) ? null : (Readable.toWeb(body) as ReadableStream);
      return new Response(content, { status, headers: headers as Record<string, string> });
    },
    explain: (error, token) => new ApiError(error.status, plain(adviceFor(error, token)), error.about),
  });
}
