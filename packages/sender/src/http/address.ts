import { isIP } from 'node:net';
import { demand, within } from '@tmailr-webhook/core/internal';
import { fromByteArray, parse, parseCIDR } from 'ipaddr.js';
import { permanent } from '../failures.js';
import { addressesOf } from './lookup.js';

const CHECK_LOOKUP_MS = 3000;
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

/** The error does not give the address: consumers must not learn what inner names resolve to. */
export function checkAddresses(addresses: string[]): void {
  if (addresses.every(isPublicAddress)) return;
  throw permanent(
    'address_refused',
    "The endpoint's address is not public, so it cannot be called.",
  );
}

/** Without the brackets of an IPv6 address. */
export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '');

export function urlOf(name: string, value: string | URL): URL {
  let url: URL | undefined;
  try {
    url = new URL(value);
  } catch {
    // Node's error holds the input, which may hold a password.
  }
  demand(
    url?.protocol === 'https:' || url?.protocol === 'http:',
    name,
    'a full https:// or http:// address',
  );
  return url;
}

/**
 * Throws unless a URL is HTTPS, to a name or a public address. Names are judged when they are looked
 * up. `URL` has already turned spellings such as `0x7f.1` and `2130706433` into the standard one.
 */
export function checkUrl(url: URL): void {
  if (url.protocol !== 'https:') {
    throw permanent('address_refused', "The endpoint's URL is not HTTPS, so it cannot be called.");
  }
  if (isIP(hostOf(url)) !== 0) checkAddresses([hostOf(url)]);
}

/**
 * Applies the address rule to a URL that a customer gives you. It rejects with a `code` of
 * `invalid_endpoint` or `address_refused`, and a message fit to show them. A name that does not resolve
 * yet passes: every connection is judged again.
 *
 * @example await checkEndpointUrl(form.url);
 */
export async function checkEndpointUrl(
  url: string | URL,
  { allowPrivateAddresses = false }: { allowPrivateAddresses?: boolean } = {},
): Promise<void> {
  const parsed = URL.canParse(String(url)) ? new URL(url) : undefined;
  if (parsed?.protocol !== 'https:' && parsed?.protocol !== 'http:') {
    throw permanent('invalid_endpoint', "The endpoint's URL must be a full https:// address.");
  }
  if (allowPrivateAddresses === true) return;
  checkUrl(parsed);
  const lookup = within(CHECK_LOOKUP_MS, addressesOf(hostOf(parsed), false), () => new Error());
  checkAddresses(await lookup.catch(() => []));
}
