// undici's EnvHttpProxyAgent does not tell which way it chose, and the address guard has to know.
import { isIP } from 'node:net';
import { isHttp } from './address-guard.js';
import { ipLiteralOf, isInNetwork, parseNetwork } from './addresses.js';

/** `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, in either case. */
export type ProxyEnvironment = Record<string, string>;

/** Returns what names the proxy for a URL, or null for the direct way. Throws for a bad variable. */
export function readProxyEnvironment(environment: ProxyEnvironment): (url: URL) => string | null {
  const read = (name: string) => environment[name.toLowerCase()] || environment[name] || '';

  function proxyOf(name: string): string | null {
    const text = read(name);
    if (!text) return null;
    const url = URL.parse(text.includes('://') ? text : `http://${text}`);
    // The value is not quoted: it may hold a password.
    if (!url || !isHttp(url)) throw new Error(`${name} must be the URL of an http:// or https:// proxy.`);
    return url.href;
  }

  const [secure, plain] = [proxyOf('HTTPS_PROXY'), proxyOf('HTTP_PROXY')];
  const exceptions = read('NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(exceptionOf);
  return (url) => {
    const proxy = url.protocol === 'https:' ? secure : plain;
    return proxy && !exceptions.some((covers) => covers(url)) ? proxy : null;
  };
}

/** Other programs read the variable too, so an entry of a form that is unknown here just covers nothing. */
function exceptionOf(entry: string): (url: URL) => boolean {
  if (entry === '*') return () => true;
  const [, address = '', bits = '0'] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(entry) ?? [];
  if (isIP(address) && Number(bits) <= (isIP(address) === 4 ? 32 : 128)) {
    const network = parseNetwork(entry);
    return (url) => isInNetwork(ipLiteralOf(url), network);
  }
  const [, name = '', port] = /^(?:\*?\.)?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  const domain = name.includes('/') ? undefined : URL.parse(`http://${name}`)?.hostname;
  return (url) =>
    domain !== undefined &&
    `.${url.hostname}`.endsWith(`.${domain}`) &&
    (!port || port === (url.port || (url.protocol === 'https:' ? '443' : '80')));
}
