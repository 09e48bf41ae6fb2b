// MySQL commits each change of schema by itself, so an upgrade cannot be one transaction. It is one
// script instead, each step of which is safe to repeat, and which records the revision last. So the same
// script sets a store up, upgrades it, finishes an upgrade that was killed, and remakes a dropped table.
import {
  isBehind,
  migrationsAfter,
  fill,
  latestOf,
  mayBeRestoring,
  needsMigrate,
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
import { inspect, type Suffix } from './tables.js';

const SQL = statementsOf<'format' | 'prepareToMigrate' | 'lockToMigrate' | 'grants'>(FILES.server);

/** How long one step may take, or a process wait for another's upgrade. */
const UPGRADE_MS = 3600e3;

export const LATEST: number = latestOf(FILES);

/** What goes with a table if it is dropped, for those that can be made again but not filled. */
const LOST: Partial<Record<Suffix, string>> = {
  tags: 'the tags of stored events',
  versions: 'the highest versions, so an event that was superseded may run',
  values: 'any pauses',
  counters: 'past activity',
  marks: 'the done marks of running events, which may run again',
};

/** The tables that format 1 did not have. */
const ADDED: Suffix[] = ['content', 'totals', 'tags', 'versions', 'values', 'counters', 'marks'];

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

/** Waits for any other process's upgrade. The lock lasts as long as the connection. */
async function lock(session: Session, table: string): Promise<void> {
  await session.run(SQL.prepareToMigrate);
  await session.run('SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ');
  session.patienceMs = UPGRADE_MS;
  const [answer] = await session.rows<{ locked: string | null }>(SQL.lockToMigrate, {
    name: `'${table}'`,
    seconds: String(UPGRADE_MS / 1000),
  });
  if (answer?.locked !== '1') throw needsMigrate(`Another process is still upgrading ${table}`);
}

/** Runs the script, and gives the tables in `made` their grants. It returns the warnings of that. */
async function runScript(session: Session, table: string, made: Suffix[]): Promise<string[]> {
  const steps = schemaOf(table)
    .replace(/^ *--.*\n/gm, '')
    .split(/;\n/)
    .filter((step) => step.trim());
  const recording = steps.findLastIndex((step) => step.includes('SET revision'));
  try {
    for (const step of steps.slice(0, recording)) await session.run(step);
    // Before the revision is recorded, so that a kill cannot leave an account without its rights.
    const warnings = await copyGrants(session, table, made);
    for (const step of steps.slice(recording)) await session.run(step);
    return warnings;
  } catch (error) {
    if (!DENIED.test(codeOf(error))) throw error;
    const problem = `Setting up or upgrading ${table} takes an account with CREATE, ALTER and DROP`;
    throw needsMigrate(`${problem} (${(error as Error).message})`, error);
  }
}

/** What may be done unasked, at first use: an upgrade, unless it is `forbidden`, but no repair. */
export interface FirstUse {
  forbidden?: Forbidden;
}

/**
 * Runs the migrations, if any is due or anything is missing, and gives warnings about what it could
 * not bring back. It changes the session's settings and takes a lock that lasts as long as the
 * connection, so destroy that afterwards.
 */
export async function migrate(
  session: Session,
  table: string,
  firstUse?: FirstUse,
): Promise<string[]> {
  await lock(session, table);
  const format = await readFormat(session);
  const behind = isBehind(format, table, format && firstUse?.forbidden, LATEST);
  // A newer release's parts are not ours to judge.
  if (revisionOf(format) > LATEST) return [];
  const { hasEvents, isLatest, missing, fault } = await inspect(session, table);
  if (revisionOf(format) > 0 && !hasEvents) throw tableLost(table, table);
  if (isLatest && missing.includes('content')) throw tableLost(`${table}_content`, table);
  if (isLatest && !format && firstUse) {
    throw mayBeRestoring(`The table ${table}_format is missing or empty`);
  }
  if (!behind && !fault) return [];

  const warnings = await runScript(session, table, behind ? ADDED : missing);
  const lost = revisionOf(format) > 1 ? missing.filter((suffix) => LOST[suffix]) : [];
  const remade = (suffix: Suffix) =>
    `The table ${table}_${suffix} was missing, and has been made again without ${LOST[suffix]}.`;
  return [...warnings, ...lost.map(remade)];
}
