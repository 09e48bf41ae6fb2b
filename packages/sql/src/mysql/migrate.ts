import {
  isBehind,
  migrationsAfter,
  fill,
  needsMigrate,
  REVISION,
  revisionOf,
  tableLost,
  type Forbidden,
  type Recorded,
} from '../shared/migrations.js';
import { codeOf } from '../shared/retry.js';
import { FILES } from './files.generated.js';
import { statementsOf } from './literals.js';
import type { Session } from './session.js';
import type { Statements } from './statements.js';

const SQL = statementsOf<'format' | 'prepareToMigrate' | 'lockToMigrate' | 'indexes' | 'grants'>(
  FILES.server,
);

/** How long one step may take, or a process wait for another's upgrade. */
const UPGRADE_MS = 3600e3;

const INDEXES = ['by_key', 'by_due', 'by_time', 'by_type', 'by_tenant', 'by_order'];

/** Each other table's suffix, and what goes with it if it is dropped. The rest can be made again. */
const TABLES = {
  format: '',
  locks: '',
  totals: '',
  tags: 'the tags of stored events',
  versions: 'the highest versions, so an event that was superseded may run',
  values: 'any pauses',
  counters: 'past activity',
  marks: 'the done marks of running events, which may run again',
};

const SINCE_FORMAT_2 = ['totals', 'tags', 'versions', 'values', 'counters', 'marks'];

const DENIED = /^ER_(TABLEACCESS|DBACCESS|SPECIFIC_ACCESS)_DENIED_ERROR$/;

export type Format = Recorded & { store_id?: string | null };

/** One script that takes a database in any earlier state to the latest revision. */
export const schemaOf = (table: string): string =>
  fill(migrationsAfter(FILES, 0).join('\n'), { table });

export async function readFormat(sql: Statements): Promise<Format | undefined> {
  try {
    return (await sql.rows<Format>(SQL.format))[0];
  } catch (error) {
    if (codeOf(error) === 'ER_NO_SUCH_TABLE') return undefined;
    throw error;
  }
}

/** The suffixes of the tables that are missing, and whether any table or index is. */
async function inspect(session: Session, table: string) {
  const suffixes = Object.keys(TABLES) as (keyof typeof TABLES)[];
  const names = [table, ...suffixes.map((suffix) => `${table}_${suffix}`)];
  const rows = await session.rows<{ on_table: string; name: string }>(SQL.indexes, {
    names: `'${names.join("', '")}'`,
  });
  const indexesOf = (name: string) =>
    rows.flatMap((row) => (row.on_table === name ? row.name : []));
  const missing = suffixes.filter((suffix) => indexesOf(`${table}_${suffix}`).length === 0);
  const isWhole =
    missing.length === 0 && INDEXES.every((index) => indexesOf(table).includes(index));
  return { hasEvents: indexesOf(table).length > 0, missing, isWhole };
}

/** Gives the other tables the grants on the events table. It returns a warning for each that it cannot. */
async function copyGrants(session: Session, table: string, suffixes: string[]): Promise<string[]> {
  const grants = await session.rows<{ account: string; privilege: string }>(SQL.grants, {
    name: `'${table}'`,
  });
  const warnings = new Set<string>();
  for (const { account, privilege } of grants) {
    for (const suffix of suffixes) {
      await session.run(`GRANT ${privilege} ON ${table}_${suffix} TO ${account}`).catch(() => {
        warnings.add(
          `Grant ${account} the rights on each ${table}_* table that it has on ${table}.`,
        );
      });
    }
  }
  return [...warnings];
}

/**
 * Runs the migrations, if any is due or anything is missing, and gives warnings about what it could
 * not bring back. It changes the session's settings and takes a lock that lasts as long as the
 * connection, so destroy that afterwards. `forbidden` allows only a set-up from nothing.
 */
export async function migrate(
  session: Session,
  table: string,
  forbidden?: Forbidden,
): Promise<string[]> {
  await session.run(SQL.prepareToMigrate);
  await session.run('SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ');
  session.patienceMs = UPGRADE_MS;
  const [lock] = await session.rows<{ locked: string | null }>(SQL.lockToMigrate, {
    name: `'${table}'`,
    seconds: String(UPGRADE_MS / 1000),
  });
  if (lock?.locked !== '1') throw needsMigrate(`Another process is still upgrading ${table}`);

  const format = await readFormat(session);
  const behind = isBehind(format, table, format && forbidden);
  const { hasEvents, missing, isWhole } = await inspect(session, table);
  if (format && !hasEvents) throw tableLost(table, table);
  // A newer release's parts are not ours to judge.
  if (!behind && (isWhole || revisionOf(format) > REVISION)) return [];

  const steps = schemaOf(table)
    .replace(/^ *--.*\n/gm, '')
    .split(/;\n/)
    .filter((step) => step.trim());
  const recording = steps.findLastIndex((step) => step.includes('SET revision'));
  try {
    for (const step of steps.slice(0, recording)) await session.run(step);
    // Before the revision is recorded, so that a kill cannot leave an account without its rights.
    const warnings = await copyGrants(session, table, behind ? SINCE_FORMAT_2 : missing);
    for (const step of steps.slice(recording)) await session.run(step);
    const lost = revisionOf(format) > 1 ? missing.filter((suffix) => TABLES[suffix]) : [];
    const remade = (suffix: keyof typeof TABLES) =>
      `The table ${table}_${suffix} was missing, and has been made again without ${TABLES[suffix]}.`;
    return [...warnings, ...lost.map(remade)];
  } catch (error) {
    if (!DENIED.test(codeOf(error))) throw error;
    const problem = `Setting up or upgrading ${table} takes an account with CREATE, ALTER and DROP`;
    throw needsMigrate(`${problem} (${(error as Error).message})`, error);
  }
}
