import { isIP } from 'node:net';
import { fromByteArray, parse, parseCIDR } from 'ipaddr.js';
import { permanent } from '../failures.js';

const GLOBAL_UNICAST = parseCIDR('2000::/3');
/** On an IPv6-only network, DNS64 gives every IPv4 host an address under this prefix. */
const NAT64 = parseCIDR('64:ff9b::/96');

/**
 * Whether an IP address is on the public internet. Anything that is not an address in its standard
 * spelling is not, and nor is one with a zone, or one that is mapped or tunnelled (6to4, Teredo).
 */
export function isPublicAddress(text: string): boolean {
  if (isIP(text) === 0 || text.includes('%')) return false;
  const address = parse(text);
  if (address.kind() === 'ipv4') return address.range() === 'unicast';
  if (address.match(NAT64))
    return fromByteArray(address.toByteArray().slice(12)).range() === 'unicast';
  return address.match(GLOBAL_UNICAST) && address.range() === 'unicast';
}

// It does not give the address: consumers read this, and must not learn what inner names resolve to.
export const notPublic = (): Error =>
  permanent(
    'address_refused',
    "The endpoint's address is not public. In development, set `allowPrivateAddresses`.",
  );

/**
 * Throws unless a URL is HTTPS, to a name or a public address. Names are judged when they are looked
 * up. `URL` has already turned spellings such as `0x7f.1` and `2130706433` into the standard one.
 */
export function checkUrl({ protocol, hostname }: URL): void {
  if (protocol !== 'https:') {
    throw permanent(
      'address_refused',
      "The endpoint's URL is not HTTPS. In development, set `allowPrivateAddresses`.",
    );
  }
  const host = hostname.startsWith('[') ? hostname.slice(1, -1) : hostname;
  if (isIP(host) !== 0 && !isPublicAddress(host)) throw notPublic();
}
