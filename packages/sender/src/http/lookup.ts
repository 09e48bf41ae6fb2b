import { type LookupAddress, promises as dns } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { isPublicAddress, notPublic } from './address.js';

/**
 * The `lookup` of a socket with `autoSelectFamily`. The addresses that it judges are the ones that
 * the socket connects to, so a name cannot resolve one way for the check and another for the request.
 */
export function createLookup(allowPrivateAddresses: boolean): LookupFunction {
  // Lookups share a few threads, so a name whose DNS server hangs is given only one.
  const pending = new Map<string, Promise<LookupAddress[]>>();

  async function resolve(hostname: string, hints?: number): Promise<LookupAddress[]> {
    const found = await dns.lookup(hostname, { all: true, hints });
    if (allowPrivateAddresses || found.every(({ address }) => isPublicAddress(address)))
      return found;
    throw notPublic();
  }

  return (hostname, { hints }, callback) => {
    const lookup =
      pending.get(hostname) ?? resolve(hostname, hints).finally(() => pending.delete(hostname));
    pending.set(hostname, lookup);
    lookup.then(
      (found) => callback(null, found),
      (error: Error) => callback(error, []),
    );
  };
}
