import type { LookupFunction } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { LRUCache } from 'lru-cache';
import { Agent, buildConnector, type Dispatcher, Pool, ProxyAgent } from 'undici';
import { MAX_HEADER_BYTES } from './tidy-answer.js';
import { tidyConnector } from './tidy-socket.js';

const MAX_OPEN_PROXIES = 100;

// undici's timeouts restart with each byte and so miss a slow drip; one deadline replaces them.
const LIMITS = { maxHeaderSize: MAX_HEADER_BYTES, headersTimeout: 0, bodyTimeout: 0 };

/** Every way to a shop ends in this pool: direct, by a proxy's tunnel, and by a proxy that relays. */
function factory(origin: string | URL, options: object): Dispatcher {
  const { connect } = options as { connect: buildConnector.connector };
  return new Pool(origin, { ...LIMITS, connect: tidyConnector(connect) });
}

/** undici gives a proxy's address as the name for TLS, which takes only names; Node 26 refuses that. */
function clientFactory(origin: URL, options: object): Dispatcher {
  const { connect } = options as { connect: buildConnector.connector };
  return new Pool(origin, { connect: ({ servername, ...target }, done) => connect(target, done) });
}

/** Connections that are kept alive. Without `lookup`, the system resolves the first hop's name. */
export function createDispatchers(connect: { timeout: number; lookup?: LookupFunction }) {
  const direct = new Agent({ factory, connect: buildConnector(connect) });
  const proxies = new LRUCache<string, ProxyAgent>({
    max: MAX_OPEN_PROXIES,
    memoMethod(proxy) {
      const { origin, username, password } = new URL(proxy);
      // undici sends credentials only if both parts are there, and scraping services take a key alone.
      const credentials = Buffer.from(percentDecode(`${username}:${password}`)).toString('base64');
      const token = (username || password) && `Basic ${credentials}`;
      return new ProxyAgent({
        uri: origin,
        token,
        factory,
        clientFactory,
        proxyTls: connect,
        proxyTunnel: false,
      });
    },
    dispose: (proxy) => void proxy.close(),
  });
  return {
    by: (proxy: string | null): Dispatcher => (proxy ? proxies.memo(proxy) : direct),
    close() {
      proxies.clear();
      return direct.close();
    },
  };
}
