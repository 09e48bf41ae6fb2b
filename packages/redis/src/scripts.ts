import { hash } from 'node:crypto';
import { FILES } from './lua/files.generated.js';
import { FILES as MIGRATION_FILES } from './lua/migrations/files.generated.js';
import { FILES as SHARED } from './lua/shared/files.generated.js';

export interface Script {
  source: string;
  /** The name under which Redis caches it. */
  sha: string;
}

type Shared = keyof typeof SHARED;

/** Redis has no `require`, so a script is the prelude, the shared files it uses, and its own. */
function script(own: string, ...uses: Shared[]): Script {
  const source = [SHARED.prelude, ...uses.map((name) => SHARED[name]), own].join('\n');
  return { source, sha: hash('sha1', source) };
}

const READS: Shared[] = ['indexes', 'pages', 'records'];
const WRITES: Shared[] = [...READS, 'writes', 'order'];

export const SCRIPTS: Record<keyof typeof FILES | 'ping', Script> = {
  insert: script(FILES.insert, ...WRITES, 'replicas'),
  renew: script(FILES.renew, ...WRITES, 'replicas'),
  settle: script(FILES.settle, ...WRITES),
  take: script(FILES.take, ...WRITES, 'replicas'),
  poll: script(FILES.poll, ...READS, 'replicas'),
  lapsed: script(FILES.lapsed, ...READS),
  superseded: script(FILES.superseded, ...WRITES),
  find: script(FILES.find, ...READS),
  list: script(FILES.list, ...READS),
  count: script(FILES.count, ...READS),
  groups: script(FILES.groups, ...READS),
  change: script(FILES.change, ...WRITES, 'replicas'),
  'read-values': script(FILES['read-values'], 'values'),
  'swap-values': script(FILES['swap-values'], 'values', 'replicas'),
  'add-counters': script(FILES['add-counters'], 'counters'),
  'read-counters': script(FILES['read-counters'], 'counters'),
  prune: script(FILES.prune, ...WRITES, 'values', 'counters'),
  repair: script(FILES.repair, ...WRITES),
  'make-room': script(FILES['make-room'], ...WRITES),
  check: script(FILES.check, 'replicas'),
  'set-up': script(FILES['set-up']),
  scopes: script(FILES.scopes),
  ping: script(''),
};

/** The script that leads to each revision, by the number that starts its file's name. */
export const MIGRATIONS: Map<number, Script> = new Map(
  Object.entries(MIGRATION_FILES).map(([name, own]) => [parseInt(name), script(own, ...WRITES)]),
);

/** The revision that this code writes. lua/shared/prelude.lua has the same number. */
export const REVISION: number = Math.max(...MIGRATIONS.keys());
