import { getDomain } from 'tldts';

/** The registrable domain, private suffixes included; where there is none, host and port. */
export function shopOf(url: string | URL): string {
  const { hostname, host } = typeof url === 'string' ? new URL(url) : url;
  return getDomain(hostname, { allowPrivateDomains: true, validateHostname: false }) ?? host;
}
