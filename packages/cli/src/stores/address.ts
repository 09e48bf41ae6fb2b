export type StoreKind = 'memory' | 'sqlite' | 'redis' | 'postgres' | 'mysql';

export interface StoreAddress {
  kind: StoreKind;
  /** A file's path, or the URL as it was given. It may hold a password, so never print it. */
  target: string;
  /** Safe to print. */
  label: string;
}

const SERVERS = new Map<string, StoreKind>([
  ['redis', 'redis'],
  ['rediss', 'redis'],
  ['postgres', 'postgres'],
  ['postgresql', 'postgres'],
  ['mysql', 'mysql'],
  ['mariadb', 'mysql'],
]);

/** No error quotes `text`. */
export function parseStore(text: string): StoreAddress {
  const target = text.trim();
  if (target === 'memory') return { kind: 'memory', target, label: target };
  const file = /^sqlite:(?:\/\/)?(.*)$/is.exec(target)?.[1];
  if (file === ':memory:') return parseStore('memory');
  if (file) return { kind: 'sqlite', target: file, label: `sqlite:${file}` };

  const kind = SERVERS.get(/^(\w+):\/\//.exec(target)?.[1] ?? '');
  if (!kind) {
    throw new Error('--store must be sqlite:FILE, or a redis://, postgres:// or mysql:// URL.');
  }
  const url = URL.canParse(target) ? new URL(target) : undefined;
  // After a stray / ? or #, the start of a password would be read as the host and port.
  if (!url || (url.pathname + url.search + url.hash).includes('@')) {
    throw new Error(
      'The --store URL cannot be read. Percent-encode any / ? # or @ in its password.',
    );
  }
  return { kind, target, label: `${url.protocol}//${url.host}${url.pathname}` };
}
