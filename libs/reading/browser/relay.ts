import type { Page } from 'playwright-core';
import { isServed, type Served, type Traffic } from './traffic.js';
import { type Asked, kindOf } from './wanted.js';

/** The body is passed on whole and decoded. Reports would be requests that nobody relays. */
const LEFT_OUT =
  /^(?:content-(?:encoding|length)|transfer-encoding|connection|keep-alive|alt-svc|nel|report-to)$/;
const MAX_HEARD_CHARS = 2_000_000;

/** A preflight would cost the shop a turn. The answer to the request itself still has to admit the page. */
const preflightOf = ({ headers }: Asked): Served => ({
  status: 204,
  headers: {
    'access-control-allow-origin': headers.origin,
    'access-control-allow-headers': headers['access-control-request-headers'],
    'access-control-allow-credentials': 'true',
  },
  body: Buffer.alloc(0),
});

/**
 * Hands each request of a page to `traffic`. Playwright's own routes would not do: they let the next hop of a
 * redirect go by.
 */
export async function relayRequests(page: Page, pageUrl: string, traffic: Traffic): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const { frameTree } = await session.send('Page.getFrameTree');
  const redirected = new Map<string, Asked>();

  async function answer(requestId: string, asked: Asked): Promise<unknown> {
    const kind = kindOf(asked, pageUrl);
    const outcome =
      asked.method === 'OPTIONS' ? preflightOf(asked) : kind && (await traffic.serve(asked, kind));
    // Unlike a failure, an abort leaves the document in its place.
    if (!isServed(outcome)) return session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    if (outcome.headers.location) redirected.set(requestId, asked.first ?? asked);
    return session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: outcome.status,
      responsePhrase: 'Relayed',
      responseHeaders: Object.entries(outcome.headers).flatMap(([name, values]) =>
        LEFT_OUT.test(name) ? [] : [values ?? []].flat().map((value) => ({ name, value })),
      ),
      body: outcome.body.toString('base64'),
    });
  }

  session.on('Fetch.requestPaused', ({ requestId, redirectedRequestId, request, resourceType, frameId }) => {
    const asked = {
      url: request.url,
      method: request.method,
      headers: Object.fromEntries(
        Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
      ),
      body: request.postData,
      type: resourceType,
      isOfMainFrame: frameId === frameTree.frame.id,
      first: redirected.get(redirectedRequestId ?? ''),
    };
    // The page may be gone by then.
    answer(requestId, asked).catch(() => null);
  });
  await session.send('Fetch.enable');
}

/** What a page's sockets have received. */
export interface Heard {
  text: string;
  /** How many are yet to open. */
  opening: number;
}

/** Connects each WebSocket of a page through `traffic`, until `closing`. */
export async function relaySockets(page: Page, traffic: Traffic, closing: AbortSignal): Promise<Heard> {
  const heard = { text: '', opening: 0 };
  await page.routeWebSocket(/./, async (inner) => {
    const unsent: (string | Buffer)[] = [];
    inner.onMessage((message) => unsent.length < 100 && unsent.push(message));
    const close = () => inner.close().catch(() => null);
    heard.opening += 1;
    const cookies = await page
      .context()
      .cookies(inner.url().replace(/^ws/, 'http'))
      .catch(() => []);
    const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
    const outer = await traffic.openSocket(inner.url(), inner.protocols(), cookie);
    if (outer) {
      outer.binaryType = 'arraybuffer';
      outer.onmessage = ({ data }: { data: string | ArrayBuffer }) => {
        const message = typeof data === 'string' ? data : Buffer.from(data);
        heard.text += `${message}\n`.slice(0, MAX_HEARD_CHARS);
        if (heard.text.length > MAX_HEARD_CHARS) outer.close();
        else inner.send(message);
      };
      inner.onClose(() => outer.close());
      closing.addEventListener('abort', () => outer.close());
      if (closing.aborted) outer.close();
      await new Promise((resolve) => Object.assign(outer, { onopen: resolve, onerror: resolve }));
    }
    heard.opening -= 1;
    if (!outer || outer.readyState !== outer.OPEN) return close();
    outer.onclose = close;
    inner.onMessage((message) => outer.send(message));
    for (const message of unsent) outer.send(message);
  });
  return heard;
}
