import type { LookupAddress } from 'node:dns';
import { lookup as systemLookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { unusableField } from '#base/refusal';
import { ipLiteralOf, isAllowedAddress, parseNetwork } from './addresses.js';
import { Fault } from './fault.js';

export type AddressGuard = {
  /** Why this URL may not be contacted; null if it may, or if its name does not resolve now. */
  refusalOf(url: string): Promise<string | null>;
  /** The same for a proxy inside the operator's network, which may know inner names that are unknown here. */
  refusalByInnerProxy(url: URL): Promise<string | null>;
  /** The same for a host that is an IP address, which a socket connects to without any lookup. */
  refusalOfLiteral(url: URL): string | null;
  /** Why a page's script may not contact a URL: what is allowed in a private network is closed to public pages. */
  refusalForScript(url: URL, pageUrl: URL): Promise<string | null>;
  /** For sockets: yields allowed addresses only, so what was checked is what gets connected to. */
  lookup: LookupFunction;
};

export type Resolve = (hostname: string) => Promise<LookupAddress[]>;

/** Names without a dot, and endings that only private networks use. */
const INNER_NAME =
  /^[^.]+\.?$|\.(localhost|localdomain|local|internal|intranet|private|corp|home|lan|svc|arpa)\.?$/;

export const resolveWithSystem: Resolve = (hostname) => systemLookup(hostname, { all: true });

/** Allows public addresses and those in `cidrs`. */
export function createAddressGuard(cidrs: string[], resolve: Resolve = resolveWithSystem): AddressGuard {
  const networks = cidrs.map(parseNetwork);
  const publicOnly = networks.length > 0 ? createAddressGuard([], resolve) : null;

  async function allowedAddresses(hostname: string): Promise<[LookupAddress, ...LookupAddress[]]> {
    const answers = await resolve(hostname);
    const [first, ...rest] = answers.filter(({ address }) => isAllowedAddress(address, networks));
    if (first) return [first, ...rest];
    const addresses = answers.map(({ address }) => address).join(', ');
    throw new Fault('refused', refusal(`${hostname} resolves to ${addresses}, which`));
  }

  function refusalOfLiteral(url: URL): string | null {
    const address = ipLiteralOf(url);
    return address === null || isAllowedAddress(address, networks) ? null : refusal(address);
  }

  async function refusalOf(url: URL, ifUnresolved: string | null): Promise<string | null> {
    if (ipLiteralOf(url) !== null) return refusalOfLiteral(url);
    return allowedAddresses(url.hostname).then(
      () => null,
      (error: unknown) => (error instanceof Fault ? error.message : ifUnresolved),
    );
  }

  return {
    refusalOfLiteral,
    async refusalOf(text) {
      const url = URL.parse(text);
      return url && isHttp(url) ? refusalOf(url, null) : 'The URL is not a valid http:// or https:// URL.';
    },
    refusalByInnerProxy: (url) =>
      refusalOf(
        url,
        INNER_NAME.test(url.hostname) ? `${url.hostname} is not a public name, and does not resolve.` : null,
      ),
    async refusalForScript(url, pageUrl) {
      if (!publicOnly || url.hostname === pageUrl.hostname) return null;
      const isInward = (await publicOnly.refusalOf(url.href)) && !(await publicOnly.refusalOf(pageUrl.href));
      return isInward ? `${url.host} is not a public address, and a public page asks for it.` : null;
    },
    lookup(hostname, options, callback) {
      allowedAddresses(hostname).then(
        (all) => (options.all ? callback(null, all) : callback(null, all[0].address, all[0].family)),
        (error: NodeJS.ErrnoException) => callback(error, []),
      );
    },
  };
}

export function isHttp({ protocol }: URL): boolean {
  return protocol === 'https:' || protocol === 'http:';
}

function refusal(subject: string): string {
  return `${subject} is not a public address. To allow it, add its network to PRICEWATCH_ALLOW_PRIVATE.`;
}

/** Says at once what every request would fail on. Each request is guarded again, as DNS can change. */
export async function refuseIfGuarded(guard: AddressGuard, url: string, field: string): Promise<void> {
  const message = await guard.refusalOf(url);
  if (message) throw unusableField(field, message);
}
