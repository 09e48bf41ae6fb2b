// `dns.lookup` runs on a few threads that the whole process shares, so two names whose DNS hangs would
// hold up every lookup, the app's own too. These queries go over the event loop instead.
import dns from 'node:dns';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporary } from '../failures.js';

const HOSTS_FILE =
  process.platform === 'win32'
    ? `${process.env.SystemRoot}/System32/drivers/etc/hosts`
    : '/etc/hosts';
/** Some name servers never answer for one family. Once the other is in, it gets this much longer. */
const OTHER_FAMILY_MS = 250;

/** The addresses that a hosts file gives a name. */
export function addressesIn(hosts: string, hostname: string): string[] {
  return hosts.split('\n').flatMap((line) => {
    const [address = '', ...names] = line.replace(/#.*/, '').trim().toLowerCase().split(/\s+/);
    return isIP(address) && names.includes(hostname) ? address : [];
  });
}

async function query(hostname: string): Promise<string[]> {
  const queries = [dns.promises.resolve4(hostname), dns.promises.resolve6(hostname)];
  await Promise.any(queries).catch((error: AggregateError) => {
    throw error.errors[0];
  });
  const enough = sleep(OTHER_FAMILY_MS, [], { ref: false });
  const [v4 = [], v6 = []] = await Promise.all(
    queries.map((answer) => Promise.race([answer, enough]).catch(() => [])),
  );
  // One of each first, since a whole family may be out of reach.
  return [...v4.slice(0, 1), ...v6.slice(0, 1), ...v4.slice(1), ...v6.slice(1)];
}

/**
 * A name's addresses, from the hosts file or else from DNS. With `inner`, a name that DNS has denied
 * goes on to the system's resolver, which knows search domains.
 */
export async function addressesOf(hostname: string, inner: boolean): Promise<string[]> {
  if (isIP(hostname)) return [hostname];
  const listed = addressesIn(await readFile(HOSTS_FILE, 'utf8').catch(() => ''), hostname);
  if (listed.length > 0) return listed;
  try {
    return await query(hostname);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    const isDenied = code === 'ENOTFOUND' || code === 'ENODATA';
    // Many name servers answer a name with no dot with an error, and some machines have no server.
    if (inner && (isDenied || code === 'ECONNREFUSED' || !hostname.includes('.'))) {
      return (await dns.promises.lookup(hostname, { all: true })).map(({ address }) => address);
    }
    // In the codes of `dns.lookup`, so that a name server's refusal is not taken for the endpoint's.
    throw temporary(isDenied ? 'ENOTFOUND' : 'EAI_AGAIN', 'The lookup failed.', { cause: error });
  }
}
