import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Network = [base: Address, prefixBits: number];

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
const IPV4_MAPPED_PREFIX_BITS = 96;

/** A CIDR, or a bare address as one host. Only the plain notation: "10/8" and "010.0.0.0/8" are refused. */
export function parseNetwork(text: string): Network {
  const [, host = '', prefix] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text.trim()) ?? [];
  const family = isIP(host);
  const maxBits = family === 4 ? 32 : 128;
  const bits = prefix === undefined ? maxBits : Number(prefix);
  if (family === 0 || bits > maxBits)
    throw new Error(`"${text}" is not an IP address or a CIDR such as 10.0.0.0/8 or fd00::/8.`);
  const base = ipaddr.parse(host);
  return base instanceof ipaddr.IPv6 && base.isIPv4MappedAddress() && bits >= IPV4_MAPPED_PREFIX_BITS
    ? [base.toIPv4Address(), bits - IPV4_MAPPED_PREFIX_BITS]
    : [base, bits];
}

/** Whether a connection may go to this IP address: it is public, or in one of the allowed networks. */
export function isAllowedAddress(text: string, allowed: Network[]): boolean {
  // The URL parser is the authority on spellings; ipaddr.js alone reads ::1.2.3.4 as IPv4-mapped.
  const literal = text.includes(':') ? `http://[${text.split('%', 1)[0]}]` : `http://${text}`;
  const url = URL.parse(literal);
  const host = url && ipLiteralOf(url);
  if (host === null) return false;
  const address = destinationOf(ipaddr.parse(host));
  return isPublic(address) || allowed.some((network) => contains(network, address));
}

export function isInNetwork(literal: string | null, network: Network): boolean {
  return literal !== null && contains(network, destinationOf(ipaddr.parse(literal)));
}

/** The URL's host if it is an IP address, which the URL parser has brought to its plain spelling. */
export function ipLiteralOf({ hostname }: URL): string | null {
  if (hostname.startsWith('[')) return hostname.slice(1, -1);
  return isIP(hostname) === 0 ? null : hostname;
}

// IPv4-mapped and NAT64 addresses reach the IPv4 address in their last four bytes. An IPv6-only host
// sees every IPv4 shop through NAT64, so the prefix cannot be refused whole, as 6to4 and Teredo are.
function destinationOf(address: Address): Address {
  const carriesIpv4 = address.range() === 'ipv4Mapped' || contains(NAT64, address);
  return carriesIpv4 ? ipaddr.fromByteArray(address.toByteArray().slice(-4)) : address;
}

function isPublic(address: Address): boolean {
  // ipaddr.js calls unassigned IPv6 space, such as ::a00:1, unicast.
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || contains(GLOBAL_UNICAST, address));
}

function contains([base, prefixBits]: Network, address: Address): boolean {
  return base.kind() === address.kind() && address.match(base, prefixBits);
}
