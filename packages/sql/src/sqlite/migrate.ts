// Works out which SQL a database needs: the migrations after its revision or, if it has had them all,
// whatever has been dropped since. `Connection` runs that in one transaction, so no step need be repeatable.
import {
  fill,
  isBehind,
  latestOf,
  migrationsAfter,
  namedStatements,
  needsMigrate,
  revisionOf,
  tableLost,
  type Forbidden,
  type Recorded,
} from '../shared/migrations.js';
import type { Handle } from './database.js';
import { FILES } from './files.generated.js';

const REVISION = latestOf(FILES);
const LATEST = namedStatements<'tables' | 'indexes' | 'revision'>(FILES['003-kept']);

/** Makes whatever the latest revision has and the database lacks, and harms nothing that is there. */
const RESTORE = [LATEST.tables, LATEST.indexes, LATEST.revision].join('\n');

const migrations = (revision: number): string => migrationsAfter(FILES, revision).join('\n');

/** For a tool of the user's. A savepoint makes it atomic, whether or not the tool has a transaction. */
export function schemaOf(table: string): string {
  return fill(`SAVEPOINT migration;\n\n${migrations(0)}\nRELEASE migration;\n`, { table });
}

/**
 * The SQL that the database still needs, or `''`. It throws if there is some and it may not run:
 * `noSetUp` forbids making the tables, and `noChange` forbids altering any that exist.
 */
export function stillToRun(
  database: Handle,
  table: string,
  noSetUp?: Forbidden,
  noChange: Forbidden | undefined = noSetUp,
): string {
  const all = <Row>(sql: string) => database.prepare(sql).all() as Row[];
  const names = new Set(all<{ name: string }>('SELECT name FROM sqlite_master').map((o) => o.name));
  const [recorded] = names.has(`${table}_format`)
    ? all<Recorded>(`SELECT * FROM ${table}_format ORDER BY version DESC`)
    : [];
  // Tables that have lost their record are still known by what each format added.
  const added = names.has(`${table}_orders`) ? 3 : names.has(`${table}_content`) ? 2 : 0;
  const revision = revisionOf(recorded) || added;
  const found = recorded ?? (revision ? { version: revision } : undefined);
  const behind = isBehind(found, table, names.has(table) ? noChange : noSetUp, REVISION);

  if (revision > REVISION) return '';
  if (revision && !names.has(table)) throw tableLost(table, table);
  if (behind) return fill(migrations(revision), { table });
  if (!names.has(`${table}_content`)) throw tableLost(`${table}_content`, table);

  const restore = fill(RESTORE, { table });
  const expected = Array.from(restore.matchAll(/IF NOT EXISTS "?(\w+)/g), ([, name = '']) => name);
  const missing = recorded ? expected.filter((name) => !names.has(name)) : [`${table}_format`];
  if (missing.length === 0) return '';
  if (noChange) throw needsMigrate(`The database has lost ${missing.join(', ')}, and ${noChange}`);
  return restore;
}
